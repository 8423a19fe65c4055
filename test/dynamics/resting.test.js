import { BoxGeometry, CylinderGeometry, Matrix4, Quaternion, SphereGeometry, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { expectBetween, expectNear } from '../support/assertions.js';
import { Random } from '../support/random.js';
import { box, floor, group, merge, mesh, tableParts, terrain } from '../support/scenes.js';
import { createStage, FAR, ORIGIN, recordEvents } from '../support/stage.js';
import { CLOCKS, cube, drop, instancesAt, play, sphere, taper } from './support.js';

const tower = (count, size = 1) =>
  Array.from({ length: count }, (_, level) => [0, (level + 0.5) * size, 0]);

/** 210 cubes in 20 rows. */
const PYRAMID = Array.from({ length: 20 }, (_, row) =>
  Array.from({ length: 20 - row }, (_unused, at) => [1.02 * (at + row / 2), row + 0.5, 0]),
).flat();

async function build(positions, { place, size = 1, ...options } = {}) {
  const stage = await createStage(place);
  const ground = stage.add(floor());
  return { stage, ground, bodies: positions.map((at) => drop(stage, cube(size), at, options)) };
}

function expectStanding(bodies, positions, tolerance) {
  for (const [index, { object }] of bodies.entries()) {
    expectNear(object.position, positions[index], tolerance, `body ${index}`);
  }
}

const areAsleep = (bodies) => bodies.every((body) => body.isSleeping);

describe.each(CLOCKS)('with $name', (clock) => {
  test.each([
    ['stack of 20', tower(20), ORIGIN, 1],
    ['stack of 20 far out', tower(20), FAR, 1],
    ['stack of 20 half-metre boxes', tower(20, 0.5), ORIGIN, 0.5],
    ['stack of 20 small boxes', tower(20, 0.2), ORIGIN, 0.2],
    ['pyramid', PYRAMID, ORIGIN, 1],
  ])('a %s stands for 60 s, and sleeps', async (_, positions, place, size) => {
    const { stage, bodies } = await build(positions, { place, size });
    const ends = recordEvents(stage.world, ['contactend']);
    play(stage, clock, 10);
    expect(areAsleep(bodies)).toBe(true);
    play(stage, clock, 50);
    expectStanding(bodies, positions, 0.03);
    expect(stage.world.step(1 / 60).moved).toEqual([]);
    if (positions !== PYRAMID) expect(ends).toEqual([]);
  });

  test('an untidy stack of 20 that may not sleep stands for 60 s', async () => {
    const random = new Random(3);
    const positions = tower(20).map(([, y]) => [
      random.between(-0.03, 0.03),
      y,
      random.between(-0.03, 0.03),
    ]);
    const { stage, bodies } = await build(positions, { canSleep: false });
    play(stage, clock, 60);
    expectStanding(bodies, positions, 0.06);
    expect(bodies.some((body) => body.isSleeping)).toBe(false);
  });

  test('a torus dropped on a peg hangs on it', async () => {
    const stage = await createStage();
    stage.add(mesh(new CylinderGeometry(0.03, 0.03, 2, 24).rotateX(Math.PI / 2), [0, 2, 0]));
    const ring = drop(stage, { type: 'torus', radius: 0.3, tube: 0.04 }, [0.02, 2.1, 0]);
    play(stage, clock, 10);
    expectNear(ring.object.position.y, 2 - 0.23, 0.003);
  });

  test('a dynamic concave bowl holds a ball', async () => {
    const stage = await createStage();
    stage.add(floor());
    const shell = new SphereGeometry(1, 24, 8, 0, 2 * Math.PI, Math.PI / 2, Math.PI / 2);
    const bowl = merge(mesh(shell, [0, 1.05, 0]), box([1, 0.05, 1], [0, 0.025, 0]));
    stage.add(bowl, { type: 'dynamic', shape: 'mesh', mass: 50 });
    const { object } = drop(stage, sphere(0.15), [0.3, 2, 0.1], { mass: 2 });
    play(stage, clock, 8);
    expectNear(bowl.position, [0, 0, 0], 0.02);
    expectBetween(object.position.y, 0.19, 0.3);
  });

  test('a crate rides a lift and a turntable', async () => {
    const stage = await createStage();
    const disc = box([8, 0.2, 8], [0, -0.1, 0]);
    stage.add(disc, { type: 'kinematic' });
    const crate = drop(stage, cube(0.5), [2, 0.25, 0], { velocity: [0, 0, -1], spin: [0, 0.5, 0] });
    const next = clock.start();
    for (let time = 0; time < 20; ) {
      const delta = next();
      time += delta;
      disc.rotation.y = time / 2;
      disc.position.y = 0.9 - Math.cos(time);
      stage.world.step(delta);
    }
    expectNear(disc.worldToLocal(crate.object.position.clone()), [2, 0.35, 0], 0.01);
  });
});

describe.each([
  ['a mesh', () => floor(20, 8), 'mesh'],
  ['a terrain', () => terrain(20, 40, () => 0), 'terrain'],
  ['a box', () => box([20, 1, 20], [0, -0.5, 0]), 'box'],
  ['a hull', () => taper(box([20, 1, 20], [0, -0.5, 0])), 'convex'],
])('on %s', (_, createGround, groundShape) => {
  const drum = () => mesh(new CylinderGeometry(0.4, 0.4, 0.3, 48).translate(0, 0.15, 0));
  test.each([
    ['a table of boxes', () => group(...tableParts(1.2, 0.7, 0.8)), 'box'],
    ['a table of hulls', () => group(...tableParts(1.2, 0.7, 0.8).map(taper)), 'convex'],
    ['a concave table', () => merge(...tableParts(1.2, 0.7, 0.8)), 'mesh'],
    ['a drum', drum, 'convex'],
    ['a hollow drum', drum, 'mesh'],
    ['a card', () => floor(0.5), 'convex'],
  ])('%s comes to rest, whether put or dropped', async (_name, create, shape) => {
    for (const height of [0, 0.5]) {
      const stage = await createStage();
      stage.add(createGround(), { shape: groundShape });
      const object = create();
      object.position.set(0.1, height, 0.2);
      object.rotation.set(0.1 * height, 0.4, 0);
      const body = stage.add(object, { type: 'dynamic', shape });
      stage.run(3);
      expectBetween(object.position.y, -2e-4, 1.1e-3);
      expectNear(new Vector3(0, 1, 0).applyQuaternion(object.quaternion), [0, 1, 0], 1e-3);
      expect(body.isSleeping).toBe(true);
    }
  });

  test('a capsule and a torus lie down', async () => {
    const stage = await createStage();
    stage.add(createGround(), { shape: groundShape });
    const quaternion = new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), 1.2);
    const bodies = [
      drop(stage, { type: 'capsule', radius: 0.1, height: 0.6 }, [0, 1, 0], { quaternion }),
      drop(stage, { type: 'torus', radius: 0.4, tube: 0.1 }, [3, 1, 0], { quaternion }),
    ];
    stage.run(5);
    for (const { object } of bodies) expectNear(object.position.y, 0.1, 3e-4);
    expect(bodies[1].isSleeping).toBe(true);
  });
});

describe('a sleeping stack wakes', () => {
  async function asleep() {
    const scene = await build(tower(6));
    scene.stage.run(3);
    expect(areAsleep(scene.bodies)).toBe(true);
    return { ...scene, top: scene.bodies[5].object.position };
  }

  test.each([
    ['its ground is removed', ({ stage, ground }) => stage.world.remove(ground)],
    ['its ground is teleported', ({ ground }) => ground.teleport(new Vector3(0, -3, 0))],
    ['its foot is removed', ({ stage, bodies }) => stage.world.remove(bodies[0])],
    ['its foot is teleported', ({ bodies }) => bodies[0].teleport(new Vector3(5, 0.5, 0))],
    ['its foot is knocked out', ({ bodies }) => bodies[0].velocity.set(80, 0, 0)],
    ['it is shot', ({ stage }) => drop(stage, sphere(0.3), [-9, 5.5, 0], { velocity: [90, 0, 0] })],
    ['gravity turns', ({ stage }) => stage.world.gravity.set(5, -9, 0)],
  ])('when %s', async (_, disturb) => {
    const scene = await asleep();
    disturb(scene);
    scene.stage.run(2);
    expect(scene.top.y).toBeLessThan(4.6);
  });

  test('when its kinematic ground sinks, but not when something passes by', async () => {
    const stage = await createStage();
    const [lift, passer] = [box([3, 1, 3], [0, -0.5, 0]), box([1, 1, 1], [1.1, 1, -5])];
    for (const object of [lift, passer]) stage.add(object, { type: 'kinematic' });
    const bodies = tower(3).map((at) => drop(stage, cube(1), at));
    stage.run(2);
    stage.run(2, {
      before: (time) => passer.position.setZ(5 * time - 5),
      after: () => expect(areAsleep(bodies)).toBe(true),
    });
    stage.run(10, { before: (time) => lift.position.setY(-0.5 - 0.003 * time) });
    expectNear(bodies[2].object.position.y, 2.47, 0.002);
  });
});

test('one restless body keeps only its neighbours awake', async () => {
  const { stage, bodies } = await build(PYRAMID);
  drop(stage, cube(1), [9.69, 20.5, 0], { canSleep: false });
  stage.run(6);
  expect(bodies.at(-1).isSleeping).toBe(false);
  expect(stage.world.step(1 / 60).moved.length).toBeLessThan(12);
  expectStanding(bodies, PYRAMID, 0.03);
});

test('5,000 instances settle and sleep', { timeout: 180_000 }, async () => {
  const random = new Random(11);
  const stage = await createStage();
  stage.add(floor(200));
  const positions = Array.from({ length: 5000 }, (_, i) =>
    [(i % 25) - 12, 1 + Math.floor(i / 625), (Math.floor(i / 25) % 25) - 12].map(
      (place) => 0.8 * place + random.between(-0.14, 0.14),
    ),
  );
  const heap = instancesAt(new BoxGeometry(0.5, 0.5, 0.5), positions);
  const body = stage.add(heap, { type: 'dynamic', shape: 'box' });
  let frame = 0;
  for (; frame < 1200 && !body.isSleeping; frame++) stage.world.step(1 / 60);
  expect(stage.world.step(1 / 60).moved).toHaveLength(0);
  const matrix = new Matrix4();
  const heights = positions.map((_, index) => {
    heap.getMatrixAt(index, matrix);
    return matrix.elements[13];
  });
  expect(Math.min(...heights)).toBeGreaterThan(0.247);
  expect(Math.max(...heights)).toBeLessThan(4);
});
