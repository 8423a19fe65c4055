import { Group, PerspectiveCamera, Scene, Vector3 } from 'three';
import { CollisionWorld, FloatingOrigin } from 'three-collide';
import { expect, test } from 'vitest';
import { expectNear } from '../support/assertions.js';
import { hasModels, loadModel, modelsNote } from '../support/models.js';
import { worldTriangles } from '../support/oracle.js';
import { Random } from '../support/random.js';
import { box, floor, group, terrain } from '../support/scenes.js';
import { createStage, FAR, FRAME, recordEvents } from '../support/stage.js';

const DOWN = new Vector3(0, -1, 0);

test.each([1e7, 1e9])("rays and casts at %d m agree with the origin's", async (distance) => {
  const stages = [
    await createStage(),
    await createStage({ origin: new Vector3(0.48, 0.6, -0.64).multiplyScalar(distance) }),
  ];
  for (const stage of stages) stage.add(terrain(40, 30, (x, z) => Math.sin(x) * Math.cos(z)));
  const random = new Random(distance);
  for (let i = 0; i < 300; i++) {
    const from = [random.between(-9, 9), 5, random.between(-9, 9)];
    const move = random.vector(-4, 4).setY(-10);
    const [near, far] = stages.map(({ world, point, local }) => [
      ...local(world.castRay(point(...from), move).point),
      world.castShape({ type: 'capsule', radius: 0.3, height: 1 }, point(...from), move).distance,
    ]);
    expectNear(far, near, 1e-3);
  }
});

test.skipIf(!hasModels)(
  `rays at a building under its real ECEF transform${modelsNote}`,
  async () => {
    const { scene, entry } = await loadModel('ecef-building.glb');
    const model = group(scene.rotateX(Math.PI / 2));
    model.matrixAutoUpdate = false;
    model.matrix.fromArray(entry.ecefTransform);
    const world = await CollisionWorld.create();
    world.add(model);
    const triangles = worldTriangles(model);
    const center = triangles[0].points[0].clone();
    expect(center.length()).toBeGreaterThan(6e6);
    const random = new Random(4);
    const rays = Array.from({ length: 200 }, () => {
      const [a, b, c] = random.pick(triangles).points;
      const direction = random.direction();
      return [a.clone().add(b).add(c).divideScalar(3).addScaledVector(direction, -80), direction];
    });
    const far = rays.map((ray) => world.castRay(...ray).distance);
    const home = await CollisionWorld.create();
    const root = group(model);
    root.position.sub(center);
    home.add(root);
    for (const [i, [from, direction]] of rays.entries()) {
      expectNear(far[i], home.castRay(from.sub(center), direction).distance, 1e-3);
    }
  },
);

test('shifts there and back move nothing, raise no event and rebuild nothing', async () => {
  const { world, root, add } = await createStage(FAR);
  root.rotation.set(0.3, 0.2, 0.1);
  add(floor());
  const lift = add(group(box([1, 1, 1], [3, 0.5, 0]), box([1, 1, 1], [5, 0.5, 0]).rotateY(1)), {
    type: 'kinematic',
    reportAll: true,
  });
  const crate = add(box([1, 1, 1], [0, 2, 0]), { type: 'swept', shape: 'box' });
  crate.object.position.y = 0;
  for (let i = 0; i < 2; i++) world.step(FRAME);
  const [place, stats, events] = [crate.object.position.clone(), world.stats, recordEvents(world)];
  const random = new Random(5);
  const total = new Vector3();
  for (let i = 0; i < 200; i++) {
    const offset =
      i % 2 ? root.position.clone() : random.direction().multiplyScalar(random.magnitude(1, 1e9));
    root.position.sub(offset);
    world.shiftOrigin(offset);
    total.add(offset);
    expect(world.step(FRAME).moved).toEqual([]);
    expect([lift.velocity.length(), lift.angularVelocity.length()]).toEqual([0, 0]);
  }
  expect([crate.object.position, world.stats, events, world.origin]).toEqual([
    place,
    stats,
    [],
    total,
  ]);
});

test('gravityCenter follows a shift, and origin cannot be edited', async () => {
  const world = await CollisionWorld.create();
  world.gravityCenter = new Vector3(0, -100, 0);
  world.shiftOrigin(new Vector3(1, 2, 3));
  world.origin.set(9, 9, 9);
  world.shiftOrigin(world.origin);
  expect([...world.origin, ...world.gravityCenter]).toEqual([2, 4, 6, -2, -104, -6]);
});

test.each([
  ['in the scene', (scene) => scene],
  ['under the root', (_, root) => root],
  ['on a turned rig', (scene) => scene.add(new Group().rotateZ(1)).children.at(-1)],
])('FloatingOrigin brings back a camera %s', async (_, parentOf) => {
  const world = await CollisionWorld.create();
  const ground = floor();
  ground.position.copy(FAR.origin);
  const root = group(ground);
  const camera = new PerspectiveCamera();
  parentOf(new Scene().add(root), root).add(camera);
  const eye = FAR.origin.clone().add(new Vector3(0, 2, 0));
  camera.position.copy(camera.parent.worldToLocal(eye.clone()));
  world.add(ground);
  const floating = new FloatingOrigin(world, root, camera, { threshold: 100 });
  const offsets = [];
  floating.addEventListener('shift', (event) => offsets.push(event.offset));
  floating.update();
  expectNear(camera.matrixWorld.elements.slice(12, 15), [0, 0, 0], 1e-8);
  expectNear(ground.matrixWorld.elements.slice(12, 15), [0, -2, 0], 1e-8);
  expectNear(world.castRay(new Vector3(), DOWN).point, [0, -2, 0], 1e-8);
  expectNear(world.origin, eye, 1e-8);
  camera.position.x += 99;
  floating.update();
  expect(offsets).toEqual([world.origin]);
  camera.position.x += 2;
  floating.update();
  expectNear(offsets[1].length(), 101, 1e-8);
});
