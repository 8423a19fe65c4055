import {
  BufferAttribute,
  BufferGeometry,
  Group,
  InstancedMesh,
  Line,
  Mesh,
  PerspectiveCamera,
  PointLight,
  Points,
  Sprite,
  Vector3,
} from 'three';
import {
  CharacterController,
  CollisionRaycaster,
  CollisionWorld,
  CollisionWorldHelper,
} from 'three-collide';
import { describe, expect, test } from 'vitest';
import { expectNear } from '../support/assertions.js';
import { box, floor, group, merge, mesh, triangleMesh } from '../support/scenes.js';

const DOWN = new Vector3(0, -1, 0);
const SPHERE = { type: 'sphere', radius: 0.25 };

function triangle(size, [x, y, z] = [0, 0, 0]) {
  return [
    [x - size, y, z - size],
    [x, y, z + size],
    [x + size, y, z - size],
  ];
}

function edited(object, edit) {
  edit(object);
  return object;
}

function copies(count) {
  const { geometry } = triangleMesh(triangle(20));
  const corners = Uint8Array.from({ length: 3 * count }, (_, i) => i % 3);
  return mesh(geometry.setIndex(new BufferAttribute(corners, 1)));
}

const slab = () => box([20, 2, 20], [0, -1, 0]);
const overhead = () => box([20, 1, 20], [0, 1.5, 0]);

const NOTHINGS = {
  'an empty group': () => group(new Group(), new Group()),
  'a mesh with no attributes': () => new Mesh(),
  'a mesh with no vertices': () => triangleMesh([]),
  'a mesh of two vertices': () => triangleMesh(triangle(1).slice(1)),
  'an empty index': () => edited(overhead(), ({ geometry }) => geometry.setIndex([])),
  'an empty draw range': () => edited(overhead(), ({ geometry }) => geometry.setDrawRange(0, 0)),
  'a draw range past the end': () => edited(overhead(), (it) => it.geometry.setDrawRange(99, 9)),
  'no instances': () => new InstancedMesh(overhead().geometry, undefined, 0),
  'zero scale': () => edited(overhead(), ({ scale }) => scale.setScalar(0)),
  'zero-area triangles': () => triangleMesh(triangle(0, [0, 1, 0])),
  'NaN vertices': () => triangleMesh(triangle(Number.NaN)),
  'lines, points, sprites, lights and cameras': () => {
    const geometry = new BufferGeometry().setFromPoints([DOWN, DOWN, DOWN].map((it) => it.clone()));
    const sprite = edited(new Sprite(), ({ position }) => position.set(0, -9, 0));
    const others = [new PointLight(), new PerspectiveCamera()];
    return group(new Line(geometry), new Points(geometry), sprite, ...others);
  },
};

/** Each has its upper surface at y = 0 around the origin. */
const FLOORS = {
  'duplicate triangles': () => merge(slab(), slab(), slab()),
  'inside-out winding': () => edited(slab(), ({ geometry }) => geometry.index.array.reverse()),
  'zero scale across it': () => edited(box([20, 2, 20]), ({ scale }) => scale.setY(0)),
  'millimetre units': () =>
    edited(group(box([2e4, 2e3, 2e4], [0, -1e3, 0])), ({ scale }) => scale.setScalar(1e-3)),
  'kilometre units': () =>
    edited(group(box([0.02, 2e-3, 0.02], [0, -1e-3, 0])), ({ scale }) => scale.setScalar(1e3)),
  'a 10 km triangle beside a 0.1 mm one': () =>
    triangleMesh([...triangle(5e3), ...triangle(5e-5, [3, 1e-3, 3])]),
  '200,000 copies of one triangle': () => copies(200_000),
  'every kind of nothing': () => group(floor(), ...Object.values(NOTHINGS).map((make) => make())),
};

test.each(Object.keys(FLOORS))('a floor with %s holds everything up', async (name) => {
  const world = await CollisionWorld.create();
  const level = FLOORS[name]();
  await world.addAsync(level);
  const above = new Vector3(0.1, 3, 0.2);
  expectNear(world.castRay(above, DOWN).distance, 3, 1e-6);
  expectNear(world.closestPoint(above).distance, 3, 1e-6);
  expectNear(world.castShape(SPHERE, above, new Vector3(0, -9, 0)).distance, 2.75, 1e-3);
  const raycaster = new CollisionRaycaster(world, above, DOWN);
  raycaster.firstHitOnly = true;
  raycaster.camera = new PerspectiveCamera();
  expectNear(raycaster.intersectWorld()[0].distance, 3, 1e-6);

  const character = new CharacterController(world, box([1, 1, 1], [-2, 0.1, 0]));
  const swept = world.add(box([1, 1, 1], [2, 1, 0]), { type: 'swept', shape: 'box' });
  const dynamic = world.add(box([1, 1, 1], [0, 0.6, -2]), { type: 'dynamic' });
  character.desiredVelocity.set(0, 0, 1);
  swept.object.position.y = -5;
  for (let frame = 0; frame < 3; frame++) world.step(0.1);
  expectNear(character.object.position, [-2, 0, 0.3], 5e-3);
  expectNear(swept.object.position, [2, 0.5, 0], 1e-3);
  expectNear(dynamic.object.position, [0, 0.5, -2], 0.01);
  world.dispose();
});

test('a 0.1 mm triangle beside a 10 km one is hit', async () => {
  const world = await CollisionWorld.create();
  world.add(FLOORS['a 10 km triangle beside a 0.1 mm one']());
  expect(world.castRay(new Vector3(3, 1, 3), DOWN).faceIndex).toBe(1);
  expect(world.castRay(new Vector3(3.0001, 1, 3), DOWN).faceIndex).toBe(0);
  expect(world.stats.skippedTriangles).toBe(0);
});

describe.each(['static', 'kinematic', 'swept', 'dynamic'])('as a %s body', (type) => {
  test.each(Object.keys(NOTHINGS))('%s collides with nothing, in any shape', async (name) => {
    const world = await CollisionWorld.create();
    const ground = world.add(floor());
    const helper = new CollisionWorldHelper(world);
    const errors = [];
    world.addEventListener('error', ({ error }) => errors.push(error));
    for (const shape of ['mesh', 'convex', 'box', 'sphere', 'capsule', 'torus', 'terrain']) {
      const body = world.add(NOTHINGS[name](), { type, shape });
      body.object.position.x += 0.1;
      expect(world.step(0.1).events, shape).toEqual([]);
      body.refresh();
      helper.update();
      expect(world.castRay(new Vector3(0, 9, 0), DOWN).body, shape).toBe(ground);
      // Of dynamic instances, only each one can be asked about.
      if (type === 'dynamic' && body.object.isInstancedMesh) continue;
      expect(world.intersects(body, ground), shape).toBe(false);
      expect(world.distance(body, ground), shape).toBe(Infinity);
      expect(world.castShape(body, DOWN, new Vector3(0, 9, 0)), shape).toBe(null);
      expect(body.object.position.length(), shape).toBeLessThan(9);
    }
    expect(errors).toEqual([]);
  });
});
