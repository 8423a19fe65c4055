import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { GRAZE } from '../support/assertions.js';
import { createDriver } from '../support/driver.js';
import { hasModels, loadModel, modelsNote } from '../support/models.js';
import { Figure } from '../support/oracle.js';
import { FRAME, ORIGIN } from '../support/stage.js';

/** Each route is a list of [x, z], clear of houses and rocks. */
const CROSSINGS = [
  {
    file: 'undulating.obj',
    start: [5004, 5, 5025],
    route: [
      [5030, 5025],
      [5060, 5025],
      [5092, 5025],
    ],
  },
  {
    file: 'truck-town.glb',
    start: [-50, 9, -6],
    route: [
      [-41, -5],
      [-39.5, 1],
      [-39, 7],
      [-33, 13],
      [-10, 14],
      [9, 14.5],
      [27, 14],
      [30.5, 7],
      [31, 1],
      [38, -7],
      [40, -15],
      [47, -21],
    ],
  },
];

function steerToward({ car, position, forward }, aim) {
  const [heading, wanted] = [forward().setY(0), aim.sub(position).setY(0)];
  const angle = Math.atan2(heading.clone().cross(wanted).y, heading.dot(wanted));
  car.steering = Math.cbrt(Math.max(-1, Math.min(1, 2 * angle)));
}

describe.skipIf(!hasModels)(`a vehicle in real levels${modelsNote}`, () => {
  describe.each(CROSSINGS)('$file', ({ file, start, route }) => {
    test.each([false, true])('is crossed on the ground (wheels: %s)', async (withWheels) => {
      const { scene: level } = await loadModel(file);
      const scene = Figure.of(level);
      const driver = await createDriver(ORIGIN, level, { start, withWheels });
      const { car, chassis, position, run } = driver;
      run(2);
      car.throttle = 0.55;
      const heights = [];
      const ahead = [...route];
      for (let frame = 0; frame < 3000 && ahead.length > 0; frame++) {
        const [x, z] = ahead[0];
        if (Math.hypot(x - position.x, z - position.z) < 3) ahead.shift();
        steerToward(driver, new Vector3(x, 0, z));
        run(FRAME);
        const label = `at ${[...position]}`;
        expect(car.isGrounded, label).toBe(true);
        heights.push(position.y);
        if (frame % 5) continue;
        const body = Figure.of(chassis.children[0]);
        expect(body.clearance(scene, 1), label).toBeGreaterThan(-GRAZE);
        expect(body.gap(scene, 1), label).toBeLessThan(0.5);
      }
      expect(ahead).toEqual([]);
      expect(Math.max(...heights) - Math.min(...heights)).toBeGreaterThan(5);
    });
  });
});
