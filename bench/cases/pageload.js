// From the import to a first world in Chromium, in a new browser each time. three.js has been loaded
// and the bundle downloaded.
import { fileURLToPath } from 'node:url';
import { importMap, launchBrowser, openPage, serve } from '../../test/support/browser.js';
import { PRODUCT } from '../peers/index.js';
import { bundleEntry } from './size.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
/** In milliseconds. A new browser keeps the cores busy for a while. */
const SETTLING_TIME = 1500;

export const peers = [PRODUCT];
export const rounds = 9;
export const rows = () => [{ key: 'time', title: 'Start-up, in Chromium', unit: 'ms', limit: 20 }];

async function timeInPage(settlingTime) {
  await import('three');
  const url = URL.createObjectURL(await (await fetch('/bundle.js')).blob());
  await new Promise((resolve) => setTimeout(resolve, settlingTime));
  const start = performance.now();
  await (await import(url)).CollisionWorld.create();
  return performance.now() - start;
}

export function setup() {
  const files = { '/index.html': importMap(), '/bundle.js': bundleEntry(PRODUCT) };
  async function sample() {
    const [server, browser] = await Promise.all([serve({ folder: ROOT, files }), launchBrowser()]);
    try {
      const { page } = await openPage(browser, server.url);
      return { time: await page.evaluate(timeInPage, SETTLING_TIME) };
    } finally {
      await Promise.all([browser.close(), server.close()]);
    }
  }
  return { sample };
}
