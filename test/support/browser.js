import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { delimiter, extname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { chromium } from 'playwright-core';

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome'];
const MEDIA_TYPES = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.mjs': 'text/javascript',
  '.wasm': 'application/wasm',
};

/** For a page whose server has three.js in /node_modules, and the package at `entry`. */
export function importMap(entry = '/dist/three-collide.js') {
  const imports = {
    three: '/node_modules/three/build/three.module.js',
    'three/addons/': '/node_modules/three/examples/jsm/',
    'three-collide': entry,
  };
  return `<script type="importmap">${JSON.stringify({ imports })}</script>`;
}

function findChromium() {
  if (process.env.CHROMIUM) return process.env.CHROMIUM;
  const folders = process.env.PATH.split(delimiter);
  const path = PROGRAMS.flatMap((name) => folders.map((at) => join(at, name))).find(existsSync);
  if (!path) throw new Error('Chromium is not on the PATH. Install it, or set CHROMIUM to it.');
  return path;
}

/** A headless Chromium that draws WebGL in software, so that it needs no GPU. */
export function launchBrowser(...flags) {
  return chromium.launch({
    executablePath: findChromium(),
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic', ...flags],
  });
}

/**
 * Serves `folder` on a free port of localhost, and resolves to `{ url, close }`. `files` maps
 * further paths, such as '/index.html', to their contents; `headers` go with every response.
 * `onPost` gets the text of whatever a page posts to '/result'.
 */
export async function serve({ folder, files = {}, headers = {}, onPost }) {
  const server = createServer(async (request, response) => {
    if (request.method === 'POST' && request.url === '/result') {
      onPost?.(await text(request));
      return response.writeHead(204).end();
    }
    const path = new URL(request.url, 'http://localhost').pathname.replace(/\/$/, '/index.html');
    const body = files[path] ?? (folder && (await readFile(join(folder, path)).catch(() => null)));
    if (!body) return response.writeHead(path === '/favicon.ico' ? 204 : 404).end();
    const type = MEDIA_TYPES[extname(path)] ?? 'application/octet-stream';
    response.writeHead(200, { 'content-type': type, ...headers }).end(body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(resolve));
    },
  };
}

/**
 * Opens `url` in a small page of its own, and resolves to `{ page, errors }`. `errors` gathers what
 * the page throws or logs as an error. The options are those of Playwright's `newPage`.
 */
export async function openPage(browser, url, options) {
  const page = await browser.newPage({ viewport: { width: 320, height: 240 }, ...options });
  page.setDefaultTimeout(150_000);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.goto(url);
  return { page, errors };
}
