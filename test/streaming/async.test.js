import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  BufferGeometry,
  Float32BufferAttribute,
  InstancedMesh,
  Matrix4,
  SphereGeometry,
  TorusGeometry,
  Vector3,
} from 'three';
import { CollisionWorld } from 'three-collide';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { expectNear } from '../support/assertions.js';
import { engineOf } from '../support/memory.js';
import { Random } from '../support/random.js';
import { beams, box, group, mesh, terrain } from '../support/scenes.js';
import { runScript } from '../support/script.js';

const DOWN = new Vector3(0, -1, 0);
const hills = (segments = 80) => terrain(20, segments, (x, z) => Math.sin(x) * Math.cos(z));
const at = (world, x) => world.castRay(new Vector3(x, 30, 0.1), DOWN);

function cutHills() {
  const object = hills();
  object.material = [object.material];
  object.geometry.addGroup(3000, 9000);
  object.geometry.addGroup(15_000, 18_000);
  object.geometry.attributes.position.setX(3500, Number.NaN);
  return object;
}

function farHills() {
  const object = hills();
  object.geometry = object.geometry.toNonIndexed().translate(5000, 0, 0);
  return object.translateX(-5000);
}

function flatHills() {
  const object = hills();
  object.scale.y = 0;
  return object;
}

function stackOfCopies() {
  const corners = Array.from({ length: 1600 }, () => [-9, 0, -9, 9, 1, -9, 0, 2, 9]).flat();
  return mesh(
    new BufferGeometry().setAttribute('position', new Float32BufferAttribute(corners, 3)),
  );
}

class ForbiddenWorker {
  constructor() {
    throw new Error('Workers are forbidden here.');
  }
}

/** As under a Content Security Policy, which refuses the script after the constructor returns. */
class FailingWorker {
  constructor() {
    setTimeout(() => this.onerror(new Event('error')), 5);
  }
  postMessage() {}
  terminate() {}
}

afterEach(() => vi.unstubAllGlobals());

describe.each([
  ['in a worker', undefined],
  ['where a worker is forbidden', ForbiddenWorker],
  ['where the worker fails', FailingWorker],
])('%s', (_, Worker) => {
  async function createWorld() {
    vi.stubGlobal('Worker', Worker);
    return CollisionWorld.create();
  }

  test.each([
    ['hills', hills, 'mesh'],
    ['groups with a gap and a NaN', cutHills, 'mesh'],
    ['vertices far from their origin', farHills, 'mesh'],
    ['a flattened mesh', flatHills, 'mesh'],
    ['diagonal beams', () => beams(new Random(1), { count: 300, thickness: 0.3 }), 'mesh'],
    ['copies of one triangle', stackOfCopies, 'mesh'],
    ['terrain', hills, 'terrain'],
    ['a hull', () => mesh(new SphereGeometry(6, 40, 30)), 'convex'],
    ['a torus', () => mesh(new TorusGeometry(6, 2, 16, 48)), 'torus'],
  ])('addAsync gives what add gives: %s', async (_name, create, shape) => {
    const [world, expected] = [await createWorld(), await createWorld()];
    const object = create();
    const fit = vi.fn(engineOf(world).exports.shape_fit);
    engineOf(world).exports = { ...engineOf(world).exports, shape_fit: fit };
    expected.add(object, { shape });
    const body = await world.addAsync(object, { shape });
    const isInOneGo = Worker && (shape !== 'mesh' || create === flatHills);
    expect(fit).toHaveBeenCalledTimes(isInOneGo ? 1 : 0);
    expect({ ...world.stats, bytesInUse: 0 }).toEqual({ ...expected.stats, bytesInUse: 0 });
    const random = new Random(2);
    let hitCount = 0;
    for (let i = 0; i < 300; i++) {
      const from = random.direction().multiplyScalar(25);
      const move = random.vector(-6, 6).sub(from).multiplyScalar(2);
      const [found, wanted] = [world, expected].map((each) => [
        each.castRay(from, move),
        each.castShape({ type: 'sphere', radius: 0.2 }, from, move),
      ]);
      expect(found[0]?.faceIndex).toBe(wanted[0]?.faceIndex);
      expectNear(
        found.map((hit) => hit?.distance ?? -1),
        wanted.map((hit) => hit?.distance ?? -1),
        1e-4,
      );
      hitCount += found[0]?.body === body;
    }
    expect(hitCount).toBeGreaterThan(30);
    world.dispose();
  });

  test('removing the object at any moment rejects the promise and frees everything', async () => {
    const world = await createWorld();
    const object = group(box([1, 1, 1]), hills(150));
    world.remove(await world.addAsync(object));
    const before = world.stats;
    for (let turns = 0, isDone = false; !isDone; turns = 2 * turns + 1) {
      const outcome = world.addAsync(object).then(
        () => 'added',
        (error) => error.name,
      );
      for (let turn = 0; turn < turns; turn++) await nextTurn();
      isDone = world.stats.bodies === 1;
      world.remove(object);
      expect(await outcome).toBe(isDone ? 'added' : 'AbortError');
      expect(world.stats).toEqual(before);
    }
    world.dispose();
  });

  test('disposing of the world rejects the promise', async () => {
    const world = await createWorld();
    const promise = world.addAsync(hills(300));
    await nextTurn();
    world.dispose();
    await expect(promise).rejects.toMatchObject({ name: 'AbortError' });
  });

  test('a bad index rejects the promise and leaves the world as it was', async () => {
    const world = await createWorld();
    const object = Object.assign(hills(), { name: 'hills' });
    object.geometry.index.setX(9000, 60_000);
    const before = world.stats;
    await expect(world.addAsync(object)).rejects.toThrow(/hills.*index/);
    expect(world.stats).toEqual(before);
    object.geometry.index.setX(9000, 0);
    expect((await world.addAsync(object)).object).toBe(object);
    world.dispose();
  });
});

test('what changes while it builds is taken as it stands at the end', async () => {
  const world = await CollisionWorld.create();
  const [coin, door, ground] = [box([1, 1, 1], [30, 0, 0]), box([1, 1, 1], [40, 0, 0]), hills()];
  const level = group(ground, coin, door);
  const promise = world.addAsync(level);
  expect(() => world.add(level)).toThrow(/already/);
  await nextTurn();
  expect(at(world, 0)).toBeNull();
  world.remove(coin);
  const doorBody = world.add(door, { type: 'kinematic' });
  ground.geometry.translate(0, 5, 0);
  level.position.y = 2;
  const body = await promise;
  expect([at(world, 0).body, at(world, 30), at(world, 40).body]).toEqual([body, null, doorBody]);
  expectNear(at(world, 0).point.y, 7, 1e-5);
  world.dispose();
});

test('calls that run side by side store a shared geometry once', async () => {
  const world = await CollisionWorld.create();
  const ground = hills();
  const instances = new InstancedMesh(ground.geometry, undefined, 2);
  instances.setMatrixAt(1, new Matrix4().makeTranslation(50, 0, 0));
  await Promise.all([ground, ground.clone(), instances].map((object) => world.addAsync(object)));
  expect(world.stats).toMatchObject({ bodies: 3, triangles: 12_800 });
  expect(at(world, 50).instanceId).toBe(1);
  world.dispose();
});

test('Node waits for a build, and then exits though nothing was disposed of', async () => {
  const report = await runScript(`
    const world = await CollisionWorld.create();
    new library.ColliderStreamer(world, { anchors: [] });
    await world.addAsync(new THREE.Mesh(new THREE.PlaneGeometry(1, 1, 100, 100)));
    report(world.stats.triangles);`);
  expect(report).toBe(20_000);
});

test('dynamic instances that were added in the background fall and land', async () => {
  const world = await CollisionWorld.create();
  world.add(box([50, 1, 50], [0, -0.5, 0]));
  const balls = new InstancedMesh(new SphereGeometry(1, 40, 30), undefined, 2);
  for (let i = 0; i < 2; i++) balls.setMatrixAt(i, new Matrix4().makeTranslation(5 * i, 3, 0));
  const body = await world.addAsync(balls, { type: 'dynamic', shape: 'sphere' });
  for (let frame = 0; frame < 120; frame++) world.step(1 / 60);
  expect(at(world, 5).body).toBe(body.getInstance(1));
  expectNear(balls.instanceMatrix.array[16 + 13], 1, 0.01);
  world.dispose();
});
