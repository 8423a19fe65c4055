import { CylinderGeometry, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { hasModels, levels, loadModel, modelsNote } from '../support/models.js';
import { Figure } from '../support/oracle.js';
import { Random } from '../support/random.js';
import { mesh } from '../support/scenes.js';
import { createStage } from '../support/stage.js';
import { cube, drop, slab, sphere } from './support.js';

const SHAPES = [
  sphere(0.12),
  cube(0.25),
  slab(0.5, 0.05, 0.2),
  { type: 'capsule', radius: 0.06, height: 0.3 },
];

describe.skipIf(!hasModels)(`dynamic bodies in real levels${modelsNote}`, () => {
  test.each(levels.map((level) => [level.file, level]))(
    'come to rest on the surfaces of %s',
    async (file, { spawn }) => {
      const random = new Random(2);
      const { scene: level } = await loadModel(file);
      const stage = await createStage();
      stage.add(level);
      const scene = Figure.of(level);
      const start = new Vector3(...spawn.feet).add(new Vector3(0, 1, 0));
      const bodies = [];
      const last = [];
      for (let frame = 0; frame < 600; frame++) {
        if (frame % 8 === 0 && frame < 160) {
          const drum = mesh(new CylinderGeometry(0.12, 0.12, 0.2, 12), start.toArray());
          const shape = SHAPES[bodies.length % 5];
          const body = shape
            ? drop(stage, shape, start.toArray())
            : stage.add(drum, { type: 'dynamic' });
          body.velocity.copy(random.direction()).multiplyScalar(random.magnitude(4, 30));
          bodies.push(body);
          last.push(start.clone());
        }
        // No step is so long that a path could bend round anything, so its chord must be free.
        stage.world.step(1 / 60);
        for (const [index, { object }] of bodies.entries()) {
          if (object.position.distanceTo(last[index]) > 1e-3) {
            expect(
              scene.firstCrossing(last[index], object.position),
              `${index} in frame ${frame}`,
            ).toBeFalsy();
          }
          last[index].copy(object.position);
        }
      }
      // Whatever is round may roll for ever, and keep a crate beside it awake.
      const crates = bodies.filter((body, index) => index % 5 === 1 && body.velocity.y > -20);
      for (const body of bodies) if (!crates.includes(body)) stage.world.remove(body);
      stage.run(3);
      expect(crates.filter((crate) => !crate.isSleeping)).toEqual([]);
    },
  );
});
