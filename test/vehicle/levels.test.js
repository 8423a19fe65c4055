import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { GRAZE } from '../support/assertions.js';
import { createDriver } from '../support/driver.js';
import { hasModels, loadModel, modelsNote } from '../support/models.js';
import { Figure } from '../support/oracle.js';
import { FRAME, ORIGIN } from '../support/stage.js';

/** Each runs along +X over the hills, clear of houses and rocks. */
const CROSSINGS = [
  { file: 'undulating.obj', start: [5004, 5, 5025], end: 5092, relief: 6 },
  { file: 'truck-town.glb', start: [-70, 1, 46], end: 70, relief: 0.5 },
];

function steerToward({ car, position, forward }, aim) {
  const [heading, wanted] = [forward().setY(0), aim.sub(position).setY(0)];
  const angle = Math.atan2(heading.clone().cross(wanted).y, heading.dot(wanted));
  car.steering = Math.cbrt(Math.max(-1, Math.min(1, 2 * angle)));
}

describe.skipIf(!hasModels)(`a vehicle in real levels${modelsNote}`, () => {
  describe.each(CROSSINGS)('$file', ({ file, start, end, relief }) => {
    test.each([false, true])('is crossed on the ground (wheels: %s)', async (withWheels) => {
      const { scene: level } = await loadModel(file);
      const scene = Figure.of(level);
      const driver = await createDriver(ORIGIN, level, { start, withWheels });
      const { car, chassis, position, run } = driver;
      run(2);
      car.throttle = 0.55;
      const heights = [];
      for (let frame = 0; frame < 3000 && position.x < end; frame++) {
        steerToward(driver, new Vector3(position.x + 8, 0, start[2]));
        run(FRAME);
        const label = `at ${[...position]}`;
        expect(car.isGrounded, label).toBe(true);
        heights.push(position.y);
        if (frame % 5) continue;
        const body = Figure.of(chassis.children[0]);
        expect(body.clearance(scene, 1), label).toBeGreaterThan(-GRAZE);
        expect(body.gap(scene, 1), label).toBeLessThan(0.5);
      }
      expect(position.x).toBeGreaterThanOrEqual(end);
      expect(Math.max(...heights) - Math.min(...heights)).toBeGreaterThan(relief);
    });
  });
});
