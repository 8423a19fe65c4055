import { BoxGeometry, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { Random } from '../support/random.js';
import { box, chairParts, merge, mesh } from '../support/scenes.js';
import { createStage, FAR, FRAME, ORIGIN } from '../support/stage.js';

const THINGS = [
  { shape: 'mesh', create: () => merge(...chairParts()) },
  { shape: 'box', create: () => box([0.6, 0.5, 0.4]) },
];

function cornersOf(thing) {
  const { position } = thing.geometry.attributes;
  return Array.from({ length: position.count }, (_, i) =>
    thing.localToWorld(new Vector3().fromBufferAttribute(position, i)),
  );
}

describe.each([ORIGIN, FAR])('$name', (place) => {
  describe.each(THINGS)('a swept $shape', ({ shape, create }) => {
    test.each([0.02, 0.1, 0.5, 1.5])(
      'stays ahead of a door that swings by %d a step',
      async (angle) => {
        const random = new Random(31);
        const stage = await createStage(place);
        for (let round = 0; round < 25; round++) {
          const door = mesh(new BoxGeometry(4, 4, 0.05).translate(2, 0, 0));
          const thing = create();
          thing.position.set(random.between(1, 1.6), random.between(-0.5, 0.5), -1.2);
          thing.quaternion.copy(random.quaternion());
          const bodies = [
            stage.add(door, { type: 'kinematic' }),
            stage.add(thing, { type: 'swept', shape }),
          ];
          const start = thing.position.clone();
          while (door.rotation.y < 1.2) {
            door.rotation.y += angle;
            stage.world.step(FRAME);
            const nearest = Math.max(
              ...cornersOf(thing).map((corner) => door.worldToLocal(corner).z),
            );
            expect(nearest, `round ${round}`).toBeLessThan(-0.025 + 1e-4);
          }
          expect(thing.position.distanceTo(start)).toBeGreaterThan(0.1);
          for (const body of bodies) stage.world.remove(body);
        }
      },
    );
  });
});
