import { describe, expect, test } from 'vitest';
import { setUpLibraryPage } from './library.js';
import { replay } from './pages/scenario.js';

const call = setUpLibraryPage();

test('a recorded scenario gives the same bits in Node and Chromium', async () => {
  const inNode = await replay();
  expect(inNode.isFinite).toBe(true);
  expect(inNode.touched).toEqual(expect.arrayContaining([0, 1, 4, 33]));
  expect(await call('scenario.js', 'replay')).toEqual(inNode);
  expect((await replay(1e-4)).hash).not.toBe(inNode.hash);
});

describe("instances at Earth's radius under a creeping camera", () => {
  test.each(['relativeMatrices', 'modelViewMatrices'])(
    'hold steady by %s alone',
    async (method) => {
      const differences = await call('pictures.js', 'creepingCamera', method);
      expect(Math.max(...differences)).toBeLessThan(0.001);
    },
  );

  test('are misdrawn from absolute matrices', async () => {
    const differences = await call('pictures.js', 'creepingCamera', 'absolute');
    expect(Math.min(...differences)).toBeGreaterThan(0.05);
  });
});

describe("instances, a skin and shadows at Earth's radius", () => {
  const difference = (options) => call('pictures.js', 'exhibitOnEarth', options);

  test('look as at the origin with the floating origin', async () => {
    expect(await difference({ isFloating: true, hasShadows: true })).toBeLessThan(0.001);
  });

  test('do not without it', async () => {
    const ofSkin = await difference({ isFloating: false, hasShadows: false });
    const withShadows = await difference({ isFloating: false, hasShadows: true });
    expect(ofSkin).toBeGreaterThan(0.01);
    expect(withShadows).toBeGreaterThan(ofSkin + 0.01);
  });
});
