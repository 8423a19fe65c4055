import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { expectNear } from '../support/assertions.js';
import { hasModels, loadModel, modelsNote } from '../support/models.js';
import { ORIGIN } from '../support/stage.js';
import { createWalker } from '../support/walker.js';

/** Each route is a list of [x, z], from the foot of the stairs to their head. */
const FLIGHTS = [
  {
    file: 'dungeon.obj',
    heights: [0, 10],
    route: [
      [-10.5, -0.2],
      [-16.8, -3],
      [-19.7, -10.1],
      [-16.8, -17.2],
      [-9.7, -20.1],
      [-6, -20.1],
    ],
  },
  {
    file: 'fantasy-inn.glb',
    heights: [4.879, 7.755],
    route: [
      [33.1, 0.8],
      [33.1, -5.2],
    ],
  },
];

/** Returns the number of frames spent off the ground. */
function follow({ world, player, feet }, route, speed, rate) {
  let airborne = 0;
  for (const [x, z] of route) {
    const remaining = () => new Vector3(x - feet.x, 0, z - feet.z);
    const allowed = (1.5 * remaining().length() * rate) / speed + 1;
    for (let frame = 0; frame < allowed && remaining().length() > 0.01; frame++) {
      player.desiredVelocity.copy(remaining().multiplyScalar(rate).clampLength(0, speed));
      world.step(1 / rate);
      if (!player.isGrounded) airborne++;
    }
    expectNear([feet.x, feet.z], [x, z], 0.01);
  }
  return airborne;
}

describe.skipIf(!hasModels)(`real stairs${modelsNote}`, () => {
  describe.each(FLIGHTS)('in $file', ({ file, heights, route }) => {
    test.each([
      [0.3, 144],
      [1.4, 60],
      [6, 30],
    ])('are climbed and descended at %d m/s and %d Hz', async (speed, rate) => {
      const { scene } = await loadModel(file);
      const [x, z] = route[0];
      const walker = await createWalker(ORIGIN, scene, { start: [x, heights[0], z] });
      expect(follow(walker, route, speed, rate)).toBe(0);
      expectNear(walker.feet.y, heights[1], 0.01);
      expect(follow(walker, [...route].reverse(), speed, rate)).toBe(0);
      expectNear(walker.feet.y, heights[0], 0.01);
    });
  });
});
