import { join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchBrowser } from '../support/browser.js';
import { installApp } from './install.js';
import { expectCleanRun, expectScenario, IMPORT_MAP, visitFolder } from './outcome.js';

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

const visitBundle = (site) =>
  visitFolder(browser, { folder: join(app.folder, 'bundle'), files: pageOf(''), ...site });

const visitUnderPolicy = (policy) =>
  visitBundle({ headers: { 'content-security-policy': policy } });

test('P1: runs from a plain import map', async () => {
  expectCleanRun(await visitFolder(browser, { folder: app.folder, files: pageOf(IMPORT_MAP) }));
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

test('a browser without WebAssembly gets a clear error', async () => {
  const { outcome } = await visitBundle({ before: () => delete globalThis.WebAssembly });
  expect(outcome.message).toMatch(/needs WebAssembly, which is missing/);
});

test('a browser without SIMD gets a clear error', async () => {
  // Chromium can no longer turn SIMD off, so this stands in for an engine that rejects it.
  const before = () => {
    const reject = () => Promise.reject(new WebAssembly.CompileError('invalid value type 0x7b'));
    Object.assign(WebAssembly, { validate: () => false, compile: reject, instantiate: reject });
  };
  expect((await visitBundle({ before })).outcome.message).toMatch(/needs WebAssembly SIMD/);
});
