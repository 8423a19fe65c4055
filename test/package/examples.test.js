// Runs each js block of the README and the manual on its own, among the names of prelude.js.
// A block that cannot run, such as one for another library, is fenced as `js norun`.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { importMap, launchBrowser, openPage, serve } from '../support/browser.js';
import { ROOT } from './install.js';
import { codeBlocks, MANUAL } from './markdown.js';

const examples = MANUAL.flatMap((page) =>
  codeBlocks(page, 'js').map(({ line, code }) => [`${page}:${line}`, code]),
);

let browser;
let server;
let opened;
beforeAll(async () => {
  const html = `<!doctype html>${importMap()}<body>`;
  server = await serve({ folder: ROOT, files: { '/index.html': html } });
  browser = await launchBrowser();
  opened = await openPage(browser, server.url);
});
afterAll(async () => {
  await browser?.close();
  await server?.close();
});

/** Resolves to the errors that the example logged, and rejects with one that it threw. */
async function runExample(code) {
  opened.errors.length = 0;
  const runInPage = "import('/test/package/prelude.js').then(({ runExample }) => runExample";
  await opened.page.evaluate(`${runInPage}(${JSON.stringify(code)}))`);
  return [...opened.errors];
}

test.each(examples)('the example at %s runs', async (_, code) => {
  expect(await runExample(code)).toEqual([]);
});

test('a wrong example fails, also inside its animation loop', async () => {
  await expect(runExample('world.add(ground);')).rejects.toThrow(/ground/);
  const looping = 'renderer.setAnimationLoop(() => world.stop());';
  await expect(runExample(looping)).rejects.toThrow(/not a function/);
});
