import {
  BoxGeometry,
  BufferAttribute,
  DetachedBindMode,
  Group,
  Mesh,
  SkinnedMesh,
  Vector3,
} from 'three';
import { CollisionWorld } from 'three-collide';
import { describe, expect, test } from 'vitest';
import { expectNear } from '../support/assertions.js';
import { Random } from '../support/random.js';
import { createStage, FAR, FRAME, PLACES } from '../support/stage.js';
import { ARM_RADIUS, aimRays, armGeometry, createArm, expectHits } from './figures.js';

const KINEMATIC = { type: 'kinematic' };
const FORWARD = new Vector3(0, 0, -1);

describe.each(PLACES)('$name', (place) => {
  test.each([true, false])('S1: a bent arm with a morph (relative: %s)', async (isRelative) => {
    const { world, add, point } = await createStage(place);
    const { arm, shoulder, elbow } = createArm(armGeometry({ isRelative }));
    add(arm, KINEMATIC);
    elbow.rotation.z = -Math.PI / 2;
    arm.morphTargetInfluences[0] = 1;
    world.step(FRAME);
    const hit = world.castRay(point(5, 1.01, 0.01), new Vector3(-1, 0, 0));
    expectNear(hit.distance, 3.5, 1e-5);
    expect([hit.object, hit.bone]).toEqual([arm, elbow]);
    expect(world.castRay(point(0, 1.8, 5), FORWARD)).toBeNull();
    expect(world.castRay(point(0, 0.5, 5), FORWARD).bone).toBe(shoulder);
    const ball = { type: 'sphere', radius: 0.1 };
    expect(world.overlap(ball, point(1.55, 1, 0))[0].bone).toBe(elbow);
    expectNear(world.castShape(ball, point(5, 1, 0), new Vector3(-9, 0, 0)).distance, 3.4, 1e-3);
    expectNear(world.closestPoint(point(2, 1, 0)).distance, 0.5, 1e-5);
  });
});

function scramble(random, ...objects) {
  for (const object of objects) {
    object.position.copy(random.vector(-1, 1));
    object.quaternion.copy(random.quaternion());
    object.scale.copy(random.vector(0.5, 2));
    if (random.chance(0.3)) object.scale.x *= -1;
  }
}

test.each(['attached', DetachedBindMode])(
  '%s: any transforms agree with three.js',
  async (mode) => {
    const random = new Random(1);
    const world = await CollisionWorld.create();
    const { arm, shoulder, elbow } = createArm();
    const twin = new SkinnedMesh(armGeometry().translate(0.3, 0, 0));
    const root = new Group().add(arm, twin);
    const elsewhere = new Group().add(shoulder);
    scramble(random, arm);
    arm.updateMatrixWorld();
    arm.bind(arm.skeleton, arm.matrixWorld);
    twin.bind(arm.skeleton, twin.matrixWorld);
    arm.bindMode = twin.bindMode = mode;
    const body = world.add(root, KINEMATIC);
    for (let round = 0; round < 20; round++) {
      scramble(random, root, arm, twin, elsewhere, shoulder, elbow);
      arm.morphTargetInfluences[0] = random.between(-1, 2);
      if (round % 4) world.step(FRAME);
      else body.refresh();
      expectHits(world, aimRays(root, random, 20), 2e-5);
    }
  },
);

test('clones share a geometry but not a pose, and all memory comes back', async () => {
  const world = await CollisionWorld.create();
  const geometry = armGeometry();
  const arms = [0, 1].map(() => createArm(geometry));
  const root = new Group().add(...arms.map(({ arm }) => arm));
  const sizes = [];
  for (let round = 0; round < 3; round++) {
    const bodies = arms.map(({ arm }) => world.add(arm, KINEMATIC));
    for (const [i, { elbow }] of arms.entries()) elbow.rotation.x = round + 2 * i;
    world.step(FRAME);
    bodies[0].refresh();
    expectHits(world, aimRays(root, new Random(round), 30), 1e-5);
    for (const body of bodies) world.remove(body);
    sizes.push(world.stats.bytesInUse);
  }
  expect(sizes[2]).toBe(sizes[0]);
  expect(sizes[2]).toBeLessThan(20_000);
});

test('weights that are quantised, or do not sum to one, are taken as they are', async () => {
  const world = await CollisionWorld.create();
  const random = new Random(2);
  const { arm, elbow } = createArm();
  const bytes = Uint8Array.from(arm.geometry.attributes.skinWeight.array, (weight) =>
    Math.round(weight * random.between(200, 255)),
  );
  arm.geometry.setAttribute('skinWeight', new BufferAttribute(bytes, 4, true));
  arm.children[0].position.x = 5;
  elbow.rotation.z = 1;
  world.add(arm);
  expectHits(world, aimRays(arm, random, 100), 1e-5);
});

test('bones that walk 6,378 km from their mesh lose no precision', async () => {
  const world = await CollisionWorld.create();
  const { arm, shoulder, elbow } = createArm();
  elbow.rotation.z = 1;
  world.add(arm, KINEMATIC);
  const rays = aimRays(arm, new Random(3), 30);
  for (const place of [FAR.origin, new Vector3(100, 0, 0), new Vector3()]) {
    shoulder.position.copy(place);
    world.step(FRAME);
    expectHits(world, rays, 1e-5, place);
  }
});

test('a plain mesh follows its morphs, and names the bone that it hangs from', async () => {
  const world = await CollisionWorld.create();
  const { arm, elbow } = createArm();
  const tool = new Mesh(armGeometry());
  const brick = new Mesh(new BoxGeometry(0.2, 0.2, 0.2));
  tool.position.x = 1;
  brick.position.x = -1;
  elbow.add(tool, brick);
  world.add(arm, KINEMATIC);
  tool.morphTargetInfluences[0] = 0.5;
  elbow.rotation.y = Math.PI;
  world.step(FRAME);
  const down = new Vector3(0, -1, 0);
  expectNear(world.castRay(new Vector3(-1.01, 5, 0), down).distance, 1.75, 1e-6);
  for (const x of [-1.01, 1]) expect(world.castRay(new Vector3(x, 5, 0), down).bone).toBe(elbow);
});

test('a limb that is scaled to nothing does not collide until it is back', async () => {
  const world = await CollisionWorld.create();
  const { arm, shoulder } = createArm();
  shoulder.scale.setScalar(0);
  world.add(arm, KINEMATIC);
  expect(world.closestPoint(new Vector3(1, 0, 0))).toBeNull();
  shoulder.scale.setScalar(1);
  world.step(FRAME);
  expectNear(world.closestPoint(new Vector3(1, 1, 0)).distance, 1 - ARM_RADIUS, 1e-6);
});

test('refresh takes edited weights, the draw range and bad triangles into account', async () => {
  const world = await CollisionWorld.create();
  const { arm, elbow } = createArm();
  elbow.rotation.z = 1;
  const body = world.add(arm);
  const { position, skinIndex } = arm.geometry.attributes;
  skinIndex.array.fill(1);
  skinIndex.needsUpdate = true;
  body.refresh();
  expectHits(world, aimRays(arm, new Random(4), 30), 1e-5);
  position.setX(40, Number.NaN);
  position.needsUpdate = true;
  arm.geometry.setDrawRange(300, 900);
  body.refresh();
  const rays = aimRays(arm, new Random(5), 50);
  const faces = expectHits(world, rays, 1e-5).map((hit) => hit.faceIndex);
  expect(faces).toEqual(rays.map((ray) => ray.faceIndex));
  expect(world.stats).toMatchObject({ triangles: 294, skippedTriangles: 6 });
});

test('a named solid is fitted to the pose', async () => {
  const world = await CollisionWorld.create();
  const { arm, shoulder } = createArm();
  shoulder.rotation.z = -Math.PI / 2;
  arm.scale.setScalar(2);
  world.add(arm, { shape: 'box' });
  expectNear(world.castRay(new Vector3(9, 0, 0), new Vector3(-1, 0, 0)).distance, 5, 1e-5);
});

const FAULTS = {
  'skinIndex names bone 7': ({ arm }) => arm.geometry.attributes.skinIndex.setY(0, 7),
  'has no skeleton': ({ arm }) => Object.assign(arm, { skeleton: undefined }),
  'has no skinWeight': ({ arm }) => arm.geometry.deleteAttribute('skinWeight'),
  'its bone .*elbow.* must be finite': ({ elbow }) => elbow.position.setX(Number.NaN),
  'morphTargetInfluences.0. must be finite': ({ arm }) => arm.morphTargetInfluences.fill(Infinity),
};

describe.each(['mesh', 'bones'])("skin: '%s'", (skin) => {
  test.each(Object.keys(FAULTS))('add says: %s', async (message) => {
    const world = await CollisionWorld.create();
    const before = world.stats.bytesInUse;
    const parts = createArm();
    FAULTS[message](parts);
    expect(() => world.add(parts.arm, { skin })).toThrow(new RegExp(`arm.*${message}`));
    expect(world.stats).toMatchObject({ bodies: 0, bytesInUse: before });
  });

  test('a bone that turns non-finite is reported once, and the last pose stays', async () => {
    const world = await CollisionWorld.create();
    const { arm, elbow } = createArm();
    const body = world.add(arm, { type: 'kinematic', skin });
    const errors = [];
    world.addEventListener('error', ({ error }) => errors.push(error.message));
    elbow.rotation.z = Number.NaN;
    world.step(FRAME);
    world.step(FRAME);
    expect(errors).toEqual([expect.stringMatching(/arm.*elbow/)]);
    expect(() => body.refresh()).toThrow(RangeError);
    expect(world.castRay(new Vector3(0, 1.8, 5), FORWARD).bone).toBe(elbow);
    elbow.rotation.z = -Math.PI / 2;
    world.step(FRAME);
    expect(world.castRay(new Vector3(0.8, 1, 5), FORWARD).bone).toBe(elbow);
  });
});
