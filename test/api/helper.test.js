import { Box3, BoxGeometry, Group, InstancedMesh, Matrix4, Raycaster, Vector3 } from 'three';
import { CollisionWorld, CollisionWorldHelper } from 'three-collide';
import { expect, test } from 'vitest';
import { expectNear } from '../support/assertions.js';
import { Random } from '../support/random.js';
import { beams, box, floor, group } from '../support/scenes.js';

const INKS = { aabb: [0.1, 0.4, 1], obb: [1, 0.45, 0], shape: [0.1, 1, 0.2], contact: [1, 0, 0] };

/** The ends of the lines of one colour, in the scene's space. */
function pointsOf(helper, ink) {
  const [lines] = helper.children;
  const { attributes, drawRange } = lines.geometry;
  const wanted = new Vector3(...INKS[ink]);
  const read = (name, i) => new Vector3().fromBufferAttribute(attributes[name], i);
  return Array.from({ length: drawRange.count }, (_, i) => i)
    .filter((i) => read('color', i).distanceTo(wanted) < 1e-6)
    .map((i) => lines.localToWorld(read('position', i)));
}

test.each([
  [{ type: 'sphere', radius: 2 }, [4, 4, 4]],
  [{ type: 'capsule', radius: 1, height: 3 }, [2, 5, 2]],
  [{ type: 'box', width: 1, height: 2, depth: 3 }, [1, 2, 3]],
  [{ type: 'torus', radius: 2, tube: 0.5 }, [5, 5, 1]],
  ['convex', [3, 2, 1]],
  ['mesh', [3, 2, 1]],
])('%j is drawn on its surface, far from the origin and under any parent', async (shape, size) => {
  const world = await CollisionWorld.create();
  const center = [6_378_137.3, 20, -7];
  world.add(box([3, 2, 1], center), { shape });
  const helper = new CollisionWorldHelper(world);
  group(helper).rotateY(1).scale.setScalar(3);
  helper.update();
  for (const ink of ['shape', 'aabb']) {
    const bounds = new Box3().setFromPoints(pointsOf(helper, ink));
    expectNear(bounds.getSize(new Vector3()), size, 1e-3, ink);
    expectNear(bounds.getCenter(new Vector3()), center, 1e-3, ink);
  }
  for (const point of pointsOf(helper, 'shape')) {
    expect(world.closestPoint(point).distance).toBeLessThan(1e-3);
  }
});

test('OBBs hug diagonal beams, and depth limits what is drawn', async () => {
  const world = await CollisionWorld.create();
  world.add(beams(new Random(1), { count: 1 }));
  world.add(beams(new Random(2), { count: 30 }));
  const helper = new CollisionWorldHelper(world, { depth: Infinity });
  const gaps = pointsOf(helper, 'obb').map((point) => world.closestPoint(point).distance);
  expect(gaps.length).toBeGreaterThan(100);
  expect(gaps.sort((a, b) => a - b)[gaps.length >> 2]).toBeLessThan(0.1);
  helper.depth = 0;
  helper.update();
  expect([pointsOf(helper, 'obb').length, pointsOf(helper, 'aabb').length]).toEqual([0, 48]);
});

test('a contact is drawn while it lasts', async () => {
  const world = await CollisionWorld.create();
  world.add(floor());
  const object = new Group().translateX(3).translateY(1);
  world.add(object, { type: 'swept', shape: { type: 'sphere', radius: 0.5 } });
  const helper = new CollisionWorldHelper(world);
  const marksAt = (height) => {
    object.position.y = height;
    world.step(0.01);
    helper.update();
    return pointsOf(helper, 'contact');
  };
  expectNear(marksAt(0)[0], [3, 0, 0], 1e-3);
  expect(marksAt(1)).toEqual([]);
});

test('a large scene is cut off, and a radius follows its centre', async () => {
  const world = await CollisionWorld.create();
  const row = new InstancedMesh(new BoxGeometry(), undefined, 10_000);
  for (let i = 0; i < row.count; i++)
    row.setMatrixAt(i, new Matrix4().makeTranslation(3 * i, 0, 0));
  world.add(row);
  expect(new CollisionWorldHelper(world).children[0].geometry.drawRange.count).toBe(2 * 32_768);
  const center = new Vector3();
  const helper = new CollisionWorldHelper(world, { center, radius: 4 });
  center.x = 9000;
  helper.update();
  const { min, max } = new Box3().setFromPoints(pointsOf(helper, 'shape'));
  expectNear([min.x, max.x], [8996.5, 9003.5], 1e-3);
});

test('it is not hit by rays, checks its options, and gives its memory back', async () => {
  const world = await CollisionWorld.create();
  world.add(box([1, 1, 1]));
  const before = world.stats;
  const helper = new CollisionWorldHelper(world);
  expect(new Raycaster(new Vector3(0, 0, 5)).intersectObject(helper)).toEqual([]);
  expect(() => new CollisionWorldHelper(world, { depth: -1 })).toThrow(RangeError);
  expect(() => new CollisionWorldHelper({})).toThrow(/CollisionWorld/);
  helper.dispose();
  helper.dispose();
  expect(world.stats).toEqual(before);
  expect(() => helper.update()).toThrow(/disposed/);
});
