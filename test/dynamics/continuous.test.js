import { BoxGeometry, Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { expectBetween, expectNear } from '../support/assertions.js';
import { Random } from '../support/random.js';
import {
  box,
  chairParts,
  floor,
  group,
  merge,
  mesh,
  terrain,
  tiles,
  wall,
} from '../support/scenes.js';
import { createStage, PLACES, recordEvents, typesOf } from '../support/stage.js';
import { CLOCKS, cube, drop, play, slab, space, sphere, taper } from './support.js';

describe.each(PLACES)('$name', (place) => {
  test.each([10, 300, 100_000])('M1: a 1 cm ball at %i m/s stops at a sheet', async (speed) => {
    for (const [facing, slant] of [
      [1, 0],
      [-1, 0],
      [1, 5],
    ]) {
      const stage = await space(place);
      stage.add(wall(1, { facing, size: 1e5 }));
      const velocity = [speed, slant * speed, 0];
      const body = drop(stage, sphere(0.005), [0, 0, 0], { velocity, friction: 0 });
      const events = recordEvents(body);
      const frames = Math.ceil((0.995 * 60) / speed);
      stage.run(frames / 60);
      expectBetween(body.object.position.x, 0.994, 0.9951);
      expectNear(stage.local(events[0].point), [1, 0.995 * slant, 0], 0.002);
      expectNear(((frames - 1) / 60 + events[0].time) * speed, 0.995, 0.002);
    }
  });

  test.each([0.3, 1, 3])('M2: a rod spinning %f turns a step stops at a post', async (turns) => {
    const stage = await space(place);
    stage.add(box([0.02, 2, 0.02], [0, 0, -0.8]));
    const spin = [0, turns * 120 * Math.PI, 0];
    const rod = drop(stage, slab(2, 0.02, 0.02), [0, 0, 0], { spin });
    const events = recordEvents(rod);
    stage.world.step(1 / 60);
    expectNear(events[0].time * spin[1], Math.PI / 2 - 0.025, 0.005);
    expect(rod.angularVelocity.y).toBeLessThan(0.7 * spin[1]);
    expect(rod.velocity.x).toBeGreaterThan(0.1 * spin[1]);
  });

  test('M3: two small balls crossing at 1,000 m/s meet in mid-step', async () => {
    const stage = await space(place);
    const a = drop(stage, sphere(0.01), [-8, 0, 0], { velocity: [1000, 0, 0], restitution: 1 });
    drop(stage, sphere(0.01), [0, 0, -8], { velocity: [0, 0, 1000] });
    const events = recordEvents(stage.world, ['contactstart']);
    stage.world.step(1 / 60);
    expect(events).toHaveLength(1);
    expectNear(events[0].time, (8 - 0.02 * Math.SQRT1_2) / 1000, 1e-6);
    expectNear(a.velocity, [0, 0, 1000], 1);
  });

  test.each([0, 2])('M4: a paddle sweeps a row of balls that have lain for %i s', async (rest) => {
    const stage = await createStage(place);
    stage.add(floor());
    const paddle = wall(-1, { size: 4 });
    stage.add(paddle, { type: 'kinematic' });
    const balls = [0.5, 1.5, 2].map((x) => drop(stage, sphere(0.1), [x, 0.1, 0]));
    stage.run(rest);
    paddle.position.x = 4;
    stage.world.step(1 / 60);
    for (const { object } of balls) {
      expect(object.position.x).toBeGreaterThan(4.09);
      expect(object.position.y).toBeGreaterThan(0.09);
    }
  });

  test('a bat that turns a quarter in one step keeps a ball ahead of it', async () => {
    const stage = await space(place);
    const bat = group(box([3, 1, 0.02], [1.5, 0, 0]));
    stage.add(bat, { type: 'kinematic' });
    const { object } = drop(stage, sphere(0.05), [1, 0, -0.2]);
    bat.rotation.y = Math.PI / 2;
    stage.world.step(1 / 60);
    expect(object.position.x < -0.05 || object.position.length() > 3).toBe(true);
  });

  test.each([
    [[500, 0, 0], 0.5],
    [[300, 240, 320], 0],
    [[300, 240, 320], 0.5],
  ])('M5: a ball at %j m/s bounces in a box for 60 s', async (velocity, friction) => {
    const stage = await createStage(place);
    stage.add(mesh(new BoxGeometry(2, 2, 2)));
    const options = { velocity, restitution: 1, friction };
    const body = drop(stage, sphere(0.1), [0.1, 0.2, 0.3], options);
    for (let frame = 0; frame < 3600; frame++) {
      const { events } = stage.world.step(1 / 60);
      expect(typesOf(events)).toContain('contactstart');
      expect(Math.max(...body.object.position.toArray().map(Math.abs))).toBeLessThan(0.9021);
    }
    expectNear(body.velocity.length(), 500, 5);
  });

  describe.each([
    ['sheets', 0, 'mesh'],
    ['slabs', 0.2, 'mesh'],
    ['boxes', 0.2, 'box'],
    ['hulls', 0.2, 'convex'],
  ])('M9: over tiles that are %s', (_, thickness, shape) => {
    test.each([
      ['box', cube(0.5), 3],
      ['fast box', cube(0.5), 40],
      ['wide box', slab(2.5, 0.5, 2.5), 3],
      ['ball', sphere(0.25), 3],
      ['fast ball', sphere(0.25), 40],
    ])('a %s neither hops nor turns', async (_name, solid, speed) => {
      const stage = await createStage(place);
      const paving = tiles({ thickness });
      if (shape === 'convex') taper(paving.children[0]);
      stage.add(paving, { shape });
      const velocity = [0.8 * speed, 0, 0.6 * speed];
      const body = drop(stage, solid, [-7, 0.25, -7], { velocity, friction: 0 });
      const after = () => expectNear(body.object.position.y, 0.25, 2e-4);
      stage.run(16 / speed, { after });
      expectNear(body.velocity, velocity, 1e-3 * speed);
      expectNear(body.object.quaternion.angleTo(new Quaternion()), 0, 2e-3);
    });
  });
});

test.each([2, 6, 14, 30])(
  'a crate at %i m/s catches on no seam of rolling ground',
  async (speed) => {
    for (const heading of [0, 0.3, 0.8]) {
      const stage = await createStage();
      stage.add(
        terrain(100, 100, (x, z) => 0.007 * speed * (1 - Math.cos(x / 2) * Math.cos(z / 3))),
      );
      const quaternion = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), heading / 2);
      const velocity = [speed * Math.cos(heading), 0, speed * Math.sin(heading)];
      const crate = drop(stage, slab(2, 1, 1.5), [0, 0.55, 0], {
        velocity,
        quaternion,
        friction: 0,
      });
      const events = recordEvents(crate);
      stage.run(Math.min(40 / speed, 8));
      expect(Math.min(...events.map(({ normal }) => normal.y))).toBeGreaterThan(0.9);
      expect(crate.velocity.length()).toBeGreaterThan(0.85 * speed);
    }
  },
);

test('a crate that rises past a ledge is not held back by it', async () => {
  for (const start of [0, 0.05, 0.1, 0.15]) {
    const stage = await space();
    stage.add(group(box([1, 1, 1], [2, -0.5, 0]), box([9, 9, 1], [0, 0, -1])), { friction: 0 });
    const position = [start, 0.505 - (1 - start) / 4, 0];
    const crate = drop(stage, cube(1), position, { velocity: [12, 3, 0] });
    stage.run(0.3);
    expectNear(crate.velocity, [12, 3, 0], 1e-3);
  }
});

test('a bullet knocks a thin dynamic plate away, and stays behind it', async () => {
  const stage = await space();
  const plate = drop(stage, slab(0.004, 1, 1), [5, 0, 0], { mass: 0.09 });
  stage.run(1);
  expect(plate.isSleeping).toBe(true);
  const bullet = drop(stage, sphere(0.004), [0, 0, 0], { mass: 0.01, velocity: [900, 0, 0] });
  stage.run(0.1);
  expectNear(plate.velocity, [90, 0, 0], 0.5);
  expect(bullet.object.position.x).toBeLessThan(plate.object.position.x);
});

test('without `continuous`, a fast ball passes through a sheet', async () => {
  const stage = await space();
  stage.add(wall(1));
  const body = drop(stage, sphere(0.01), [0, 0, 0], { velocity: [600, 0, 0], continuous: false });
  stage.world.step(1 / 60);
  expectNear(body.object.position.x, 10, 1e-9);
});

test('a ball that misses an edge by a millimetre flies straight on', async () => {
  for (const speed of [2, 9, 14, 80]) {
    const stage = await space();
    stage.add(box([1, 1, 1], [2, -0.5, 0]));
    const body = drop(stage, sphere(0.5), [0, 0.502, 0], { velocity: [speed, 0, 0] });
    stage.run(4 / speed);
    expectNear(body.velocity, [speed, 0, 0], 1e-4);
  }
});

test.each([1.4, 100])('M8: a trigger crossed at %f m/s is entered and left once', async (speed) => {
  const stage = await space();
  stage.add(box([1, 1, 1], [2, 0, 0]), { trigger: true });
  const body = drop(stage, sphere(0.1), [0.9, 0, 0], { velocity: [speed, 0, 0] });
  const events = recordEvents(body);
  stage.run(5 / speed);
  expect(typesOf(events)).toEqual(['triggerenter', 'triggerexit']);
  expectNear(body.velocity, [speed, 0, 0], 0);
});

const SOLIDS = [
  sphere(0.1),
  cube(0.2),
  slab(0.6, 0.01, 0.3),
  { type: 'capsule', radius: 0.04, height: 0.4 },
  { type: 'torus', radius: 0.15, tube: 0.04 },
];

describe.each(CLOCKS)('with $name', (clock) => {
  test.each([0.2, 5, 200])('a press at %f m/s pushes nothing through the floor', async (speed) => {
    const stage = await createStage();
    stage.add(floor());
    const press = box([20, 1, 20], [0, 1.2, 0]);
    stage.add(press, { type: 'kinematic', shape: 'box' });
    const bodies = SOLIDS.map((shape, index) => drop(stage, shape, [index, 0.3, 0]));
    play(stage, clock, 1.5);
    play(stage, clock, 1.1 / speed + 0.3, (time) => {
      press.position.y = Math.max(1.2 - speed * time, 0.1);
      for (const { object } of bodies) expect(object.position.y).toBeGreaterThan(0);
    });
  });

  test('a 100 t block pushes nothing through the floor', async () => {
    const stage = await createStage();
    stage.add(floor());
    const bodies = SOLIDS.map((shape, index) => drop(stage, shape, [index, 0.3, 0], { mass: 1 }));
    drop(stage, slab(6, 1, 3), [2, 6, 0], { mass: 1e5 });
    play(stage, clock, 3, () => {
      for (const { object } of bodies) expect(object.position.y).toBeGreaterThan(0);
    });
  });

  test('bodies of every shape, thrown about a closed room, stay in it', async () => {
    const random = new Random(7);
    const stage = await createStage();
    stage.add(mesh(new BoxGeometry(4, 4, 4, 3, 3, 3)));
    const bodies = [...SOLIDS, ...SOLIDS].map((shape, index) =>
      drop(stage, shape, [(index % 4) - 1.5, Math.floor(index / 4) - 1.5, -1], {
        restitution: random.pick([0, 0, 0.7]),
      }),
    );
    for (const [x, shape] of [
      [-1, 'mesh'],
      [1, 'convex'],
    ]) {
      const chair = merge(...chairParts());
      chair.geometry.translate(0, -0.45, 0);
      chair.position.set(x, 0, 1);
      bodies.push(stage.add(chair, { type: 'dynamic', shape }));
    }
    const way = () => new Vector3(1, 0, 0).applyQuaternion(random.quaternion());
    for (let round = 0; round < 6; round++) {
      for (const body of bodies) {
        body.velocity.copy(way()).multiplyScalar(random.magnitude(1, 1000));
        body.angularVelocity.copy(way()).multiplyScalar(random.magnitude(1, 100));
      }
      play(stage, clock, 0.3, () => {
        const reach = bodies.map(({ object }) => Math.max(...[...object.position].map(Math.abs)));
        expect(Math.max(...reach), `${reach}`).toBeLessThan(2);
      });
    }
  });
});
