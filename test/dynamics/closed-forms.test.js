import { Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { expectBetween, expectNear } from '../support/assertions.js';
import { Random } from '../support/random.js';
import { box, DEGREE, floor, group } from '../support/scenes.js';
import { createStage, FAR, ORIGIN, recordEvents, TILTED } from '../support/stage.js';
import { CLOCKS, cube, drop, G, play, slab, space, sphere } from './support.js';

/** A level floor under a gravity that leans toward +X, which is a slope. */
async function slope(angle, place, options) {
  const stage = await createStage(place);
  stage.world.gravity.copy(stage.vector(G * Math.sin(angle), -G * Math.cos(angle), 0));
  stage.add(floor(200, 40), options);
  return stage;
}

describe.each(CLOCKS)('with $name', (clock) => {
  describe.each([ORIGIN, FAR, TILTED])('$name', (place) => {
    test('a thrown body keeps to its parabola', async () => {
      const stage = await createStage(place);
      const body = drop(stage, cube(1), [0, 0, 0], { velocity: [3, 4, 0] });
      play(stage, clock, 2);
      expectNear(body.object.position, [6, 8 - 2 * G, 0], 1e-6);
      expectNear(stage.localVector(body.velocity), [3, 4 - 2 * G, 0], 1e-9);
    });

    test.each([0.3, 0.8, 1])('a ball of restitution %f rebounds by its square', async (share) => {
      const stage = await createStage(place);
      stage.add(floor());
      const body = drop(stage, sphere(0.25), [0.3, 3.25, 0.1], { restitution: share });
      let energy = 0;
      play(stage, clock, Math.sqrt(6 / G) * (1 + share), () => {
        energy = body.object.position.y - 0.25 + body.velocity.lengthSq() / (2 * G);
      });
      expectNear(energy, 3 * share ** 2, 0.002);
      expectNear(body.object.position.y - 0.25, 3 * share ** 2, 0.002);
    });

    test('a ball rolls down a slope at 5/7 g sin θ', async () => {
      const stage = await slope(20 * DEGREE, place);
      const body = drop(stage, sphere(0.3), [0.2, 0.3, 0.1]);
      play(stage, clock, 3);
      const speed = (5 / 7) * G * Math.sin(20 * DEGREE) * 3;
      expectNear(stage.localVector(body.velocity), [speed, 0, 0], 0.005 * speed);
      expectNear(stage.localVector(body.angularVelocity), [0, 0, -speed / 0.3], 0.02 * speed);
      expectNear(body.object.position.y, 0.3, 2e-4);
    });

    test('a box starts to slide where the tangent is the mean of the frictions', async () => {
      const limit = Math.atan(Math.sqrt(0.8 * 0.2));
      const slide = async (angle) => {
        const stage = await slope(angle, place, { friction: 0.8 });
        const body = drop(stage, slab(1, 0.4, 1), [0, 0.2, 0], { friction: 0.2 });
        play(stage, clock, 4);
        return body.object.position.x;
      };
      expectNear(await slide(limit - 0.5 * DEGREE), 0, 0.002);
      const steep = limit + 0.5 * DEGREE;
      expectNear(await slide(steep), 8 * G * (Math.sin(steep) - 0.4 * Math.cos(steep)), 0.02);
    });
  });

  test.each([ORIGIN, TILTED])(
    'a box on seams holds on a slope, however it lies $name',
    async (place) => {
      const stage = await slope(Math.atan(0.4) - 0.5 * DEGREE, place, { friction: 0.8 });
      const random = new Random(3);
      const starts = Array.from({ length: 100 }, (_, i) =>
        [i % 10, Math.floor(i / 10)].map(
          (cell) => 5 * (cell - 5) + (i % 3 ? random.between(-0.6, 0.6) : 0),
        ),
      );
      const bodies = starts.map(([x, z], i) => {
        const quaternion = new Quaternion().setFromAxisAngle(
          new Vector3(0, 1, 0),
          i % 2 ? random.between(0, 7) : 0,
        );
        return drop(stage, slab(1, 0.4, 1), [x, 0.2, z], { friction: 0.2, quaternion });
      });
      play(stage, clock, 1);
      for (const [i, [x, z]] of starts.entries())
        expectNear(bodies[i].object.position, [x, 0.2, z], 0.001);
    },
  );

  test.each([
    [0, 0.3],
    [0, 4],
    [0.5, 4],
    [1, 4],
    [1, 900],
    [0, 900],
  ])('balls of restitution %f share their momentum at %f m/s', async (restitution, speed) => {
    const stage = await space();
    const a = drop(stage, sphere(0.2), [0, 0, 0], {
      mass: 1,
      restitution,
      velocity: [speed, 0, 0],
    });
    const b = drop(stage, sphere(0.3), [0.73, 0, 0], { mass: 3, restitution });
    play(stage, clock, 1);
    expectNear(a.velocity, [(speed * (1 - 3 * restitution)) / 4, 0, 0], 1e-3 * speed);
    expectNear(b.velocity, [(speed * (1 + restitution)) / 4, 0, 0], 1e-3 * speed);
  });

  test('tumbling boxes keep their momentum through a collision, and gain no energy', async () => {
    const stage = await space();
    const quaternion = new Quaternion(0.3, 0.5, 0.1, 0.8).normalize();
    const a = drop(stage, cube(1), [0, 0.4, 0.2], { mass: 2, velocity: [6, 0, 0], quaternion });
    const b = drop(stage, cube(1), [3, 0, 0], { mass: 5, spin: [0, 2, 1] });
    const sum = (term) => term(a, 2).add(term(b, 5));
    const linear = (body, mass) => body.velocity.clone().multiplyScalar(mass);
    const angular = (body, mass) =>
      body.object.position
        .clone()
        .cross(linear(body, mass))
        .addScaledVector(body.angularVelocity, mass / 6);
    const energy = (body, mass) =>
      mass * (body.velocity.lengthSq() + body.angularVelocity.lengthSq() / 6);
    const before = [sum(linear), sum(angular), energy(a, 2) + energy(b, 5)];
    play(stage, clock, 1.5);
    expect(b.velocity.x).toBeGreaterThan(0.5);
    expectNear(sum(linear), before[0], 1e-4);
    expectNear(sum(angular), before[1], 0.02 * before[1].length());
    expect(energy(a, 2) + energy(b, 5)).toBeLessThan(before[2]);
  });

  test('a free plank keeps its angular momentum, and flips about its middle axis', async () => {
    const stage = await space();
    const body = drop(stage, slab(2, 1, 0.2), [0, 0, 0], { mass: 12, spin: [0.05, 6, 0] });
    const { quaternion } = body.object;
    const momentum = () =>
      body.angularVelocity
        .clone()
        .applyQuaternion(quaternion.clone().invert())
        .multiply(new Vector3(1.04, 4.04, 5))
        .applyQuaternion(quaternion);
    const start = momentum();
    let lowest = 1;
    play(stage, clock, 5, () => {
      lowest = Math.min(lowest, new Vector3(0, 1, 0).applyQuaternion(quaternion).y);
    });
    expectNear(momentum(), start, 0.02 * start.length());
    expect(lowest).toBeLessThan(-0.9);
  });

  test('a landing is reported once, with its time, place and speed', async () => {
    const stage = await createStage();
    stage.add(floor());
    const body = drop(stage, cube(0.5), [1, 2.25, -1]);
    const events = recordEvents(body);
    let [began, time] = [0, 0];
    play(stage, clock, 2, (now) => {
      if (events.length === 1) time ||= began + events[0].time;
      began = now;
    });
    expect(events.map((event) => event.type)).toEqual(['contactstart']);
    expectNear(time, Math.sqrt(4 / G), 1e-3);
    expectBetween(events[0].speed / Math.sqrt(4 * G), 0.98, 1.02);
    expectNear(events[0].normal, [0, 1, 0], 1e-6);
    expectNear(events[0].point.y, 0, 1e-3);
    expectNear(body.object.position, [1, 0.25, -1], 5e-4);
  });
});

describe('mass', () => {
  const pushed = async (shape, options) => {
    const body = drop(await space(), shape, [0, 0, 0], options);
    body.applyImpulse(new Vector3(0, 1, 0), new Vector3(1, 0, 0));
    return [1 / body.velocity.y, 1 / body.angularVelocity.z];
  };

  test('is that of water, with the inertia of the shape', async () => {
    const ball = (4000 / 3) * Math.PI * 0.125;
    expectNear(await pushed(sphere(0.5)), [ball, 0.1 * ball], 1e-6);
    expectNear(await pushed(slab(1, 2, 3)), [6000, 2500], 1e-6);
    expectNear(await pushed(slab(1, 2, 3), { mass: 12 }), [12, 5], 1e-9);
    const ring = 2000 * Math.PI ** 2 * 0.01;
    expectNear(await pushed({ type: 'torus', radius: 1, tube: 0.1 }), [ring, ring * 1.0075], 0.1);
  });

  test('a compound turns about its centre of mass', async () => {
    const stage = await space();
    const object = group(box([1, 1, 1], [0, 0, 0]), box([1, 1, 3], [4, 0, 0]));
    const body = stage.add(object, { type: 'dynamic' });
    body.angularVelocity.set(0, Math.PI, 0);
    stage.run(1);
    expectNear(object.position, [6, 0, 0], 1e-6);
    expectNear(body.velocity, [0, 0, 0], 0);
  });
});

test('a body orbits a gravityCenter', async () => {
  const stage = await createStage();
  stage.world.gravityCenter = new Vector3();
  const body = drop(stage, sphere(0.5), [20, 0, 0], { velocity: [0, 0, Math.sqrt(20 * G)] });
  stage.run(60, { after: () => expectNear(body.object.position.length(), 20, 0.005) });
});

describe.each([true, false])('with continuous %s', (continuous) => {
  // Without it, the thin slab may pass a wall at the highest speed.
  test.each(continuous ? [0.4, 3, 10, 30] : [0.4, 3, 10])(
    'a flat side that hits a wall at %f m/s stays there',
    async (speed) => {
      for (const shape of [cube(1), slab(0.2, 1, 2), slab(2, 0.3, 0.3)]) {
        for (let tenths = 0; tenths < 10; tenths++) {
          const stage = await space();
          stage.add(box([1, 20, 20], [0.5, 0, 0]));
          const start = -shape.width / 2 - (speed * (3 + tenths / 10)) / 60;
          const body = drop(stage, shape, [start, 0.3, 0.2], {
            velocity: [speed, 0, 0],
            continuous,
          });
          play(stage, CLOCKS[0], 1 / 3);
          expectNear(body.velocity.x, 0, 0.04 * speed);
        }
      }
    },
  );
});
