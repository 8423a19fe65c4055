import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect } from 'vitest';
import { importMap, launchBrowser, openPage, serve } from '../support/browser.js';

/** Returns `call(module, name, ...parameters)`, which runs an export of pages/ in Chromium. */
export function setUpLibraryPage() {
  let browser;
  let server;
  let opened;
  beforeAll(async () => {
    const folder = fileURLToPath(new URL('../..', import.meta.url));
    server = await serve({ folder, files: { '/index.html': importMap() } });
    browser = await launchBrowser();
    opened = await openPage(browser, server.url);
  });
  afterAll(async () => {
    await browser?.close();
    await server?.close();
  });
  return async (module, name, ...parameters) => {
    // As text, because Vitest rewrites `import()` in a function.
    const result = await opened.page.evaluate(
      `import('/test/browser/pages/${module}').then((it) => it.${name}(...${JSON.stringify(parameters)}))`,
    );
    expect(opened.errors).toEqual([]);
    return result;
  };
}
