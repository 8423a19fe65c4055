import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { STOP_GAP } from '../support/assertions.js';
import { Random } from '../support/random.js';
import { addSpecimen, leastGapAlong, PAIRS, poseAlong } from '../support/specimens.js';
import { createStage, FRAME, PLACES, recordEvents, typesOf } from '../support/stage.js';

/** Both the library and the oracle take a torus for a ring of capsules. */
const TOLERANCE = 3e-4;

function aimAt(figure, random) {
  return random.pick(figure.pieces).points[0].clone().add(random.vector(-0.2, 0.2));
}

describe.each(PAIRS.map((pair, seed) => [...pair, seed]))(
  'a swept %s and a %s',
  (kindA, kindB, seed) => {
    test('stop at their first contact, and report it', async () => {
      const random = new Random(seed + 300);
      let stops = 0;
      for (let round = 0; round < 6; round++) {
        const label = `round ${round}`;
        const stage = await createStage(PLACES[round % 2]);
        const position = random.direction().multiplyScalar(4);
        const a = addSpecimen(stage, kindA, random, position, { type: 'swept', response: 'stop' });
        const obstacle = addSpecimen(stage, kindB, random, new Vector3()).figureAt();
        const displacement = aimAt(obstacle, random).sub(position).multiplyScalar(2);
        const rotation = random.direction().multiplyScalar(random.between(0, 3));
        const motion = {
          position,
          quaternion: a.object.quaternion.clone(),
          displacement,
          rotation,
        };
        const [wanted, turned] = poseAlong(motion, 1);
        a.object.position.copy(wanted);
        a.object.quaternion.copy(turned);
        const { events } = stage.world.step(FRAME);
        const fraction = a.object.position.distanceTo(position) / displacement.length();
        const end = a.figureAt();
        const least = Math.min(
          leastGapAlong(a, motion, fraction, obstacle),
          end.clearance(obstacle),
        );
        expect(least, label).toBeGreaterThan(-TOLERANCE);
        if (fraction > 1 - 1e-6) continue;
        stops++;
        expect(end.gap(obstacle), label).toBeLessThanOrEqual(STOP_GAP);
        expect(typesOf(events), label).toContain('contactstart');
      }
      expect(stops).toBeGreaterThan(0);
    });

    test('slide and turn against each other without sinking in', async () => {
      const random = new Random(seed + 400);
      const stage = await createStage(PLACES[seed % 2]);
      const a = addSpecimen(stage, kindA, random, new Vector3(4, 0, 0), { type: 'swept' });
      const obstacle = addSpecimen(stage, kindB, random, new Vector3()).figureAt();
      const events = recordEvents(stage.world);
      for (let round = 0; round < 30; round++) {
        const toward = aimAt(obstacle, random).sub(aimAt(a.figureAt(), random));
        a.object.position.addScaledVector(toward, random.between(0.1, 1.5));
        if (round % 2) a.object.rotateOnAxis(random.direction(), random.next());
        stage.world.step(FRAME);
        const figure = a.figureAt();
        const gap = figure.clearance(obstacle, 1);
        expect(gap, `round ${round}`).toBeGreaterThan(-TOLERANCE);
      }
      expect(typesOf(events)).toContain('contactstart');
    });
  },
);
