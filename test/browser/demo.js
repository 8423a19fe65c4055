import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { buildPage } from '../../demo/build.js';
import { expectNear } from '../support/assertions.js';
import { launchBrowser, openPage, serve } from '../support/browser.js';

const DESKTOP = { viewport: { width: 900, height: 560 }, deviceScaleFactor: 0.3 };
const PHONE = {
  viewport: { width: 360, height: 700 },
  deviceScaleFactor: 0.4,
  hasTouch: true,
  isMobile: true,
};

/** The demo in a page. Its clock is stopped: time passes only in `run`, at 60 Hz. */
class Demo {
  requests = [];

  constructor({ page, errors }, session) {
    Object.assign(this, { page, errors, session });
    page.on(
      'request',
      (request) => /^(https?|file):/.test(request.url()) && this.requests.push(request.url()),
    );
  }

  /** Evaluates `read(player, argument)` in the page, once what was asked of the page is done. */
  read(read, argument) {
    return this.page.evaluate(
      `demo.ready.then(() => (${read})(demo.player, ${JSON.stringify(argument)}))`,
    );
  }

  run(seconds) {
    return this.read(
      (player, frames) => {
        for (let i = 0; i < frames; i++) player.simulate(1 / 60);
      },
      Math.round(60 * seconds),
    );
  }

  async hold(keys, seconds) {
    for (const key of keys) await this.page.keyboard.down(key);
    await this.run(seconds);
    for (const key of keys) await this.page.keyboard.up(key);
  }

  /** Puts down or moves the fingers at `points`, or lifts them all. */
  async touch(type, ...points) {
    const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
    await this.session.send('Input.dispatchTouchEvent', { type: `touch${type}`, touchPoints });
    // Chromium holds moves back until its next frame.
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** A tap that lasts 50 ms by its events' clock, however slow the machine is. */
  async tap([x, y]) {
    const timestamp = Date.now() / 1000;
    const send = (event) => this.session.send('Input.dispatchTouchEvent', event);
    await send({ type: 'touchStart', touchPoints: [{ x, y }], timestamp });
    await send({ type: 'touchEnd', touchPoints: [], timestamp: timestamp + 0.05 });
  }

  async choose(scene) {
    await this.page.getByRole('button', { name: scene, exact: true }).click();
    await this.run(0.5);
  }

  /** Sets a control of the settings panel: a checkbox to a boolean, or a list to an option. */
  async set(name, value) {
    const control = this.page.getByLabel(name);
    await (typeof value === 'boolean' ? control.setChecked(value) : control.selectOption(value));
    await this.page.waitForFunction(() => document.activeElement === document.body);
  }

  /** Where the character or car is, under its parent. */
  position() {
    return this.read((player) => ({ ...player.running.focus.position }));
  }

  teleport(position) {
    return this.read(({ running }, to) => {
      running.character.teleport(running.focus.position.clone().set(...to));
    }, position);
  }

  /** Where a point of the scene is on the screen. */
  project(point) {
    return this.read(({ stage: { camera } }, at) => {
      camera.updateMatrixWorld();
      const { x, y } = camera.position
        .clone()
        .set(...at)
        .project(camera);
      return [((1 + x) * innerWidth) / 2, ((1 - y) * innerHeight) / 2];
    }, point);
  }

  /** Draws a frame, and returns how many colours are in it. */
  draw() {
    return this.read((player) => {
      player.draw();
      const gl = player.renderer.getContext();
      const { width, height } = gl.canvas;
      const pixels = new Uint8Array(4 * width * height);
      gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      return new Set(new Uint32Array(pixels.buffer)).size;
    });
  }

  /** Draws a frame, and returns the colour at shares of its width and height from the top left. */
  pixel(...shares) {
    return this.read((player, [x, y]) => {
      player.draw();
      const gl = player.renderer.getContext();
      const { width, height } = gl.canvas;
      const rgba = new Uint8Array(4);
      gl.readPixels(x * width, (1 - y) * height, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
      return [...rgba.slice(0, 3)];
    }, shares);
  }

  /** three.js logs what it finds wrong with a file. */
  forgiveThree() {
    this.errors.splice(0, Infinity, ...this.errors.filter((error) => !error.includes('THREE.')));
  }

  text(selector) {
    return this.read((_, of) => document.querySelector(of).textContent, selector);
  }

  caption() {
    return this.read((player) => player.stage.readout.caption);
  }

  /** Drops `files`, a map from names to contents, on the page. */
  async drop(files) {
    const encoded = Object.entries(files).map(([name, data]) => [
      name,
      Buffer.from(data).toString('base64'),
    ]);
    await this.read((_, entries) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of entries) {
        dataTransfer.items.add(
          new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], name),
        );
      }
      document.body.dispatchEvent(
        new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }),
      );
    }, encoded);
    await this.run(0.5);
  }

  /** Drags a real file or folder to the page. */
  async dropFromDisk(path) {
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      await this.session.send('Input.dispatchDragEvent', { type, x: 400, y: 300, data });
    }
    await this.page.waitForSelector('#drop-target', { state: 'hidden' });
    await this.run(0.5);
  }
}

/** Returns `open(options)`. A test fails if its page logs an error or asks for any other file. */
export function setUpDemo() {
  let browser;
  let server;
  let folder;
  let demo;
  beforeAll(async () => {
    const html = await buildPage();
    folder = await mkdtemp(join(tmpdir(), 'three-collide-'));
    await writeFile(join(folder, 'index.html'), html);
    server = await serve({ folder });
    browser = await launchBrowser();
  });
  afterEach(async () => {
    if (!demo) return;
    const { page, errors, requests } = demo;
    const fault = await demo.text('#fault p');
    demo = null;
    await page.close();
    expect({ errors, requests, fault }).toEqual({ errors: [], requests: [], fault: '' });
  });
  afterAll(async () => {
    await browser?.close();
    await server?.close();
    if (folder) await rm(folder, { recursive: true });
  });

  return async ({ scene = '', from = 'server', isPhone = false, isPaused = true } = {}) => {
    const url = from === 'disk' ? pathToFileURL(join(folder, 'index.html')) : server.url;
    const address = `${url}${isPaused ? '?paused' : ''}#${scene}`;
    const opened = await openPage(browser, address, isPhone ? PHONE : DESKTOP);
    demo = new Demo(opened, await opened.page.context().newCDPSession(opened.page));
    await demo.run(0.5);
    expect(await demo.text('#fault p')).toBe('');
    return demo;
  };
}

export function expectAt({ x, y, z }, expected, tolerance = 0.02) {
  expectNear([x, y, z], expected, tolerance);
}
