import { expect, test } from 'vitest';
import { importMap } from '../support/browser.js';
import { evaluateInFirefox } from '../support/firefox.js';
import { replay } from './pages/scenario.js';

test('a recorded scenario gives the same bits in Node and Firefox', async () => {
  const inNode = await replay();
  const call = "import('/test/browser/pages/scenario.js').then((it) => it.replay())";
  expect(await evaluateInFirefox(importMap(), call)).toEqual(inNode);
});
