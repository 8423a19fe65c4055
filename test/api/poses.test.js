import { Group, Matrix4, PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { CollisionWorld } from 'three-collide';
import { describe, expect, test, vi } from 'vitest';
import { expectNear } from '../support/assertions.js';
import { Random } from '../support/random.js';
import { ball, box, group, wall } from '../support/scenes.js';

const SWEPT = { type: 'swept', shape: { type: 'sphere', radius: 0.5 }, response: 'stop' };
const DOWN = new Vector3(0, -1, 0);
const placeOf = (object) => new Vector3().setFromMatrixPosition(object.matrixWorld);

async function createWalled() {
  const world = await CollisionWorld.create();
  world.add(wall(10, { size: 1000 }));
  return world;
}

describe.each([
  [
    [1, 1, 1],
    [1, 1, 1],
  ],
  [
    [2, 2, 2],
    [1, -1, 1],
  ],
  [
    [-1, 1, 1],
    [1, 1, 1],
  ],
  [
    [3, 1, 0.5],
    [-1, -2, 1],
  ],
  [
    [1, -3, 0.5],
    [1, 2, 3],
  ],
])('under a parent scaled %j, an object scaled %j', (parentScale, scale) => {
  function createChild() {
    const random = new Random(3);
    const child = new Group();
    const parent = group(child);
    parent.position.set(1, 2, 3);
    parent.scale.set(...parentScale);
    parent.quaternion.copy(random.quaternion());
    child.scale.set(...scale);
    child.quaternion.copy(random.quaternion());
    return { parent, child };
  }

  test('is stopped at the wall, and keeps its rotation and scale', async () => {
    const world = await createWalled();
    const { parent, child } = createChild();
    const rotation = child.quaternion.clone();
    const body = world.add(child, SWEPT);
    child.position.copy(parent.worldToLocal(new Vector3(30, 2, 3)));
    expect(world.step(0.01).moved).toEqual([body]);
    expectNear(placeOf(child), [9.5, 2, 3], 1e-3);
    expectNear(child.getWorldPosition(new Vector3()), [9.5, 2, 3], 1e-3);
    expect(child.quaternion.equals(rotation)).toBe(true);
    expect(child.scale.toArray()).toEqual(scale);
    expect(world.step(0.01).moved).toEqual([]);
  });

  test('is swept when only its parent moves', async () => {
    const world = await createWalled();
    const { parent, child } = createChild();
    world.add(child, SWEPT);
    parent.position.x = 40;
    world.step(0.01);
    expectNear(child.getWorldPosition(new Vector3()), [9.5, 2, 3], 1e-3);
  });

  test('is teleported to a pose that the next step leaves alone', async () => {
    const world = await createWalled();
    const { child } = createChild();
    const body = world.add(child, SWEPT);
    const rotation = new Random(5).quaternion();
    body.teleport(new Vector3(20, 0, 0), rotation);
    expectNear(placeOf(child), [20, 0, 0], 1e-12);
    expect(world.step(0.01).moved).toEqual([]);
    if (Math.min(...scale) < 0 || new Set(parentScale.map(Math.abs)).size > 1) return;
    expect(child.getWorldQuaternion(new Quaternion()).angleTo(rotation)).toBeLessThan(1e-7);
  });
});

test('teleport gives a mirrored object the quaternion that it was given', async () => {
  const world = await createWalled();
  const object = box([1, 1, 1]);
  object.scale.y = -1;
  const rotation = new Random(7).quaternion();
  world.add(object).teleport(new Vector3(), rotation);
  expect(object.quaternion.angleTo(rotation)).toBeLessThan(1e-7);
});

test.each(['matrix', 'matrixWorld'])(
  'a %s that the application keeps is read and written',
  async (key) => {
    const world = await createWalled();
    const object = new Group();
    group(object).position.x = 1;
    object[`${key}AutoUpdate`] = false;
    object[key].makeShear(0.5, 0, 0, 0, 0.2, 0);
    world.add(object, SWEPT);
    object[key].setPosition(30, 0, 0);
    world.step(0.01);
    object.parent.updateMatrixWorld();
    const expected = new Matrix4().makeShear(0.5, 0, 0, 0, 0.2, 0).setPosition(9.5, 0, 0);
    expectNear(object.matrixWorld.elements, expected.elements, 1e-3);
  },
);

test('an object with a pivot ends where its body does', async () => {
  const world = await createWalled();
  const object = new Group().rotateY(1);
  object.pivot = new Vector3(2, 0, 0);
  world.add(object, SWEPT);
  object.position.x = 30;
  world.step(0.01);
  expectNear(object.getWorldPosition(new Vector3()).x, 9.5, 1e-3);
});

test("a camera's inverse and its children's matrices are left current", async () => {
  const world = await createWalled();
  const camera = new PerspectiveCamera().add(new Group());
  world.add(camera, SWEPT);
  camera.position.x = 30;
  world.step(0.01);
  expectNear(camera.matrixWorldInverse.elements[12], -9.5, 1e-3);
  expectNear(placeOf(camera.children[0]), [9.5, 0, 0], 1e-3);
});

test.each([0, 1])(
  'a swept parent and child are both right, whichever came first (%i)',
  async (first) => {
    const world = await createWalled();
    const child = new Group();
    const parent = group(child);
    child.position.set(3, 5, 0);
    const objects = [parent, child];
    world.add(objects[first], SWEPT);
    world.add(objects[1 - first], SWEPT);
    parent.position.x = 30;
    world.step(0.01);
    expectNear(parent.getWorldPosition(new Vector3()), [9.5, 0, 0], 1e-3);
    expectNear(child.getWorldPosition(new Vector3()), [9.5, 5, 0], 1e-3);
  },
);

test("an unblocked move keeps the application's own numbers", async () => {
  const world = await createWalled();
  const object = box([1, 1, 1]);
  group(object).rotateX(0.3);
  world.add(object, { type: 'swept' });
  object.position.set(0.1, 0.2, 0.3);
  object.rotation.y = 2.5;
  world.step(0.01);
  expect([...object.position, object.rotation.y]).toEqual([0.1, 0.2, 0.3, 2.5]);
});

test('the same blocked pose, proposed again, is corrected again', async () => {
  const world = await createWalled();
  const { object } = world.add(new Group(), SWEPT);
  for (let frame = 0; frame < 3; frame++) {
    object.position.x = 30;
    world.step(0);
    expectNear(object.position.x, 9.5, 1e-3);
  }
});

test.each(['mesh', 'sphere'])(
  'a step follows a child with shape %s as it moves and grows',
  async (shape) => {
    const world = await CollisionWorld.create();
    const child = ball(1, [0, 0, 0]);
    world.add(group(group(child)), { type: 'kinematic', shape });
    const pebble = world.add(new Group(), SWEPT);
    pebble.teleport(new Vector3(5, 0, 0));
    child.parent.position.x = 10;
    child.scale.setScalar(2);
    world.step(0.01);
    expectNear(world.castRay(new Vector3(10, 9, 0), DOWN).point.y, 2, 0.02);
    expect(pebble.object.position.distanceTo(new Vector3(5, 0, 0))).toBeGreaterThan(2);
  },
);

test('velocities follow the steps from when they are first read', async () => {
  const world = await createWalled();
  const body = world.add(box([1, 1, 1]), { type: 'kinematic' });
  body.object.position.x = 0.3;
  body.object.rotation.y = 0.2;
  world.step(0.1);
  const { velocity, angularVelocity } = body;
  expectNear([...velocity, ...angularVelocity], [3, 0, 0, 0, 2, 0], 1e-9);
  body.object.position.x = 0.4;
  world.step(60);
  expectNear([...velocity, ...angularVelocity], [1, 0, 0, 0, 0, 0], 1e-9);
  body.teleport(new Vector3(5, 0, 0));
  expect(velocity.length()).toBe(0);
});

test('a step reads no static object', async () => {
  const world = await createWalled();
  const { object } = world.add(box([1, 1, 1]));
  const update = vi.spyOn(object, 'updateMatrix');
  object.position.y = 3;
  world.step(0.01);
  expect(update).not.toHaveBeenCalled();
  expect(world.castRay(new Vector3(0, 9, 0), DOWN).point.y).toBe(0.5);
});

test('a body as a shape goes to the position, and keeps its rotation unless given one', async () => {
  const world = await createWalled();
  const rod = world.add(group(box([0.2, 0.2, 4], [0, 0, 2])).rotateY(Math.PI / 2));
  const reach = (options) =>
    world.castShape(rod, new Vector3(1, 50, 0), new Vector3(20, 0, 0), options).distance;
  expectNear(reach(), 5, 1e-3);
  expectNear(reach({ quaternion: new Quaternion() }), 8.9, 1e-3);
});
