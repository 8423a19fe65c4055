import { BufferAttribute, Group, InstancedMesh, Matrix4, Vector3 } from 'three';
import {
  CharacterController,
  CollisionRaycaster,
  CollisionWorld,
  CollisionWorldHelper,
  VehicleController,
} from 'three-collide';
import { expect, test } from 'vitest';
import { expectNear } from '../support/assertions.js';
import { engineOf, exhaust } from '../support/memory.js';
import { ball, box, floor, terrain } from '../support/scenes.js';
import { runScript } from '../support/script.js';
import { recordEvents } from '../support/stage.js';

const UP = new Vector3(0, 9, 0);
const DOWN = new Vector3(0, -1, 0);

function lattice(count, height) {
  const instances = new InstancedMesh(box([0.5, 0.5, 0.5]).geometry, undefined, count);
  const matrix = new Matrix4();
  for (let i = 0; i < count; i++) {
    instances.setMatrixAt(i, matrix.makeTranslation(i % 100, height, Math.floor(i / 100)));
  }
  return instances;
}

test('a scene 100,000 objects deep works', async () => {
  const world = await CollisionWorld.create();
  const leaf = floor();
  let root = leaf;
  for (let depth = 0; depth < 100_000; depth++) root = new Group().add(root);
  world.add(root, { type: 'kinematic' });
  const avatar = new Group();
  leaf.add(avatar);
  const character = new CharacterController(world, avatar);
  root.position.y = 0.01;
  world.step(0.01);
  expect(character.groundObject).toBe(leaf);
  expectNear(world.castRay(UP, DOWN, { exclude: character }).distance, 8.99, 1e-9);
  expect(world.castRay(UP, DOWN, { exclude: root })).toBe(null);
  const raycaster = new CollisionRaycaster(world, new Vector3(1, 9, 2), DOWN);
  expect(raycaster.intersectWorld()).toHaveLength(1);
  world.remove(root);
});

test('there may be more bodies than 16 bits can count', async () => {
  const world = await CollisionWorld.create();
  const shape = { type: 'sphere', radius: 0.4 };
  const sizes = new Set();
  const bodies = Array.from({ length: 70_000 }, (_, x) => {
    sizes.add(engineOf(world).buffer.byteLength);
    return world.add(new Group().translateX(x), { shape });
  });
  // Each growth of the memory may cost a full collection.
  expect(sizes.size).toBeLessThan(30);
  expect(world.castRay(new Vector3(69_999, 9, 0), DOWN).body).toBe(bodies.at(-1));
  const all = { type: 'box', width: 2e5, height: 1, depth: 1 };
  expect(world.overlap(all, new Vector3()).length).toBe(70_000);
});

test('a geometry over the limit is refused in every way in', async () => {
  const world = await CollisionWorld.create();
  const huge = Object.assign(floor(), { name: 'scan' });
  huge.geometry.setIndex(new BufferAttribute(new Uint8Array(3 * 32_000_001), 1));
  const message = /scan.*32000001 triangles/;
  await expect(world.addAsync(huge)).rejects.toThrow(message);
  expect(() => world.add(huge, { type: 'dynamic' })).toThrow(message);
  expect(() => new CollisionRaycaster(world, UP, DOWN).intersectObject(huge)).toThrow(message);
  expect(world.stats).toMatchObject({ bodies: 0, triangles: 0 });
});

test('a burst of contacts and triggers, on one body, is delivered whole', async () => {
  const world = await CollisionWorld.create();
  const count = 5000;
  const ground = world.add(floor(1000));
  const zone = world.add(box([1000, 1, 1000]), { trigger: true });
  world.add(lattice(count, 0.2505), { type: 'dynamic', shape: 'box' });
  const heard = [recordEvents(ground), recordEvents(zone)];
  world.step(1 / 60);
  for (const body of [ground, zone]) world.remove(body);
  world.step(1 / 60);
  for (const events of heard) {
    expect(events).toHaveLength(2 * count);
    expect(new Set(events.map(({ type, bodyB }) => type + bodyB.instanceId)).size).toBe(2 * count);
  }
});

/** Everything that keeps something in the module, and what can be seen of it after a second. */
async function play(world) {
  const hills = terrain(40, 30, (x, z) => 0.1 * Math.sin(x) * Math.cos(z));
  await world.addAsync(hills);
  const morphed = ball(1, [5, 2, 5]);
  morphed.geometry.morphAttributes.position = [ball(2).geometry.attributes.position];
  morphed.updateMorphTargets();
  world.add(morphed, { type: 'kinematic' });
  world.add(
    terrain(9, 9, () => 5),
    { shape: 'terrain' },
  );
  const crowd = world.add(lattice(3, 1), { type: 'dynamic' });
  const character = new CharacterController(world, new Group().translateX(-3).translateY(1));
  const vehicle = new VehicleController(world, box([2, 2, 4], [-8, 1, 0]));
  const helper = new CollisionWorldHelper(world);
  character.desiredVelocity.z = vehicle.throttle = morphed.morphTargetInfluences[0] = 1;
  for (let frame = 0; frame < 10; frame++) world.step(0.1);
  helper.update();
  const { geometry } = helper.children[0];
  const raycaster = new CollisionRaycaster(world, new Vector3(5, 9, 5.1), DOWN);
  return [
    [...character.object.position, ...vehicle.object.position],
    crowd.object.instanceMatrix.array,
    raycaster.intersectWorld().map((hit) => hit.distance),
    world.overlap({ type: 'torus', radius: 1, tube: 0.2 }, DOWN).map((hit) => hit.depth),
    geometry.attributes.position.array.slice(0, 3 * geometry.drawRange.count).join(),
  ];
}

test('everything gives the same results in memory past 2 GiB', async () => {
  const [low, high] = [await CollisionWorld.create(), await CollisionWorld.create()];
  const { blocks, release } = exhaust(high, 1);
  for (const address of blocks) if (address < 0) release(address);
  expect(high.stats.bytesInUse).toBeGreaterThan(2 ** 31 - 2 ** 20);
  expect(await play(high)).toEqual(await play(low));
  high.dispose();
});

test('a gap near the end of a full memory is not taken for room', async () => {
  const world = await CollisionWorld.create();
  const { blocks, release } = exhaust(world, 1);
  release(blocks[4]);
  const { allocate } = engineOf(world).exports;
  for (const size of [2 ** 29 + 2 ** 20, 2 ** 30, 2 ** 31]) expect(allocate(size, 1)).toBe(0);
  expect(allocate(2 ** 20, 1)).not.toBe(0);
  world.dispose();
});

test('with no memory left, each call fails clearly, and works once there is some', async () => {
  const world = await CollisionWorld.create();
  world.add(floor());
  const crate = world.add(box([1, 1, 1], [5, 0.6, 0]), { type: 'dynamic' });
  const character = new CharacterController(world, new Group().translateX(-5).translateY(9));
  character.desiredVelocity.z = 1;
  const errors = [];
  world.addEventListener('error', ({ error }) => errors.push(error.message));
  const calls = [
    () => world.add(floor()),
    () => world.addAsync(floor()),
    () => world.add(new Group(), { shape: { type: 'sphere', radius: 1 } }),
    () => world.add(lattice(3, 9), { type: 'dynamic' }),
    () => world.overlap({ type: 'torus', radius: 1, tube: 0.2 }, DOWN),
    () => new CharacterController(world, new Group()),
    () => new VehicleController(world, box([2, 2, 4], [0, 0, 9])),
    () => new CollisionWorldHelper(world),
    () => new CollisionRaycaster(world, UP, DOWN).intersectObject(floor()),
  ];
  const { blocks, release } = exhaust(world, 1);
  const before = world.stats;
  for (const call of calls)
    await expect(async () => call(), `${call}`).rejects.toThrow(/of memory/);
  expect(world.stats).toEqual(before);
  for (let frame = 0; frame < 20; frame++) world.step(0.1);
  expect(errors).toContain('step: out of memory.');
  expect(world.castRay(UP, DOWN).distance).toBe(9);

  for (const address of blocks) release(address);
  for (let frame = 0; frame < 20; frame++) world.step(0.1);
  expectNear(crate.object.position.y, 0.5, 2e-3);
  expect(character.isGrounded).toBe(true);
  for (const call of calls) await call();
  world.dispose();
});

test('a world that is dropped, or disposed of, frees its memory and ends its worker', async () => {
  const report = await runScript(`
    let running = 0;
    process.on('worker', (worker) => {
      running++;
      worker.on('exit', () => running--);
    });
    const pause = () => new Promise((resolve) => setTimeout(resolve, 50));
    const geometry = new THREE.SphereGeometry(1, 200, 100);
    async function use(isDisposed) {
      const world = await CollisionWorld.create();
      const mesh = new THREE.Mesh(geometry);
      new library.ColliderStreamer(world, { anchors: [] });
      await world.addAsync(mesh);
      new library.CollisionRaycaster(world).intersectObject(mesh);
      const reference = new WeakRef(engineOf(world));
      if (isDisposed) world.dispose();
      return reference;
    }
    const engines = [await use(true), await use(false)];
    const started = running > 0;
    for (let wait = 0; wait < 400 && (running > 0 || engines.some((it) => it.deref())); wait++) {
      await pause();
      gc();
    }
    report({ started, running, kept: engines.map((it) => Boolean(it.deref())) });`);
  expect(report).toEqual({ started: true, running: 0, kept: [false, false] });
});
