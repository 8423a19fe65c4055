import {
  BufferAttribute,
  Euler,
  GLBufferAttribute,
  Group,
  InstancedMesh,
  Matrix4,
  Quaternion,
  Vector3,
} from 'three';
import { Body, CollisionWorld, Hit } from 'three-collide';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { exhaust } from '../support/memory.js';
import { box, floor, group, wall } from '../support/scenes.js';

const UP = new Vector3(0, 1, 0);
const DOWN = new Vector3(0, -1, 0);
const NAN = new Vector3(0, Number.NaN, 0);
const SPHERE = { type: 'sphere', radius: 0.1 };

function crate(edit = () => {}) {
  const object = Object.assign(box([1, 1, 1]), { name: 'crate' });
  edit(object);
  return object;
}

async function createGround() {
  const world = await CollisionWorld.create();
  return { world, ground: world.add(floor()) };
}

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

describe('add refuses', () => {
  test.each([
    [{ typ: 'static' }, TypeError, /crate.*'typ'/],
    [{ type: 'floating' }, RangeError, /crate.*type.*'floating'/],
    [{ shape: 'cone' }, RangeError, /crate.*shape.*'cone'/],
    [{ shape: { type: 'cone' } }, RangeError, /shape\.type/],
    [{ shape: { type: 'sphere' } }, TypeError, /shape\.radius/],
    [{ shape: { type: 'sphere', radius: -1 } }, RangeError, /shape\.radius/],
    [{ shape: { type: 'capsule', radius: 1, height: Number.NaN } }, RangeError, /shape\.height/],
    [{ shape: null }, TypeError, /shape/],
    [{ shape: 'terrain' }, RangeError, /crate.*grid/],
    [{ response: 'bounce' }, RangeError, /response/],
    [{ trigger: 1 }, TypeError, /trigger/],
    [{ group: 1.5 }, RangeError, /group/],
    [{ mask: '1' }, TypeError, /mask/],
    [{ filter: true }, TypeError, /filter/],
    [{ mass: 0 }, RangeError, /mass/],
    [{ friction: -1 }, RangeError, /friction/],
    [{ restitution: 2 }, RangeError, /restitution/],
    ['static', TypeError, /options/],
  ])('the options %j', async (options, type, message) => {
    const { world } = await createGround();
    const before = world.stats;
    expect(() => world.add(crate(), options)).toThrow(type);
    expect(() => world.add(crate(), options)).toThrow(message);
    expect(world.stats).toEqual(before);
  });

  const detach = ({ geometry }) => {
    const { buffer } = geometry.attributes.position.array;
    structuredClone(buffer, { transfer: [buffer] });
  };
  test.each([
    ['an index past the vertices', ({ geometry }) => geometry.index.setX(5, 24), /crate.*index/],
    ['a NaN position', ({ position }) => position.copy(NAN), /crate.*finite/],
    ['an infinite scale', ({ scale }) => scale.setX(Infinity), /crate.*finite/],
    ['a position past the limit', ({ position }) => position.setX(1e13), /crate.*1e\+12/],
    ['a detached buffer', detach, /crate.*detached/],
    [
      'vertices that are only on the GPU',
      ({ geometry }) => geometry.setAttribute('position', new GLBufferAttribute({}, 0, 3, 4, 24)),
      /crate.*GPU/,
    ],
  ])('%s, and takes nothing from the body above', async (_, edit, message) => {
    const { world } = await createGround();
    const good = box([2, 2, 2], [5, 1, 0]);
    const parts = group(good);
    const level = world.add(group(parts));
    parts.add(crate(edit));
    const before = world.stats;
    expect(() => world.add(parts, { type: 'kinematic' })).toThrow(message);
    good.position.x = 9;
    expect(() => level.refresh()).toThrow(message);
    expect(world.stats).toEqual(before);
    expect(world.castRay(new Vector3(5, 9, 0), DOWN).body).toBe(level);
  });

  test('a NaN instance, by its number', async () => {
    const { world } = await createGround();
    const instances = new InstancedMesh(crate().geometry, undefined, 5);
    instances.setMatrixAt(3, new Matrix4().makeTranslation(NAN));
    expect(() => world.add(instances)).toThrow(/instance 3/);
  });

  test('a geometry over the limit, at once', async () => {
    const { world } = await createGround();
    const huge = crate(({ geometry }) =>
      geometry.setIndex(new BufferAttribute(new Uint8Array(99e6), 1)),
    );
    expect(() => world.add(huge)).toThrow(/crate.*33000000 triangles/);
  });

  test('what is no object, and an object that it has', async () => {
    const { world, ground } = await createGround();
    expect(() => world.add({ scene: new Group() })).toThrow(TypeError);
    expect(() => world.add(ground.object)).toThrow(/already/);
  });
});

test('running out of memory leaves the world whole', async () => {
  const { world } = await createGround();
  const before = world.stats;
  const { blocks, release } = exhaust(world, 2 ** 16);
  const hills = Object.assign(floor(10, 200), { name: 'hills' });
  hills.position.y = 0.5;
  expect(() => world.add(hills)).toThrow(/hills.*out of memory/);
  expect(world.castRay(UP, DOWN).distance).toBe(1);

  // Room only above 2 GiB, where addresses are negative as integers.
  const high = blocks.filter((address) => address < 0);
  expect(high.length).toBeGreaterThan(0);
  for (const address of high) release(address);
  await world.addAsync(hills);
  expect(world.castRay(UP, DOWN).object).toBe(hills);
  world.remove(hills);
  world.add(hills);
  expect(world.castRay(UP, DOWN).object).toBe(hills);
  world.remove(hills);
  for (const address of blocks.filter((at) => at > 0)) release(address);
  expect(world.stats).toEqual(before);
  world.dispose();
});

test.each([
  [(world) => world.castRay([0, 1, 0], DOWN), TypeError, /origin.*Vector3/],
  [(world) => world.castRay(NAN, DOWN), RangeError, /origin.*NaN/],
  [(world) => world.castRay(UP, new Vector3()), RangeError, /direction.*zero/],
  [(world) => world.castRay(UP, DOWN, { far: -1 }), RangeError, /far/],
  [(world) => world.castRay(UP, DOWN, { near: 1 }), TypeError, /'near'/],
  [(world) => world.castRay(UP, DOWN, { mask: 2 ** 32 }), RangeError, /mask/],
  [(world) => world.castRay(UP, DOWN, { exclude: [7] }), TypeError, /exclude/],
  [(world) => world.castRay(UP, DOWN, {}, {}), TypeError, /target/],
  [(world) => world.castRay(UP, DOWN, new Hit()), TypeError, /unknown option/],
  [(world) => world.castSegment(UP), TypeError, /to/],
  [(world) => world.castRays([0, 1, 0, 0, -1, 0], new Float64Array(1)), TypeError, /rays/],
  [(world) => world.castRays(new Float32Array(7), new Float32Array(2)), RangeError, /lengths/],
  [(world) => world.castRays(new Float32Array(6), new Float32Array(1)), RangeError, /ray 0/],
  [(world) => world.castShape('sphere', UP, DOWN), TypeError, /shape/],
  [(world) => world.castShape(crate(), UP, DOWN), TypeError, /shape.*crate/],
  [(world) => world.castShape(SPHERE, UP, NAN), RangeError, /displacement/],
  [(world) => world.castShape(SPHERE, UP, DOWN, { rotation: new Euler() }), TypeError, /rotation/],
  [(world) => world.overlap(SPHERE, UP, { quaternion: UP }), TypeError, /quaternion/],
  [(world) => world.closestPoint(UP.clone().setX(1e13)), RangeError, /point/],
  [(world, body) => world.intersects(body, body.object), TypeError, /bodyB/],
  [(world, body) => world.intersects(body, body, { tolerance: -1 }), RangeError, /tolerance/],
  [(world, body) => world.distance(body, body, 1), TypeError, /target/],
  [(world) => world.step(), TypeError, /delta/],
  [(world) => world.step(Infinity), RangeError, /delta/],
  [(world) => world.remove(crate()), RangeError, /crate.*not in/],
  [(world) => world.remove(null), TypeError, /remove/],
  [(world) => world.shiftOrigin(NAN), RangeError, /offset/],
  [(_, body) => body.teleport(NAN), RangeError, /position/],
  [(_, body) => body.teleport(UP, new Quaternion(0, 0, 0, 0)), RangeError, /quaternion/],
  [(_, body) => body.applyImpulse(UP), TypeError, /dynamic/],
  [() => new CollisionWorld(), TypeError, /create/],
  [() => new Body(), TypeError, /add/],
])('%s throws, and the world goes on working', async (call, type, message) => {
  const { world, ground } = await createGround();
  expect(() => call(world, ground)).toThrow(type);
  expect(() => call(world, ground)).toThrow(message);
  world.step(0.01);
  expect(world.castRay(UP, DOWN).distance).toBe(1);
});

test('a direction of any finite length will do', async () => {
  const { world } = await createGround();
  for (const length of [5e-324, 1e-170, 1e170, Number.MAX_VALUE]) {
    expect(world.castRay(UP, new Vector3(0, -length, 0)).distance).toBe(1);
  }
});

test("another world's body, and a removed one, are refused", async () => {
  const { world, ground } = await createGround();
  const foreign = (await createGround()).ground;
  const removed = world.add(crate());
  world.remove(removed);
  for (const [body, message] of [
    [foreign, /another world/],
    [removed, /crate.*removed/],
  ]) {
    expect(() => world.remove(body)).toThrow(message);
    expect(() => world.distance(ground, body)).toThrow(message);
    expect(() => world.castShape(body, UP, DOWN)).toThrow(message);
  }
  expect(() => removed.refresh()).toThrow(/removed/);
  expect(() => removed.teleport(UP)).toThrow(/removed/);
  expect([removed.type, removed.velocity.x, removed.isSleeping]).toEqual(['static', 0, false]);
});

test('an object that turns non-finite is reported once, and the others carry on', async () => {
  const world = await CollisionWorld.create();
  const [broken, ball] = [crate(), new Group()];
  broken.position.z = 5;
  world.add(wall(2));
  world.add(broken, { type: 'swept' });
  world.add(ball, { type: 'swept', shape: SPHERE });
  const errors = [];
  world.addEventListener('error', ({ object, error }) => errors.push([object, error.message]));
  broken.position.x = Number.NaN;
  ball.position.x = 9;
  for (let frame = 0; frame < 3; frame++) world.step(0.01);
  expect(errors).toEqual([[broken, expect.stringContaining('crate')]]);
  expect(ball.position.x).toBeCloseTo(1.9, 3);
  broken.position.x = 9;
  world.step(0.01);
  expect(broken.position.x).toBeCloseTo(1.5, 3);
});

test('a fault that nobody listens for is logged', async () => {
  const log = vi.spyOn(console, 'error').mockImplementation(() => {});
  const world = await CollisionWorld.create();
  world.add(crate(), { type: 'kinematic' }).object.scale.y = Infinity;
  world.step(0.01);
  expect(String(log.mock.calls)).toMatch(/crate/);
});

test('gravity is checked when it is given and when it is used', async () => {
  await expect(CollisionWorld.create({ gravity: NAN })).rejects.toThrow(/gravity/);
  const { world } = await createGround();
  world.gravity.y = Number.NaN;
  expect(() => world.step(0.01)).toThrow(/gravity/);
});

test.each([
  [undefined, /needs WebAssembly,/],
  [{ validate: () => false }, /SIMD/],
  [{ validate: () => true, compile: () => Promise.reject(new Error('no')) }, /wasm-unsafe-eval/],
])('a runtime that cannot run the module gets a clear error', async (runtime, message) => {
  vi.resetModules();
  const { loadModule } = await import('../../js/engine/module.js');
  vi.stubGlobal('WebAssembly', runtime);
  await expect(loadModule()).rejects.toThrow(message);
  vi.unstubAllGlobals();
  expect(await loadModule()).toBeInstanceOf(WebAssembly.Module);
});

test('a browser that compiles only small modules at once gets the module too', async () => {
  vi.resetModules();
  const { loadModule } = await import('../../js/engine/module.js');
  const { Module, Instance, compile } = WebAssembly;
  function compileIfSmall(bytes) {
    if (bytes.length > 4096) throw new RangeError('Use WebAssembly.compile.');
    return new Module(bytes);
  }
  vi.stubGlobal('WebAssembly', { Module: compileIfSmall, Instance, compile });
  const module = await loadModule().finally(() => vi.unstubAllGlobals());
  expect(Module.exports(module).map(({ name }) => name)).toContain('allocate');
});
