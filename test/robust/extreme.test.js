// Values at the edge of what is legal. None may trap, hang, give NaN or open a wall.
import { runInNewContext } from 'node:vm';
import { Group, Quaternion, TorusKnotGeometry, Vector3 } from 'three';
import { CharacterController, CollisionWorld, VehicleController } from 'three-collide';
import { describe, expect, test } from 'vitest';
import { expectNear } from '../support/assertions.js';
import { box, floor, mesh, ramp } from '../support/scenes.js';

const HUGE = 1e12;
const DIAGONAL = new Vector3(1, -0.7, 0.3);
const SHAPES = ['sphere', 'capsule', 'box', 'convex', 'mesh'];

const knot = () => mesh(new TorusKnotGeometry(0.3, 0.1, 16, 4));

/** A closed room 10 m wide with a knot in it. */
async function createRoom() {
  const world = await CollisionWorld.create();
  const obstacle = knot();
  obstacle.position.set(0.9, -0.1, 0);
  world.add(box([10, 10, 10]).add(obstacle));
  return world;
}

/** Vitest cannot interrupt a loop that never ends, but this can. */
function expectToStayInside(world, objects, before = () => {}, half = 5) {
  const errors = [];
  world.addEventListener('error', ({ error }) => errors.push(error));
  const frames = () => {
    for (let frame = 0; frame < 10; frame++) {
      before(frame);
      for (const { point, normal, speed, time } of world.step(1 / 60).events) {
        expect([...point, speed, time].every(Number.isFinite)).toBe(true);
        expectNear(normal.length(), 1, 1e-4);
      }
      for (const { position, quaternion } of objects) {
        expect(Math.max(...position.toArray().map(Math.abs))).toBeLessThan(half + 0.01);
        expectNear(quaternion.length(), 1, 1e-9);
      }
    }
  };
  runInNewContext('frames()', { frames }, { timeout: 100_000 });
  expect(errors).toEqual([]);
}

describe.each(SHAPES)('a %s stays in a room', (shape) => {
  describe.each([1e3, 1e6, HUGE])('at %d', (size) => {
    const vector = DIAGONAL.clone().multiplyScalar(size);

    test.each(['velocity', 'angularVelocity', 'gravity'])('of %s', async (name) => {
      const world = await createRoom();
      const body = world.add(knot(), { type: 'dynamic', shape, restitution: 0.5 });
      (name === 'gravity' ? world : body)[name].copy(vector);
      expectToStayInside(world, [body.object]);
      expect([...body.velocity, ...body.angularVelocity].every(Number.isFinite)).toBe(true);
    });

    test('metres a step, swept', async () => {
      const world = await createRoom();
      const { object } = world.add(knot(), { type: 'swept', shape });
      expectToStayInside(world, [object], (frame) =>
        object.position.copy(vector).multiplyScalar((-1) ** frame),
      );
    });

    test('radians a cast', async () => {
      const world = await createRoom();
      const body = world.add(knot(), { type: 'kinematic', shape });
      const [start, travel] = [new Vector3(0, 2, 0), new Vector3(0, 9, 0)];
      expectToStayInside(world, [], (frame) => {
        if (frame > 0) return;
        expect(world.castShape(body, start, travel, { rotation: vector }).distance).toBeLessThan(3);
      });
    });
  });

  test.each([1e-3, 1e-6, 1e-12, 1e-160])('when scaled by %d', async (scale) => {
    const world = await createRoom();
    const bodies = ['dynamic', 'swept'].map((type, z) => {
      const object = knot().translateZ(z);
      object.scale.setScalar(scale);
      return world.add(object, { type, shape });
    });
    const [dynamic, swept] = bodies;
    dynamic.velocity.copy(DIAGONAL).multiplyScalar(100);
    const push = () => scale > 1e-160 && swept.object.position.add(DIAGONAL);
    expectToStayInside(world, [dynamic.object, swept.object], push);
  });

  test.each([
    { mass: 5e-324 },
    { mass: HUGE },
    { friction: HUGE },
    { mass: HUGE, friction: HUGE, restitution: 1 },
  ])('with %j', async (options) => {
    const world = await createRoom();
    const bodies = [options, {}].map((own, i) =>
      world.add(knot().translateY(i - 4.4), { type: 'dynamic', shape, ...own }),
    );
    for (const body of bodies) body.velocity.set(1, -9, 0);
    expectToStayInside(world, [bodies[0].object, bodies[1].object]);
  });
});

test.each([5e-324, 1e-160, 1e-20, 1e-6, 1e6, 1e9, HUGE])(
  'solids of size %d leave a resting crate alone',
  async (size) => {
    const world = await CollisionWorld.create();
    world.add(floor());
    const crate = world.add(box([1, 1, 1], [0, 0.5, 0]), { type: 'dynamic', canSleep: false });
    const objects = [
      { type: 'sphere', radius: size },
      { type: 'capsule', radius: size, height: 1 },
      { type: 'box', width: size, height: size, depth: size },
      { type: 'box', width: 0, height: 1, depth: size },
    ].map((shape, i) => {
      const object = new Group().translateX(5 + 5 * i).translateY(0.01);
      // Each meets the floor alone.
      world.add(object, { type: 'dynamic', shape, group: 2, mask: 4 });
      return object;
    });
    world.add(floor(), { group: 4, mask: 2 });
    expectToStayInside(world, objects, undefined, 2 * HUGE);
    expectNear(crate.object.position, [0, 0.5, 0], 2e-3);
  },
);

test('a cast that spins for too long beside a mesh stops short of a wall, in bounded work', async () => {
  const world = await createRoom();
  const body = world.add(knot(), { type: 'kinematic' });
  // It turns about the line to the other knot, which it never reaches.
  const cast = (travel, angle) =>
    world.castShape(body, new Vector3(-0.15, 0, 0), travel, { rotation: new Vector3(angle, 0, 0) });
  expect(cast(new Vector3(), 20)).toBeNull();
  const hit = cast(new Vector3(0, 6, 0), 1e4);
  expect(hit.distance).toBeLessThan(4.7);
  const stopped = cast(new Vector3(), 1e4);
  expect(stopped.fraction).toBeLessThan(1);
  expectNear(stopped.normal.length(), 1, 1e-9);
  expect(stopped.depth).toBe(0);
});

describe('a character stays in a room', () => {
  const walk = (character) => character.desiredVelocity.copy(DIAGONAL).multiplyScalar(HUGE);
  test.each([
    ['walking', {}, walk],
    ['walking, when tiny', { radius: 0.005, height: 0.01 }, walk],
    ['walking up anything', { maxSlopeAngle: Math.PI / 2, stepHeight: 1.8 }, walk],
    ['walking up nothing', { maxSlopeAngle: 0, stepHeight: 0 }, walk],
    ['jumping', {}, (character) => character.jump(HUGE)],
    ['moving', {}, (character) => character.move(DIAGONAL.clone().multiplyScalar(HUGE))],
    ['under huge gravity', {}, ({ world }) => world.gravity.copy(DIAGONAL).multiplyScalar(HUGE)],
    ['under slight gravity', {}, ({ world }) => world.gravity.set(5e-324, 0, 0)],
    [
      'at the centre of gravity',
      {},
      ({ world, object }) => Object.assign(world, { gravityCenter: object.position.clone() }),
    ],
  ])('%s', async (_, options, act) => {
    const world = await createRoom();
    const character = new CharacterController(world, new Group().translateY(-5), options);
    expectToStayInside(world, [character.object], () => act(character));
  });
});

test('a free body ends where its spin takes it, however many turns that is', async () => {
  const world = await CollisionWorld.create({ gravity: new Vector3() });
  const body = world.add(box([1, 1, 1]), { type: 'dynamic' });
  body.angularVelocity.y = 60 * (2000 * Math.PI + 0.5);
  world.step(1 / 60);
  expectNear(body.object.rotation.y, 0.5, 1e-6);
});

test('a step too short to divide by gives finite velocities', async () => {
  const world = await createRoom();
  const bodies = ['kinematic', 'swept'].map((type) => world.add(knot().translateY(3), { type }));
  for (const body of bodies) body.object.position.x += 1;
  world.step(5e-324);
  expect(bodies.flatMap(({ velocity }) => [...velocity]).every(Number.isFinite)).toBe(true);
  expect(bodies[0].object.position.x).toBe(1);
});

test('a character that may climb any slope is stopped by a wall', async () => {
  const world = await CollisionWorld.create();
  world.add(ramp(Math.PI / 3, { run: 0.5 }).add(box([1, 9, 9], [3.5, 0, 0])));
  const character = new CharacterController(world, new Group(), { maxSlopeAngle: Math.PI / 2 });
  character.desiredVelocity.x = 30;
  expectToStayInside(world, [character.object]);
  expectNear(character.object.position, [2.7, 0.5 * Math.sqrt(3), 0], 5e-3);
});

test('a character like a needle starts to turn over, in bounded time', async () => {
  const world = await CollisionWorld.create();
  const character = new CharacterController(world, new Group(), { radius: 0.005, height: 2e4 });
  expectToStayInside(world, [character.object], () => world.gravity.set(0, 9.81, 0), 3e4);
  expect(character.object.quaternion.angleTo(new Quaternion())).toBeGreaterThan(1e-4);
});

describe.each(['follow', 'suspension'])('a vehicle in %s mode stays in a room', (mode) => {
  test.each([
    [{ maxSpeed: HUGE, acceleration: HUGE }, -9.81],
    [{ maxSpeed: HUGE, acceleration: HUGE, clearance: 0, maxSteeringAngle: 1.5 }, -9.81],
    [{ maxSpeed: 5e-324, acceleration: 5e-324, mass: 5e-324 }, -9.81],
    [{ mass: HUGE }, -HUGE],
    [{}, 0],
  ])('with %j and gravity %d', async (options, gravity) => {
    const world = await createRoom();
    world.gravity.y = gravity;
    const wheels = [0, 1, 2, 3].map((i) => box([0.2, 0.6, 0.6], [(i % 2) - 0.5, 0.3, (i & 2) - 1]));
    const chassis = new Group().add(box([1, 0.5, 3], [0, 0.7, 0]), ...wheels).translateY(-5);
    const vehicle = new VehicleController(world, chassis, { mode, wheels, ...options });
    Object.assign(vehicle, { throttle: 1, steering: 0.7 });
    expectToStayInside(world, [chassis], undefined, 5.5);
    expect([vehicle.speed, ...wheels[0].quaternion].every(Number.isFinite)).toBe(true);
  });
});

test('at the greatest coordinates, things are right to a millimetre', async () => {
  const world = await CollisionWorld.create();
  const far = new Vector3(1, -1, 1).multiplyScalar(HUGE - 100);
  const place = (object, x, y) => {
    object.position.set(x, y, 0).add(far);
    return object;
  };
  world.add(place(floor(), 0, 0));
  const character = new CharacterController(world, place(new Group(), -3, 0.1));
  const dynamic = world.add(place(box([1, 1, 1]), 0, 0.6), { type: 'dynamic' });
  const swept = world.add(place(box([1, 1, 1]), 3, 0.6), { type: 'swept', shape: 'box' });
  for (let i = 0; i < 6; i++) {
    const fall = () => swept.object.translateY(-1);
    expectToStayInside(world, [character.object, dynamic.object, swept.object], fall, HUGE);
  }
  expectNear(character.object.position.y - far.y, 0, 5e-3);
  expectNear(dynamic.object.position.y - far.y, 0.5, 2e-3);
  expectNear(swept.object.position.y - far.y, 0.5, 1e-3);
  const hit = world.castRay(new Vector3(far.x + 9, HUGE, far.z), new Vector3(0, -1, 0));
  expectNear(hit.point.y, far.y, 1e-3);
});
