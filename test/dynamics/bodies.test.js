import { BoxGeometry, Matrix4, Quaternion, Raycaster, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { expectNear } from '../support/assertions.js';
import { measure } from '../support/garbage.js';
import { box, floor, group } from '../support/scenes.js';
import { createStage, FAR, recordEvents, TILTED } from '../support/stage.js';
import { cube, drop, instancesAt, space, sphere } from './support.js';

const UP = new Vector3(0, 1, 0);

describe('a dynamic body', () => {
  test.each([0, -1, Number.NaN, Infinity])('may not have a mass of %f', async (mass) => {
    const stage = await space();
    expect(() => drop(stage, cube(1), [0, 0, 0], { mass })).toThrow(/mass/);
    expect(stage.world.stats.bodies).toBe(0);
  });

  test('refuses an impulse or a velocity that is not finite', async () => {
    const stage = await space();
    const body = drop(stage, cube(1), [0, 0, 0], { mass: 1e-6, velocity: [1, 0, 0] });
    const bad = new Vector3(0, Number.NaN, 0);
    expect(() => body.applyImpulse(bad)).toThrow(/impulse/);
    expect(() => body.applyImpulse(UP, bad)).toThrow(/point/);
    expect(() => body.applyImpulse(new Vector3(1e9, 0, 0))).toThrow(RangeError);
    expect(() => Object.assign(body, { velocity: bad })).toThrow(/velocity/);
    const errors = [];
    stage.world.addEventListener('error', ({ object }) => errors.push(object));
    body.angularVelocity.x = Infinity;
    stage.run(1);
    expect(errors).toEqual([body.object]);
    expectNear(body.object.position, [1, 0, 0], 1e-9);
  });

  test('stays finite with the most extreme masses and speeds', async () => {
    const stage = await createStage();
    stage.add(floor());
    const bodies = [1e-300, 1e12, 1e-9, 1].map((mass, level) =>
      drop(stage, cube(1), [0, level + 0.5, 0], { mass }),
    );
    stage.run(0.5);
    bodies[3].velocity.set(0, -1e12, 0);
    bodies[2].angularVelocity.set(1e12, 0, 0);
    stage.run(0.2);
    for (const { object, velocity } of bodies) {
      expect([...object.position, ...object.quaternion, ...velocity].every(Number.isFinite)).toBe(
        true,
      );
    }
  });

  test('adds an impulse to a velocity that was just written', async () => {
    const body = drop(await space(), sphere(1), [0, 0, 0], { mass: 2, velocity: [1, 0, 0] });
    body.applyImpulse(UP);
    expectNear(body.velocity, [1, 0.5, 0], 0);
  });

  test('wakes as its velocity is written, and is stopped by a teleport', async () => {
    const stage = await space();
    const body = drop(stage, cube(1), [0, 0, 0]);
    stage.run(1);
    expect(body.isSleeping).toBe(true);
    body.velocity.x = 0.001;
    expect(body.isSleeping).toBe(false);
    stage.run(10);
    expectNear(body.object.position, [0.01, 0, 0], 1e-9);
    body.teleport(UP);
    expectNear(body.velocity, [0, 0, 0], 0);
    expect(stage.world.step(0).moved).toEqual([]);
    stage.run(1);
    expectNear(body.object.position, UP, 1e-12);
  });

  test('is weighed again when it is refreshed, or loses a part', async () => {
    const stage = await space();
    const object = group(box([1, 1, 1], [0, 0, 0]), box([1, 1, 1], [2, 0, 0]));
    const body = stage.add(object, { type: 'dynamic' });
    const weigh = () => {
      body.velocity.set(0, 0, 0);
      body.applyImpulse(UP);
      return 1 / body.velocity.y;
    };
    expectNear(weigh(), 2000, 1e-6);
    object.scale.setScalar(2);
    body.refresh();
    expectNear(weigh(), 16_000, 1e-6);
    stage.world.remove(object.children[1]);
    expectNear(weigh(), 8000, 1e-6);
  });

  test('is found by queries where it has got to', async () => {
    const stage = await space();
    const body = drop(stage, cube(1), [0, 0, 0], { velocity: [30, 0, 0] });
    stage.run(1);
    const hit = stage.world.castRay(new Vector3(30, -5, 0), UP);
    expect(hit.body).toBe(body);
    expectNear(hit.distance, 4.5, 1e-6);
  });

  test('leaves no memory behind', async () => {
    const stage = await createStage();
    stage.add(floor());
    const sizes = Array.from({ length: 30 }, () => {
      const bodies = [0.5, 1.5, 2.5].map((y) => drop(stage, cube(1), [0, y, 0]));
      stage.run(0.1);
      for (const body of bodies) stage.world.remove(body);
      stage.run(0.1);
      return stage.world.stats.bytesInUse;
    });
    expect(sizes.at(-1)).toBe(sizes[2]);
  });
});

describe('a dynamic InstancedMesh', () => {
  async function crowd(place, options) {
    const stage = await createStage(place);
    stage.add(floor());
    const places = [0, 3, 6].map((x) => [x, 2, 0]);
    const mesh = instancesAt(new BoxGeometry(), places);
    mesh.setMatrixAt(2, new Matrix4().makeScale(2, 0.5, -1).setPosition(6, 2, 0));
    const body = stage.add(mesh, { type: 'dynamic', ...options });
    const matrixAt = (index) => new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * index);
    const placeOf = (index) => new Vector3().setFromMatrixPosition(matrixAt(index));
    return { stage, mesh, body, matrixAt, placeOf };
  }

  test.each([FAR, TILTED])('drops each instance, and keeps its scale, $name', async (place) => {
    const { stage, mesh, body, matrixAt, placeOf } = await crowd(place);
    stage.run(2);
    expectNear(placeOf(1), [3, 0.5, 0], 1e-3);
    const rested = new Matrix4().makeScale(2, 0.5, -1).setPosition(6, 0.25, 0);
    expectNear(matrixAt(2).elements, rested.elements, 1e-3);
    expectNear(mesh.position, [0, 0, 0], 0);
    expect(body.isSleeping).toBe(true);
    const { version } = mesh.instanceMatrix;
    expect(version).toBeGreaterThan(0);
    stage.run(1);
    expect(mesh.instanceMatrix.version).toBe(version);
  });

  test('gives each instance a shape object', async () => {
    const { stage, placeOf } = await crowd(undefined, { shape: sphere(0.2) });
    stage.run(2);
    expectNear(
      [0, 1, 2].map((index) => placeOf(index).y),
      [0.2, 0.2, 0.2],
      1e-3,
    );
  });

  test('names instances in events, hits and `moved`', async () => {
    const { stage, mesh, body } = await crowd();
    const second = body.getInstance(1);
    const [own, all] = [recordEvents(second), recordEvents(body)];
    expect(
      stage.world
        .step(1 / 60)
        .moved.map((one) => one.instanceId)
        .sort(),
    ).toEqual([0, 1, 2]);
    stage.run(1);
    expect(own.map(({ bodyA, objectA, instanceIdA }) => [bodyA, objectA, instanceIdA])).toEqual([
      [second, mesh, 1],
    ]);
    expect(all).toHaveLength(3);
    const cast = (exclude) =>
      stage.world.castRay(new Vector3(3, 5, 0), new Vector3(0, -1, 0), { exclude });
    expect(cast().body).toBe(second);
    expect(cast().instanceId).toBe(1);
    for (const exclude of [second, body, mesh]) expectNear(cast(exclude).distance, 5, 1e-9);
  });

  test('lets one instance be struck, teleported and removed', async () => {
    const { stage, mesh, body, placeOf } = await crowd();
    mesh.computeBoundingSphere();
    body.getInstance(0).teleport(new Vector3(-40, 0.5, 0), new Quaternion());
    expectNear(placeOf(0), [-40, 0.5, 0], 0);
    const raycaster = new Raycaster(new Vector3(-40, 5, 0), new Vector3(0, -1, 0));
    expect(raycaster.intersectObject(mesh)[0].instanceId).toBe(0);
    body.getInstance(2).applyImpulse(new Vector3(0, 0, 1000));
    stage.world.remove(body.getInstance(1));
    body.refresh();
    stage.run(0.5);
    expectNear(placeOf(1), [3, 2, 0], 0);
    expectNear(placeOf(2).z, 0.5, 1e-6);
    expect(stage.world.stats.bodies).toBe(3);
    for (const index of [1, 3, -1, 0.5]) expect(() => body.getInstance(index)).toThrow(RangeError);
    expect(() => body.applyImpulse(UP)).toThrow(/getInstance/);
    const first = body.getInstance(0);
    expect(() => stage.world.intersects(body, first)).toThrow(/getInstance/);
    expect(() => stage.world.overlap(body, UP)).toThrow(/getInstance/);
    stage.world.remove(mesh);
    expect(stage.world.stats.bodies).toBe(1);
    expect(() => first.applyImpulse(UP)).toThrow(/removed/);
  });

  test('takes up a new count and edited matrices when it is refreshed', async () => {
    const { stage, mesh, body, placeOf } = await crowd();
    mesh.count = 1;
    body.refresh();
    stage.run(1);
    expectNear(placeOf(1), [3, 2, 0], 0);
    mesh.count = 3;
    mesh.setMatrixAt(0, new Matrix4().makeTranslation(3, 4, 0));
    mesh.setMatrixAt(2, new Matrix4().makeScale(0, 0, 0));
    body.refresh();
    stage.run(3);
    expectNear(placeOf(0), [3, 1.5, 0], 0.01);
    expect(body.isSleeping).toBe(true);
  });
});

test('steps of bodies, instances and a sprung vehicle make no garbage', async () => {
  const setup = `
    const options = { type: 'dynamic', shape: sphere, canSleep: false };
    const ball = world.add(new THREE.Group().translateY(0.25), options);
    const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 1);
    mesh.translateX(3).translateY(0.25).computeBoundingSphere();
    world.add(mesh, options);
    const wheels = [1, -1].flatMap((x) => [1, -1].map((z) => new THREE.Group().translateX(x).translateY(0.3).translateZ(z)));
    const size = { length: 3, width: 2, height: 1 };
    const chassis = new THREE.Group().translateX(-5).add(...wheels);
    new library.VehicleController(world, chassis, { mode: 'suspension', wheels, ...size });
    const kick = new THREE.Vector3(0, -0.5, 0);
    function frame(i) {
      ball.velocity.x = i % 2 ? 0.1 : -0.1;
      ball.applyImpulse(kick);
      world.step(0.016);
    }`;
  expect(await measure(setup)).toEqual({ heap: 0, module: 0 });
});

test('the memory of dynamic bodies is given back with the last of them', async () => {
  const stage = await createStage();
  const bodies = Array.from({ length: 300 }, (_, i) => drop(stage, sphere(0.5), [i, 0, 0]));
  const before = stage.world.stats.bytesInUse;
  for (const body of bodies) stage.world.remove(body);
  stage.run(0.1);
  expect(stage.world.stats.bytesInUse).toBeLessThan(0.25 * before);
  const ball = drop(stage, sphere(0.5), [0, 1, 0]);
  stage.add(floor());
  stage.run(2);
  expect(ball.object.position.y).toBeCloseTo(0.5, 2);
});
