import { Group, Vector3 } from 'three';
import { CollisionWorld } from 'three-collide';
import { expect, test } from 'vitest';
import { expectNear } from '../support/assertions.js';
import { engineOf } from '../support/memory.js';
import { ball, box, floor, group, wall } from '../support/scenes.js';
import { runScript } from '../support/script.js';
import { recordEvents, typesOf } from '../support/stage.js';

const DOWN = new Vector3(0, -1, 0);
const SPHERE = { type: 'sphere', radius: 0.5 };

/** A swept ball that the next step drives into a wall at x = 2. */
async function createCrash() {
  const world = await CollisionWorld.create();
  const barrier = world.add(wall(2));
  const bullet = world.add(new Group(), { type: 'swept', shape: SPHERE });
  bullet.object.position.x = 5;
  return { world, barrier, bullet };
}

test.each([true, false])(
  'P3: adding and removing leaves memory level (steps: %s)',
  async (steps) => {
    const world = await CollisionWorld.create();
    world.add(floor());
    const levels = [];
    for (let round = 0; round < 1000; round++) {
      const object = group(ball(0.5, [0, 0.5, 0]), box([1, 1, 1], [2, 0.5, 0]));
      const shape = ['mesh', 'convex', 'sphere', 'box', SPHERE][round % 5];
      world.add(object, { type: 'swept', shape });
      if (steps) world.step(0.01);
      world.remove(object);
      if (steps) world.step(0.01);
      levels.push(world.stats);
    }
    expect(levels[999]).toEqual(levels[9]);
    expect(levels[999]).toMatchObject({ bodies: 1, triangles: 2 });
  },
);

test('P3: disposed worlds and removed objects can be collected', async () => {
  const report = await runScript(`
    const world = await CollisionWorld.create();
    world.add(new THREE.Mesh(new THREE.BoxGeometry()));
    const visit = () => {
      const object = new THREE.Mesh(new THREE.BoxGeometry());
      object.position.y = 1;
      world.add(object, { type: 'swept' });
      world.step(0.01);
      world.remove(object);
      for (let i = 0; i < 2; i++) world.step(0.01);
      return new WeakRef(object);
    };
    const visitor = visit();
    const kept = [];
    const memories = [];
    for (let round = 0; round < 1000; round++) {
      const other = await CollisionWorld.create();
      kept.push(other.add(new THREE.Mesh(new THREE.BoxGeometry())));
      memories.push(new WeakRef(engineOf(other).buffer));
      other.dispose();
    }
    await new Promise((resolve) => setTimeout(resolve));
    gc();
    report({ memories: memories.filter((each) => each.deref()).length, isKept: !!visitor.deref(),
      bodies: kept.length + world.stats.bodies });`);
  expect(report).toEqual({ memories: 0, isKept: false, bodies: 1001 });
});

test('P4: a hit stays right while memory grows by 256 MB', async () => {
  const { world, barrier, bullet } = await createCrash();
  const cast = () => world.castRay(new Vector3(1, 2, 3), new Vector3(1, 0, 0));
  const hit = cast();
  engineOf(world).allocate(2 ** 28, 1, 'ballast');
  expectNear([hit.distance, ...hit.point], [1, 2, 2, 3], 1e-12);
  expect(hit.object).toBe(barrier.object);
  expect(cast().point).toEqual(hit.point);
  world.step(0.01);
  expect(bullet.object.position.x).toBeCloseTo(1.5, 3);
});

test('P5: one listener removes the body and another throws', async () => {
  const { world, barrier, bullet } = await createCrash();
  world.addEventListener('contactstart', () => {
    throw new Error('careless');
  });
  world.addEventListener('contactstart', (event) => world.remove(event.bodyA));
  const [all, own] = [recordEvents(world), recordEvents(barrier)];
  expect(() => world.step(0.01)).toThrow('careless');
  const newcomer = world.add(box([1, 1, 1], [-9, 0, 0]));
  for (let frame = 0; frame < 3; frame++) world.step(0.01);
  expect(typesOf(all)).toEqual(['contactstart', 'contactend']);
  expect(typesOf(own)).toEqual(['contactstart', 'contactend']);
  expect(all[1].bodyA).toBe(bullet);
  expect(world.castRay(new Vector3(-9, 9, 0), DOWN).body).toBe(newcomer);
});

test('a body with two contacts in a step may be removed for each', async () => {
  const { world, bullet } = await createCrash();
  world.add(wall(2));
  bullet.addEventListener('contactstart', () => world.remove(bullet));
  expect(world.step(0.01).events).toHaveLength(2);
  expect(world.stats.bodies).toBe(2);
});

test("A is the listener's own body, with the normal towards it", async () => {
  const { world, barrier, bullet } = await createCrash();
  const heard = [bullet, barrier].map((body) => recordEvents(body));
  world.step(0.01);
  const [[own], [other]] = heard;
  expect([own.bodyA, own.objectB]).toEqual([bullet, barrier.object]);
  expect([other.bodyA, other.objectB]).toEqual([barrier, bullet.object]);
  expect([own.normal.x, other.normal.x]).toEqual([-1, 1]);
  expect([own.faceIndexA, other.faceIndexB]).toEqual([undefined, undefined]);
  expect(other.faceIndexA).toBe(own.faceIndexB);
  expect(other.faceIndexA).toBeTypeOf('number');
});

test('a listener may query and add, but not step', async () => {
  const { world } = await createCrash();
  const hits = [];
  world.addEventListener('contactstart', () => {
    world.add(floor(1));
    hits.push(world.castRay(new Vector3(0, 1, 0), DOWN).distance);
    world.step(0.01);
  });
  expect(() => world.step(0.01)).toThrow(/listener/);
  expect(hits).toEqual([1]);
  expect(world.step(0.01).events).toEqual([]);
});

test('a listener may dispose of the world, whose fields stay readable', async () => {
  const { world, bullet } = await createCrash();
  const { velocity } = bullet;
  world.addEventListener('contactstart', () => world.dispose());
  world.step(0.01);
  world.dispose();
  expect(velocity.x).toBeGreaterThan(0);
  expect([world.stats.bodies, world.gravity.y, bullet.isSleeping]).toEqual([0, -9.81, false]);
  const calls = [
    'add',
    'remove',
    'step',
    'castRay',
    'castSegment',
    'castRays',
    'castShape',
    'overlap',
    'closestPoint',
    'intersects',
    'distance',
    'shiftOrigin',
    'relativeMatrices',
    'modelViewMatrices',
  ];
  for (const name of calls) expect(() => world[name](), name).toThrow(/disposed/);
  expect(() => bullet.refresh()).toThrow(/disposed/);
  await expect(world.addAsync(floor())).rejects.toThrow(/disposed/);
});

test('a burst of events is delivered whole', async () => {
  const world = await CollisionWorld.create();
  world.add(floor(1000));
  for (let i = 0; i < 3000; i++) {
    const object = new Group();
    object.position.set((i % 60) * 2, 1, Math.floor(i / 60) * 2);
    world.add(object, { type: 'swept', shape: SPHERE });
    object.position.y = -1;
  }
  const events = recordEvents(world);
  world.step(0.01);
  expect(new Set(events.map((event) => event.bodyA)).size).toBe(3000);
});
