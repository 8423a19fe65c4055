// Places in real levels where a step's way down passes an edge at just the resting gap.
import { expect, test } from 'vitest';
import { loadModel, models } from '../support/models.js';
import { DEGREE } from '../support/scenes.js';
import { ORIGIN } from '../support/stage.js';
import { createWalker, highest, trace } from '../support/walker.js';

const has = (file) => models.some((entry) => entry.file === file);

async function runFrom(file, start, angle) {
  const { scene } = await loadModel(file);
  const walker = await createWalker(ORIGIN, scene, { start, onVoid: 'fall' });
  walker.walk(6, angle / DEGREE);
  return trace(walker, 8 / 60);
}

test.runIf(has('fantasy-inn.glb'))(
  'a step beside a wall does not lift it into the air',
  async () => {
    const start = [30.558278347854877, 4.578248462048009, -1.8505465718784442];
    const frames = await runFrom('fantasy-inn.glb', start, 2.7111110107155985);
    expect(highest(frames) - start[1]).toBeLessThan(0.31);
    expect(frames.every((frame) => frame.isGrounded)).toBe(true);
  },
);

test.runIf(has('zdm2.glb'))('a step at the foot of a leaning wall is mounted', async () => {
  const start = [6.235497997588137, -6.615219921521605, -7.176068192646229];
  const frames = await runFrom('zdm2.glb', start, 0.7719116148664616);
  expect(highest(frames) - start[1]).toBeGreaterThan(0.1);
});
