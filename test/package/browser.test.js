import { join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { importMap, launchBrowser, openPage, serve } from '../support/browser.js';
import { installApp } from './install.js';
import { codeBlocks } from './markdown.js';
import { expectCleanRun, expectScenario, visitFolder } from './outcome.js';

let app;
let browser;
beforeAll(async () => {
  app = installApp();
  browser = await launchBrowser();
  // An import map is an inline script, which a strict policy forbids, so those pages use a bundle.
  const outfile = join(app.folder, 'bundle/page.js');
  await build({ entryPoints: [join(app.folder, 'page.js')], outfile, bundle: true, format: 'esm' });
});
afterAll(async () => {
  await browser?.close();
  app?.remove();
});

const pageOf = (head) => ({
  '/index.html': `<!doctype html>${head}<script type="module" src="page.js"></script>`,
});

const bundleSite = () => ({ folder: join(app.folder, 'bundle'), files: pageOf('') });

const visitUnderPolicy = (policy) =>
  visitFolder(browser, { ...bundleSite(), headers: { 'content-security-policy': policy } });

test('P1: runs from a plain import map', async () => {
  const files = pageOf(importMap('/node_modules/three-collide/dist/three-collide.js'));
  expectCleanRun(await visitFolder(browser, { folder: app.folder, files }));
});

test("the manual's first page draws, and its character walks into the crate", async () => {
  const files = { '/index.html': codeBlocks('docs/start.md', 'html')[0].code };
  const server = await serve({ folder: app.folder, files });
  onTestFinished(() => server.close());
  const { page, errors } = await openPage(browser, 'about:blank');
  onTestFinished(() => page.close());
  const logged = [];
  page.on('console', (message) => logged.push(message.text()));
  const expectToLog = (text) => vi.waitFor(() => expect(logged).toContain(text), 60_000);
  await page.goto(server.url);
  await expectToLog('touched floor');
  await page.keyboard.down('KeyW');
  await expectToLog('touched crate');
  expect(errors).toEqual([]);
});

test.each([
  "script-src 'self' 'wasm-unsafe-eval'",
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; require-trusted-types-for 'script'",
])('P2: runs under %s', async (policy) => {
  const { outcome, errors } = await visitUnderPolicy(policy);
  expectScenario(outcome);
  expect(outcome.hasWorkerReplied).toBe(false);
  // The browser itself logs that it refused the worker, after which the tree is built in slices.
  expect(errors.filter((error) => !/worker|TrustedScriptURL/i.test(error))).toEqual([]);
});

test('P2: a policy that allows blob workers gets the worker', async () => {
  expectCleanRun(await visitUnderPolicy("script-src 'self' 'wasm-unsafe-eval'; worker-src blob:"));
});

test('P2: a policy that forbids WebAssembly gets an error that names the cure', async () => {
  const { outcome } = await visitUnderPolicy("script-src 'self'");
  expect(outcome.message).toMatch(/^three-collide .*must allow 'wasm-unsafe-eval'/);
});

async function messageUnder(engineFlag) {
  const limited = await launchBrowser(`--js-flags=${engineFlag}`);
  onTestFinished(() => limited.close());
  return (await visitFolder(limited, bundleSite())).outcome.message;
}

test('a browser without WebAssembly gets a clear error', async () => {
  expect(await messageUnder('--jitless')).toMatch(/needs WebAssembly, which is missing/);
});

// V8 has no wasm SIMD on an x86 processor without SSE4.1.
test.runIf(process.arch === 'x64')('a browser without SIMD gets a clear error', async () => {
  expect(await messageUnder('--no-enable-sse4-1')).toMatch(/needs WebAssembly SIMD/);
});
