import { expect } from 'vitest';
import { openPage, serve } from '../support/browser.js';

/** Checks what app/scenario.js found against the closed forms of its scene. */
export function expectScenario(outcome) {
  expect(outcome).toMatchObject({
    rayDistance: expect.closeTo(3, 6),
    raycasterDistances: [expect.closeTo(3, 6)],
    ballHeight: expect.closeTo(0.5, 2),
    touched: ['floor'],
  });
}

/** Resolves to what the page at `url` puts in `globalThis.outcome`, and the errors that it logs. */
export async function visit(browser, url) {
  const { page, errors } = await openPage(browser, url);
  try {
    const outcome = await page.evaluate(() => globalThis.outcome);
    return { outcome, errors };
  } finally {
    await page.close();
  }
}

/** The same for `path` in a folder, which is served for just that long. */
export async function visitFolder(browser, { path = '', ...site }) {
  const server = await serve(site);
  try {
    return await visit(browser, server.url + path);
  } finally {
    await server.close();
  }
}

export function expectCleanRun({ outcome, errors }) {
  expect(errors).toEqual([]);
  expectScenario(outcome);
  expect(outcome.hasWorkerReplied).toBe(true);
}
