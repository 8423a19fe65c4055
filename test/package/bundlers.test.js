// The bundlers get their entry points and no other configuration.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as vite from 'vite';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import webpack from 'webpack';
import { launchBrowser } from '../support/browser.js';
import { installApp } from './install.js';
import { codeBlocks } from './markdown.js';
import { expectCleanRun, visit, visitFolder } from './outcome.js';

const PAGES = ['index.html', 'worker.html'];

let app;
let browser;
beforeAll(async () => {
  app = installApp();
  browser = await launchBrowser();
  writeFileSync(join(app.folder, 'example.jsx'), codeBlocks('docs/toolchains.md', 'jsx')[0].code);
});
afterAll(async () => {
  await browser?.close();
  app?.remove();
});

function expectShortNames(path) {
  const folder = join(app.folder, path);
  const code = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));
  const has = (name) => code.some((text) => text.includes(name));
  expect([has('castSegment'), has('acquireShape')]).toEqual([true, false]);
}

describe("Vite's development server", () => {
  let server;
  const open = (page) => visit(browser, server.resolvedUrls.local[0] + page);
  beforeAll(async () => {
    const address = { host: '127.0.0.1', port: 0 };
    server = await vite.createServer({ root: app.folder, logLevel: 'warn', server: address });
    await server.listen();
  });
  afterAll(() => server?.close());

  test.each(PAGES)('P1: runs %s', async (page) => expectCleanRun(await open(page)));

  test("the manual's react-three-fiber example survives StrictMode", async () => {
    const { outcome, errors } = await open('fiber.html');
    expect(errors).toEqual([]);
    // Two worlds show that StrictMode did mount it twice.
    expect(outcome).toEqual({
      touches: [{ name: 'floor', y: expect.closeTo(0, 2) }],
      bodies: 2,
      created: 2,
      disposed: 2,
    });
  });
});

describe("Vite's build", () => {
  const warnings = [];
  beforeAll(async () => {
    const warn = (message) => warnings.push(message);
    const input = PAGES.map((page) => join(app.folder, page));
    // Vite goes by this, which Vitest has set to 'test'.
    vi.stubEnv('NODE_ENV', 'production');
    await vite.build({
      root: app.folder,
      customLogger: { ...vite.createLogger('error'), warn, warnOnce: warn },
      build: { rolldownOptions: { input }, chunkSizeWarningLimit: Number.POSITIVE_INFINITY },
    });
    vi.unstubAllEnvs();
  });

  test('gives no warning', () => expect(warnings).toEqual([]));

  test('takes the single file', () => expectShortNames('dist/assets'));

  test.each(PAGES)('P1: runs %s', async (path) => {
    expectCleanRun(await visitFolder(browser, { folder: join(app.folder, 'dist'), path }));
  });
});

describe('webpack', () => {
  let report;
  beforeAll(async () => {
    const stats = await promisify(webpack)({
      mode: 'production',
      context: app.folder,
      entry: { page: './page.js', 'worker-page': './worker-page.js' },
      output: { path: join(app.folder, 'webpack') },
      performance: false, // three.js alone is over the size at which it warns
    });
    report = stats.toJson('errors-warnings');
  });

  test('gives no warning', () => expect([...report.errors, ...report.warnings]).toEqual([]));

  test('takes the single file', () => expectShortNames('webpack'));

  test.each(['page.js', 'worker-page.js'])('P1: runs %s', async (script) => {
    const files = { '/index.html': `<!doctype html><script src="${script}"></script>` };
    expectCleanRun(await visitFolder(browser, { folder: join(app.folder, 'webpack'), files }));
  });
});
