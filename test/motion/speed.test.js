import { Group, PlaneGeometry, Raycaster, TorusKnotGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { expectBetween, expectNear, GRAZE, STOP_GAP } from '../support/assertions.js';
import { Random } from '../support/random.js';
import { ball, box, DEGREE, mesh, wall } from '../support/scenes.js';
import { createStage, FRAME, PLACES, typesOf } from '../support/stage.js';

function addSphere(stage, radius, position, options) {
  const object = new Group();
  object.position.set(...position);
  stage.add(object, { type: 'swept', shape: { type: 'sphere', radius }, ...options });
  return object;
}

describe.each(PLACES)('$name', (place) => {
  describe.each(['stop', 'slide'])('with the response %s', (response) => {
    test.each([10, 300, 10_000, 100_000])('M1: a wall holds at %d m/s', async (speed) => {
      for (const degrees of [90, 45, 10, 1]) {
        for (const side of [-1, 1]) {
          const label = `${degrees}° from ${side}`;
          const stage = await createStage(place);
          stage.add(wall(0, { size: 4000 }));
          const across = speed * FRAME * Math.sin(degrees * DEGREE);
          const along = speed * FRAME * Math.cos(degrees * DEGREE);
          const start = [side * (0.01 + 0.6 * across), 0.3, -0.6 * along];
          const bullet = addSphere(stage, 0.01, start, { response });
          bullet.position.set(side * (0.01 - 0.4 * across), 0.3, 0.4 * along);
          const { events } = stage.world.step(FRAME);
          expectBetween(side * bullet.position.x - 0.01, -GRAZE, STOP_GAP, label);
          expectNear(bullet.position.z, response === 'stop' ? 0 : 0.4 * along, 2e-3, label);
          expect(typesOf(events), label).toEqual(['contactstart']);
          expectNear(stage.local(events[0].point), [0, 0.3, 0], 2e-3, label);
          expectNear(events[0].time * speed, 0.6 * FRAME * speed, 2e-3, label);
          expectNear(events[0].normal, [side, 0, 0], 1e-3, label);
          expectNear((events[0].speed * FRAME) / across, 1, 1e-3, label);
        }
      }
    });

    test('M3: two spheres that cross at 1,000 m/s meet once, in mid-step', async () => {
      const stage = await createStage(place);
      const half = 500 * FRAME;
      const a = addSphere(stage, 0.02, [-half, 0, 0], { response });
      const b = addSphere(stage, 0.02, [0, 0, -half], { response });
      a.position.x = half;
      b.position.z = half;
      const { events } = stage.world.step(FRAME);
      expect(typesOf(events)).toEqual(['contactstart']);
      expectNear(events[0].time * 1000, half - 0.04 / Math.SQRT2, 2e-3);
      expectNear(events[0].speed, 1000 * Math.SQRT2, 2);
      expect(a.position.distanceTo(b.position)).toBeGreaterThan(0.04 - GRAZE);
    });

    test('two spheres that cross the same spot at different times do not meet', async () => {
      const stage = await createStage(place);
      const a = addSphere(stage, 0.1, [-2, 0, 0], { response });
      const b = addSphere(stage, 0.1, [0, 0, -8], { response });
      a.position.x = 8;
      b.position.z = 2;
      expect(stage.world.step(FRAME).events.length).toBe(0);
      expectNear([a.position.x, b.position.z], [8, 2], 1e-6);
    });

    test.each([1, -1])('a queue of spheres piles up at a wall (order %d)', async (order) => {
      const stage = await createStage(place);
      stage.add(wall(0));
      const xs = [-1, -2, -3, -4].sort((a, b) => order * (a - b));
      const queue = xs.map((x) => addSphere(stage, 0.1, [x, 0, 0], { response }));
      for (const sphere of queue) sphere.position.x += 50;
      stage.world.step(FRAME);
      queue.forEach((sphere, at) => {
        expectNear(sphere.position.x, 0.2 * xs[at] + 0.1, -xs[at] * STOP_GAP);
      });
    });

    test.each(['sphere', 'box', 'capsule', 'convex', 'mesh'])(
      'a %s thrown about at any speed and spin stays in a closed room',
      async (shape) => {
        const stage = await createStage(place);
        const random = new Random(13);
        stage.add(box([2, 2, 2]));
        const thing = box([0.3, 0.02, 0.1]);
        stage.add(thing, { type: 'swept', shape, response });
        let travelled = 0;
        for (let round = 0; round < 1000; round++) {
          const from = thing.position.clone();
          thing.position.addScaledVector(random.direction(), random.magnitude(0.01, 2000));
          if (random.chance(0.5)) thing.quaternion.copy(random.quaternion());
          stage.world.step(FRAME);
          const furthest = Math.max(...[...thing.position].map(Math.abs));
          expect(furthest, `round ${round}`).toBeLessThan(0.99 + GRAZE);
          travelled += from.distanceTo(thing.position);
        }
        expect(travelled).toBeGreaterThan(100);
      },
    );

    test.each(['box', 'convex', 'mesh'])(
      'a flat %s stays in a room as it slides along the walls',
      async (shape) => {
        const stage = await createStage(place);
        const random = new Random(21);
        stage.add(box([4, 4, 4]));
        const picture = mesh(new PlaneGeometry(0.5, 0.5));
        stage.add(picture, { type: 'swept', shape, response });
        for (let round = 0; round < 3000; round++) {
          picture.position.addScaledVector(random.direction(), random.magnitude(1e-5, 50));
          stage.world.step(FRAME);
          const { x, y, z } = picture.position;
          expect(
            Math.max(Math.abs(x) + 0.25, Math.abs(y) + 0.25, Math.abs(z)),
            `round ${round}`,
          ).toBeLessThan(2 + GRAZE);
        }
      },
    );
  });

  test.each([1.4, 100, 10_000])('M8: a trigger is crossed at %d m/s', async (speed) => {
    const stage = await createStage(place);
    stage.add(box([1, 1, 1]), { trigger: true });
    const mover = addSphere(stage, 0.1, [-0.7, 0, 0]);
    const log = [];
    for (let frame = 0; frame < 90; frame++) {
      mover.position.x += speed * FRAME;
      for (const { type, time } of stage.world.step(FRAME).events) {
        log.push({ type, x: (frame * FRAME + time) * speed - 0.7 });
      }
    }
    expect(typesOf(log)).toEqual(['triggerenter', 'triggerexit']);
    expectNear(log[0].x, -0.6, 2e-3);
    expectNear(mover.position.x, 90 * FRAME * speed - 0.7, 1e-6);
  });

  test('M10: as a sphere shrinks, its time of impact tends to that of a ray', async () => {
    const stage = await createStage(place);
    const random = new Random(14);
    const knot = mesh(new TorusKnotGeometry(1, 0.4));
    stage.add(knot);
    let compared = 0;
    for (let round = 0; round < 40; round++) {
      const start = random.direction().multiplyScalar(5);
      const direction = random.vector(-1, 1).sub(start).normalize();
      const [expected] = new Raycaster(stage.point(...start), direction).intersectObject(knot);
      if (!expected || Math.abs(expected.face.normal.dot(direction)) < 0.2) continue;
      const leads = [1e-1, 1e-2, 1e-3, 1e-4, 1e-6].map((radius) => {
        const sphere = addSphere(stage, radius, start, { response: 'stop' });
        sphere.position.addScaledVector(direction, 600 * FRAME);
        const { events } = stage.world.step(FRAME);
        const { time } = events.find((event) => event.type === 'contactstart');
        stage.world.remove(sphere);
        return expected.distance - time * 600;
      });
      expect(leads).toEqual([...leads].sort((a, b) => b - a));
      expectBetween(leads.at(-1), 0, 1e-3);
      compared++;
    }
    expect(compared).toBeGreaterThan(15);
  });

  test('continuous: false jumps a wall, but does not end up in one', async () => {
    const stage = await createStage(place);
    stage.add(wall(0));
    const sphere = addSphere(stage, 0.5, [-2, 0, 0], { continuous: false });
    sphere.position.x = 2;
    expect(stage.world.step(FRAME).events.length).toBe(0);
    expectNear(sphere.position.x, 2, 1e-6);
    sphere.position.x = 0.3;
    expect(typesOf(stage.world.step(FRAME).events)).toEqual(['contactstart']);
    expectBetween(sphere.position.x, 0.5 - GRAZE, 0.5 + STOP_GAP);
  });

  test.each([0, -1, 0.1, 60])('a delta of %d still corrects a swept body', async (delta) => {
    const stage = await createStage(place);
    stage.add(wall(0));
    const sphere = ball(0.5, [-2, 0, 0]);
    const body = stage.add(sphere, { type: 'swept', shape: 'sphere' });
    sphere.position.x = 2;
    const { moved, events } = stage.world.step(delta);
    expectBetween(sphere.position.x, -0.5 - STOP_GAP, -0.5 + GRAZE);
    expect(moved.includes(body)).toBe(true);
    expectNear(events[0].time, (Math.min(Math.max(delta, 0), 0.1) * 1.5) / 4, 1e-4);
    expect(events[0].speed).not.toBeNaN();
  });
});
