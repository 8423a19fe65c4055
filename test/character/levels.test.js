import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { hasModels, levels, loadModel, modelsNote } from '../support/models.js';
import { Figure } from '../support/oracle.js';
import { Random } from '../support/random.js';
import { ORIGIN } from '../support/stage.js';
import { characterFigure, createWalker } from '../support/walker.js';

const DEEPEST = 0.005;
const WAIST = new Vector3(0, 0.9, 0);

/** A spot over some triangle, with a metre of room all round. */
function openSpot(scene, random) {
  for (;;) {
    const [a, b, c] = random.pick(scene.pieces).points;
    const spot = a
      .clone()
      .add(b)
      .add(c)
      .divideScalar(3)
      .add(new Vector3(0, 0.5, 0));
    if (characterFigure(spot, { radius: 0.9 }).gap(scene, 0.1) > 0) return spot;
  }
}

/** Whether walking and jumping about gets it anywhere. */
function canLeave({ player, feet, walk, run }, random) {
  const start = feet.clone();
  for (let attempt = 0; attempt < 40; attempt++) {
    walk(3, random.between(0, 360));
    if (attempt >= 20) player.jump(5);
    run(0.5);
    if (Math.hypot(feet.x - start.x, feet.z - start.z) > 0.3) return true;
  }
  return false;
}

function faultOf(scene, from, { feet, player }) {
  const gap = characterFigure(feet).gap(scene, 2 * DEEPEST);
  if (gap < -DEEPEST) return `sank ${-gap}`;
  if (player.isGrounded && gap > DEEPEST) return 'stands on nothing';
  return scene.firstCrossing(from.clone().add(WAIST), feet.clone().add(WAIST)) ? 'crossed' : null;
}

describe.skipIf(!hasModels)(`a character in real levels${modelsNote}`, () => {
  test.each(levels)('100,000 random steps in $file', async ({ file }) => {
    const { scene: level, spawn } = await loadModel(file);
    const scene = Figure.of(level);
    const walker = await createWalker(ORIGIN, level, { start: spawn, onVoid: 'fall' });
    const { world, player, feet } = walker;
    const random = new Random(20);
    const faults = [];
    let [wanted, walked, grounded] = [0, 0, 0];
    for (let leg = 0; leg < 1000; leg++) {
      if (leg % 20 === 19) player.teleport(random.chance(0.3) ? spawn : openSpot(scene, random));
      const [speed, delta] = [random.pick([1.4, 3, 6]), 1 / random.pick([30, 60, 60, 144])];
      const start = feet.clone();
      for (let step = 0; step < 100; step++) {
        if (step % 50 === 0) walker.walk(speed, random.between(0, 360));
        if (random.chance(0.005)) player.jump(5);
        const from = feet.clone();
        world.step(delta);
        const fault = faultOf(scene, from, walker);
        if (fault) faults.push(`${fault} in leg ${leg}, from ${[...from]} to ${[...feet]}`);
        wanted += speed * delta;
        walked += Math.hypot(feet.x - from.x, feet.z - from.z);
        if (player.isGrounded) grounded++;
        if (feet.y < scene.bounds.min.y - 2) player.teleport(spawn);
      }
      // A stream of its own, or one more try here would change the whole course that follows.
      if (feet.distanceTo(start) < 0.1 && !canLeave(walker, new Random(leg))) {
        faults.push(`trapped in leg ${leg} at ${[...feet]}`);
        player.teleport(spawn);
      }
    }
    expect(faults.length, faults.slice(0, 5).join('\n')).toBe(0);
    expect(walked / wanted).toBeGreaterThan(0.6);
    expect(grounded).toBeGreaterThan(50_000);
  });
});
