import {
  BatchedMesh,
  BoxGeometry,
  Group,
  InstancedMesh,
  LOD,
  Matrix4,
  MeshBasicMaterial,
  Vector3,
} from 'three';
import { CollisionWorld } from 'three-collide';
import { expect, test } from 'vitest';
import { box, floor, group, merge, mesh } from '../support/scenes.js';

const DOWN = new Vector3(0, -1, 0);
const cube = (x) => box([1, 1, 1], [x, 0, 0]);
const at = (world, x, options) => world.castRay(new Vector3(x, 9, 0.1), DOWN, options);

test.each([
  ['level', 'door'],
  ['door', 'level'],
])('a mesh belongs to its nearest added ancestor: %s, then %s', async (...order) => {
  const world = await CollisionWorld.create();
  const handle = cube(4);
  const door = group(cube(2), handle);
  const objects = { door, level: group(cube(0), door) };
  const options = { door: { type: 'kinematic', filter: (object) => object !== handle } };
  const bodies = Object.fromEntries(
    order.map((key) => [key, world.add(objects[key], options[key])]),
  );
  for (let round = 0; round < 2; round++) {
    expect(at(world, 0).body).toBe(bodies.level);
    expect(at(world, 2).body).toBe(bodies.door);
    expect(at(world, 4)).toBeNull();
    bodies.level.refresh();
  }
  world.remove(objects.level);
  expect(at(world, 0)).toBeNull();
  expect(at(world, 2).body).toBe(bodies.door);
});

test('a shape object stands for all the meshes under its object', async () => {
  const world = await CollisionWorld.create();
  const figure = group(cube(3));
  world.add(group(figure));
  world.add(figure, { shape: { type: 'sphere', radius: 1 } });
  expect(at(world, 3)).toBeNull();
  expect(at(world, 0)).toMatchObject({ object: figure, faceIndex: undefined });
});

test('what was removed stays out of a refresh, until it has left the scene and come back', async () => {
  const world = await CollisionWorld.create();
  const [coin, door] = [cube(2), cube(4)];
  const level = world.add(group(cube(0), coin, door));
  world.add(door, { type: 'kinematic' });
  world.remove(coin);
  world.remove(door);
  expect(() => world.remove(coin)).toThrow(/not in this world/);
  level.refresh();
  expect([0, 2, 4].map((x) => at(world, x) !== null)).toEqual([true, false, false]);
  coin.removeFromParent();
  level.refresh();
  level.object.add(coin);
  level.refresh();
  expect(at(world, 2).body).toBe(level);
});

test('a descendant can be removed after it has left the scene', async () => {
  const world = await CollisionWorld.create();
  const coin = cube(2);
  world.add(group(coin));
  world.remove(coin.removeFromParent());
  expect(at(world, 2)).toBeNull();
});

test('a mesh that changes parents goes to its new body, in either order of refreshes', async () => {
  const world = await CollisionWorld.create();
  const item = cube(0);
  const [shelf, cart] = [world.add(group(item)), world.add(new Group(), { type: 'kinematic' })];
  cart.object.add(item);
  cart.refresh();
  shelf.refresh();
  expect(at(world, 0).body).toBe(cart);
  shelf.object.add(item);
  cart.refresh();
  shelf.refresh();
  world.step(0.01);
  expect(
    world.overlap({ type: 'sphere', radius: 1 }, new Vector3()).map((hit) => hit.body),
  ).toEqual([shelf]);
});

test('only the most detailed level of an LOD collides', async () => {
  const world = await CollisionWorld.create();
  world.add(
    new LOD()
      .addLevel(group(cube(2)), 50)
      .addLevel(cube(0), 0)
      .add(cube(4)),
  );
  expect([0, 2, 4].map((x) => at(world, x) !== null)).toEqual([true, false, true]);
});

test('a scene 30,000 objects deep does not overflow the stack', async () => {
  const world = await CollisionWorld.create();
  const root = new Group();
  let tip = root;
  for (let depth = 0; depth < 30_000; depth++) tip = tip.add(new Group()).children[0];
  tip.add(cube(0));
  const body = world.add(root, { type: 'kinematic' });
  body.teleport(new Vector3(5, 0, 0));
  root.position.x = 7;
  world.step(0.01);
  expect(at(world, 7).body).toBe(body);
  expect(at(world, 7, { exclude: root })).toBeNull();
  world.remove(tip);
  expect(at(world, 7)).toBeNull();
});

test('exclude takes bodies, meshes, groups with other bodies in them, and arrays', async () => {
  const world = await CollisionWorld.create();
  const layers = [3, 2, 1, 0].map((y) => mesh(floor().geometry, [0, y, 0]));
  const upper = group(layers[0], layers[1]);
  const level = world.add(group(upper, layers[2], layers[3]));
  const nested = world.add(layers[1]);
  const height = (exclude) => at(world, 0, { exclude })?.point.y;
  expect(height(layers[0])).toBe(2);
  expect(height(upper)).toBe(1);
  expect(height([upper, layers[2]])).toBe(0);
  expect(height(level)).toBe(2);
  expect(height([level, nested])).toBeUndefined();
  expect(height([])).toBe(3);
});

test('groups with gaps between them keep their face indices, and count no gap as skipped', async () => {
  const world = await CollisionWorld.create();
  const row = merge(...[0, 2, 4, 6].map(cube));
  row.material = [new MeshBasicMaterial()];
  row.geometry.addGroup(108, 36);
  row.geometry.addGroup(36, 36);
  row.geometry.addGroup(36, 18);
  world.add(row);
  const cubes = [0, 2, 4, 6].map((x) => Math.floor(at(world, x)?.faceIndex / 12));
  expect(cubes).toEqual([Number.NaN, 1, Number.NaN, 3]);
  expect(world.stats).toMatchObject({ triangles: 24, skippedTriangles: 0 });
});

test('an edit reaches each body that shares a geometry at its own refresh', async () => {
  const world = await CollisionWorld.create();
  const { geometry } = floor(1, 4);
  const bodies = [0, 2].map((x) => world.add(mesh(geometry, [x, 0, 0])));
  const heights = () => [0, 2].map((x) => at(world, x).point.y);
  const { bytesInUse } = world.stats;
  geometry.translate(0, 1, 0);
  bodies[0].refresh();
  expect(heights()).toEqual([1, 0]);
  geometry.translate(0, 1, 0);
  bodies[1].refresh();
  expect(heights()).toEqual([1, 2]);
  bodies[0].refresh();
  expect(heights()).toEqual([2, 2]);
  expect(world.stats).toMatchObject({ triangles: 32, bytesInUse });
});

test('a step follows the instances of a kinematic body as they move, come and go', async () => {
  const world = await CollisionWorld.create();
  const instances = new InstancedMesh(new BoxGeometry(), undefined, 3);
  for (let i = 0; i < 3; i++) instances.setMatrixAt(i, new Matrix4().makeTranslation(2 * i, 0, 0));
  const ids = () => [0, 2, 4, 6].map((x) => at(world, x)?.instanceId);
  instances.count = 2;
  world.add(instances, { type: 'kinematic' });
  world.step(0.01);
  instances.setMatrixAt(1, new Matrix4().makeTranslation(6, 0, 0));
  instances.count = 3;
  world.step(0.01);
  expect(ids()).toEqual([0, undefined, 2, 1]);
  instances.count = 1;
  world.step(0.01);
  expect(ids()).toEqual([0, undefined, undefined, undefined]);
});

test("a step follows a batch's deleted instances, and a refresh their new geometry", async () => {
  const world = await CollisionWorld.create();
  const batch = new BatchedMesh(2, 48, 72);
  const [low, tall] = [1, 4].map((height) => batch.addGeometry(new BoxGeometry(1, height, 1)));
  batch.addInstance(low);
  batch.setMatrixAt(batch.addInstance(low), new Matrix4().makeTranslation(2, 0, 0));
  const body = world.add(batch, { type: 'kinematic' });
  batch.deleteInstance(0);
  world.step(0.01);
  expect(at(world, 0)).toBeNull();
  batch.setGeometryIdAt(1, tall);
  body.refresh();
  expect(at(world, 2)).toMatchObject({ batchId: 1, instanceId: undefined, distance: 7 });
});
