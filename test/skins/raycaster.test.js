import {
  DetachedBindMode,
  DoubleSide,
  Group,
  Mesh,
  MeshBasicMaterial,
  Raycaster,
  Vector3,
} from 'three';
import { CollisionRaycaster, CollisionWorld } from 'three-collide';
import { expect, test } from 'vitest';
import { compare } from '../raycaster/compare.js';
import { expectNear } from '../support/assertions.js';
import { Random } from '../support/random.js';
import { box } from '../support/scenes.js';
import { FAR, FRAME } from '../support/stage.js';
import { aimRays, armGeometry, createArm } from './figures.js';

function bentArm() {
  const parts = createArm();
  parts.elbow.rotation.set(0.3, 0.2, -1.4);
  parts.arm.morphTargetInfluences[0] = 0.7;
  parts.arm.material.side = DoubleSide;
  return parts;
}

function raysAt(object, count) {
  return aimRays(object, new Random(1), count).map(({ ray }) => [ray.origin, ray.direction]);
}

test.each(['attached', DetachedBindMode])('%s: every field is as in three.js', async (mode) => {
  const { arm } = bentArm();
  arm.bindMode = mode;
  arm.position.set(1, 2, 3);
  arm.scale.set(-2, 2, 2);
  arm.rotation.x = 1;
  const world = await CollisionWorld.create();
  expect(compare(world, arm, { rays: raysAt(arm, 100) })).toBeGreaterThan(190);
});

test('rays through posed vertices get the very hits of three.js', async () => {
  const { arm } = bentArm();
  arm.updateMatrixWorld(true);
  const random = new Random(2);
  const rays = Array.from({ length: 200 }, (_, vertex) => {
    const direction = random.direction();
    return [arm.getVertexPosition(vertex, new Vector3()).sub(direction), direction];
  });
  expect(compare(await CollisionWorld.create(), arm, { rays })).toBeGreaterThan(200);
});

test('a plain mesh with a morph and two materials', async () => {
  const materials = [new MeshBasicMaterial(), new MeshBasicMaterial({ side: DoubleSide })];
  const mesh = new Mesh(armGeometry({ isRelative: false }), [...materials, materials[0]]);
  mesh.morphTargetInfluences[0] = 0.9;
  const world = await CollisionWorld.create();
  expect(compare(world, mesh, { rays: raysAt(mesh, 100) })).toBeGreaterThan(90);
});

test('it follows the bones from cast to cast, and is right at 6,378 km', async () => {
  const { arm, elbow } = bentArm();
  const root = new Group().add(arm);
  const raycaster = new CollisionRaycaster(await CollisionWorld.create());
  for (const angle of [1, -2]) {
    elbow.rotation.x = angle;
    root.position.set(0, 0, 0);
    const rays = aimRays(root, new Random(3), 30);
    root.position.copy(FAR.origin);
    root.updateMatrixWorld(true);
    for (const { ray, distance } of rays) {
      raycaster.set(ray.origin.clone().add(FAR.origin), ray.direction);
      expectNear(raycaster.intersectObject(root)[0].distance, distance, 1e-4);
    }
  }
});

test('casting between steps does not rob a swing of its sweep', async () => {
  const world = await CollisionWorld.create();
  const { arm, shoulder } = createArm();
  world.add(arm, { type: 'kinematic', reportAll: true });
  world.add(box([0.01, 0.01, 1], [1, 1, 0]));
  shoulder.rotation.z = -Math.PI / 2;
  arm.updateMatrixWorld(true);
  const ray = [new Vector3(1.55, 0.01, 1), new Vector3(0, 0, -1)];
  const raycaster = new CollisionRaycaster(world, ...ray);
  expect(raycaster.intersectObject(arm)).toHaveLength(1);
  expect(world.step(FRAME).events[0].type).toBe('contactstart');
  expect(raycaster.intersectWorld()).toEqual(new Raycaster(...ray).intersectObject(arm));
});

test('disposing of the geometry frees its skin', async () => {
  const world = await CollisionWorld.create();
  const { arm } = bentArm();
  const [ray] = raysAt(arm, 1);
  const raycaster = new CollisionRaycaster(world, ...ray);
  for (let round = 0; round < 2; round++) {
    expect(raycaster.intersectObject(arm).length).toBeGreaterThan(0);
    expect(world.stats.bytesInUse).toBeGreaterThan(50_000);
    arm.geometry.dispose();
    expect(world.stats.bytesInUse).toBeLessThan(1000);
  }
});
