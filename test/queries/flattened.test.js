import { Group, Vector3 } from 'three';
import { test } from 'vitest';
import { expectNear } from '../support/assertions.js';
import { Random } from '../support/random.js';
import { box } from '../support/scenes.js';
import { createStage } from '../support/stage.js';

test.each(['box', 'convex', 'mesh'])(
  'rays hit a turned %s that its parent flattens',
  async (shape) => {
    const random = new Random(1);
    const { world } = await createStage();
    for (let round = 0; round < 100; round++) {
      const cube = box([2, 2, 2], [0, 0, 0]);
      const parent = new Group().add(cube);
      cube.quaternion.copy(random.quaternion());
      parent.quaternion.copy(random.quaternion());
      parent.scale.z = random.chance(0.5) ? 0 : random.magnitude(1e-18, 1e-8);
      const body = world.add(parent, { shape });
      for (const distance of [1, 30, 1000]) {
        const point = new Vector3(random.between(-0.5, 0.5), random.between(-0.5, 0.5), 0);
        const direction = random.direction();
        const origin = parent.localToWorld(point).addScaledVector(direction, -distance);
        expectNear(world.castRay(origin, direction)?.distance ?? Infinity, distance, 1e-4);
      }
      world.remove(body);
    }
  },
);
