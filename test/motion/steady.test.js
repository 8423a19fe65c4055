// A swept body on a steady course makes no casts while a search ahead vouches for its way.
import { Group, Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { GRAZE, STOP_GAP } from '../support/assertions.js';
import { Figure } from '../support/oracle.js';
import { Random } from '../support/random.js';
import { ball, beams, box, terrain, wall } from '../support/scenes.js';
import { createStage, FRAME, PLACES, recordEvents, typesOf } from '../support/stage.js';

const CAPSULE = { type: 'capsule', radius: 0.3, height: 1 };
const RELEASE_GAP = 0.02;

describe.each(PLACES)('$name', (place) => {
  test.each([
    ['alone', { group: 2, mask: 1 }],
    ['among others', {}],
  ])('long runs %s stop only at surfaces, and keep their contacts true', async (_, groups) => {
    const random = new Random(31);
    const hills = terrain(24, 24, (x, z) => Math.sin(x) * Math.cos(0.7 * z) - 3);
    const level = new Group().add(hills, beams(random, { count: 40, size: 12 }));
    const scene = Figure.of(level);
    const stage = await createStage(place);
    stage.add(level);
    const mover = new Group();
    const figureAt = (position) => Figure.ofShape(CAPSULE, position);
    while (figureAt(mover.position).gap(scene, 0.1) < 0.1) mover.position.y += 0.3;
    const body = stage.add(mover, { type: 'swept', shape: CAPSULE, response: 'stop', ...groups });
    const events = recordEvents(body);
    let [stride, bend, stops] = [new Vector3(), new Vector3(), 0];
    for (let step = 0, left = 0; step < 6000; step++) {
      if (left-- <= 0) {
        stride = random.direction().addScaledVector(mover.position, -0.1);
        stride.setLength(random.between(0.02, 0.2));
        bend = random.direction().multiplyScalar(random.pick([0, 1e-4, 2e-3]));
        left = 60;
      }
      const wanted = mover.position.add(stride.add(bend)).clone();
      stage.world.step(FRAME);
      const gap = figureAt(mover.position).gap(scene, 0.05);
      const openCount = events.reduce(
        (sum, { type }) => sum + (type === 'contactstart' ? 1 : -1),
        0,
      );
      expect(gap).toBeGreaterThan(-GRAZE);
      if (gap > RELEASE_GAP + 1e-6) expect(openCount).toBe(0);
      if (gap < 9e-4) expect(openCount).toBeGreaterThan(0);
      if (mover.position.distanceTo(wanted) < 1e-6) continue;
      expect(gap).toBeLessThan(STOP_GAP);
      [left, stops] = [0, stops + 1];
    }
    expect(stops).toBeGreaterThan(50);
  });

  test('rays find the rims of every part of a body that roams alone', async () => {
    const random = new Random(32);
    const stage = await createStage(place);
    const parts = [ball(0.3, [0, 0, 0]), ball(0.6, [2, 1, 0])];
    const mover = new Group().add(...parts);
    const body = stage.add(mover, { type: 'swept', shape: 'sphere', group: 2, mask: 1 });
    const rims = [0, 1, 2].flatMap((axis) => [-1, 1].map((side) => ({ axis, side })));
    let stride = new Vector3();
    for (let step = 0; step < 1500; step++) {
      if (step % 50 === 0) stride = random.direction().multiplyScalar(random.between(0.02, 0.3));
      if (random.chance(0.05)) mover.rotation.z += 0.03;
      if (random.chance(0.01)) mover.scale.multiplyScalar(1.05);
      if (random.chance(0.01)) body.teleport(mover.getWorldPosition(new Vector3()).addScalar(0.1));
      mover.position.add(stride);
      stage.world.step(FRAME);
      for (const part of parts) {
        const radius = part.geometry.parameters.radius * mover.scale.x;
        for (const { axis, side } of rims) {
          const rim = new Vector3().setComponent(axis, side * (radius - 0.002));
          const along = new Vector3().setComponent((axis + 1) % 3, 1);
          const origin = part.getWorldPosition(rim.clone()).add(rim).addScaledVector(along, -0.2);
          expect(stage.world.castRay(origin, along, { far: 0.2 })?.object).toBe(part);
        }
      }
    }
  });
});

/** A bar that goes along X by 0.1 m a step, and has had time to look ahead. */
async function cruise(prepare) {
  const stage = await createStage();
  const prepared = prepare?.(stage);
  const bar = box([0.2, 0.2, 2], [0, 0, 0]);
  const body = stage.add(bar, { type: 'swept', response: 'stop', group: 2, mask: 1 });
  const advance = (steps) => stage.run(steps * FRAME, { before: () => (bar.position.x += 0.1) });
  advance(3);
  return { stage, bar, body, advance, prepared };
}

const overhead = (stage) => stage.add(box([0.2, 1, 4], [2, 1, 0]));

describe('a body that has looked ahead', () => {
  test('is stopped by a wall that is added in its way', async () => {
    const { stage, bar, advance } = await cruise();
    stage.add(wall(1));
    advance(20);
    expect(bar.position.x).toBeCloseTo(0.9, 3);
  });

  test('is stopped by a static or a kinematic body that is put in its way', async () => {
    for (const type of ['static', 'kinematic']) {
      const { bar, advance, prepared } = await cruise((stage) =>
        stage.add(ball(0.5, [0, 9, 0]), { type, shape: 'sphere' }),
      );
      prepared.teleport(new Vector3(1.5, 0, 0));
      advance(20);
      expect(bar.position.x).toBeCloseTo(0.9, 3);
    }
  });

  test('passes under a beam, unless it has turned or grown since', async () => {
    const upright = new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), Math.PI / 2);
    const changes = [
      [3.3, () => {}],
      [1.8, ({ bar }) => bar.quaternion.copy(upright)],
      [1.8, ({ bar, body }) => body.teleport(bar.position, upright)],
      [1.8, ({ bar }) => bar.scale.setY(10)],
    ];
    for (const [end, change] of changes) {
      const cruising = await cruise(overhead);
      change(cruising);
      cruising.advance(30);
      expect(cruising.bar.position.x).toBeCloseTo(end, 3);
    }
  });

  test('still reports a trigger, and is found by queries', async () => {
    const { stage, body, advance } = await cruise();
    const events = recordEvents(body);
    stage.add(box([0.01, 4, 4], [1.05, 0, 0]), { trigger: true });
    advance(30);
    expect(typesOf(events)).toEqual(['triggerenter', 'triggerexit']);
    expect(stage.world.castRay(new Vector3(3.3, 5, 0), new Vector3(0, -1, 0)).body).toBe(body);
  });
});

test('a turn that was blocked is tried again once there is room for it', async () => {
  const stage = await createStage();
  const post = stage.add(box([0.1, 4, 0.1], [0.5, 0, 0.5]));
  const bar = box([0.2, 0.2, 2], [0, 0, 0]);
  stage.add(bar, { type: 'swept', response: 'stop' });
  const turn = { before: () => bar.rotation.set(0, 1.5, 0) };
  stage.run(3 * FRAME, turn);
  expect(bar.rotation.y).toBeLessThan(0.8);
  stage.world.remove(post);
  stage.run(FRAME, turn);
  expect(bar.rotation.y).toBeCloseTo(1.5, 9);
});

test('a place that was out of reach is tried again once the way is free', async () => {
  const stage = await createStage();
  const barrier = stage.add(wall(1));
  const mover = new Group();
  stage.add(mover, { type: 'swept', shape: CAPSULE });
  const pull = { before: () => mover.position.set(2, 0, 0) };
  stage.run(3 * FRAME, pull);
  expect(mover.position.x).toBeCloseTo(0.7, 3);
  stage.world.remove(barrier);
  stage.run(FRAME, pull);
  expect(mover.position.x).toBe(2);
});
