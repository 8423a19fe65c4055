import { PlaneGeometry, Quaternion, TorusGeometry, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { expectBetween, expectNear, expectTrueCast } from '../support/assertions.js';
import { Figure } from '../support/oracle.js';
import { Random } from '../support/random.js';
import { ball, beams, block, box, floor, group, mesh, wall } from '../support/scenes.js';
import { createStage, PLACES } from '../support/stage.js';

const SPHERE = { type: 'sphere', radius: 0.5 };
const SHAPES = [
  SPHERE,
  { type: 'capsule', radius: 0.2, height: 0.6 },
  { type: 'box', width: 1, height: 1, depth: 1 },
  { type: 'torus', radius: 0.4, tube: 0.1 },
];

describe.each(PLACES)('$name', (place) => {
  describe.each([
    { type: 'capsule', radius: 0.01, height: 2 },
    { type: 'box', width: 0.02, height: 2, depth: 0.02 },
  ])('M2: a spinning $type rod', (rod) => {
    test.each([0.3, 0.5, 1, 2, 3, -3])('stops at a post in %d turns', async (turns) => {
      const stage = await createStage(place);
      stage.add(box([0.01, 0.01, 4], [0.9, 0, 0]));
      const rotation = stage.vector(0, 0, 2 * Math.PI * turns);
      const hit = stage.world.castShape(rod, stage.point(0, 0, 0), new Vector3(), { rotation });
      const toCorner = Math.atan2(0.895, 0.005) - Math.asin(0.01 / Math.hypot(0.895, 0.005));
      expectBetween(hit.fraction * rotation.length(), toCorner - 1e-3 / 0.9, toCorner + 1e-4);
      expectNear(stage.local(hit.point).setZ(0), [0.895, -0.005 * Math.sign(turns), 0], 0.0101);
    });

    test('misses a post 2 mm out of its reach', async () => {
      const stage = await createStage(place);
      stage.add(block([1.002 + (rod.radius ?? 0), -0.005, -2], [1.03, 0.005, 2]));
      const rotation = stage.vector(0, 0, 6 * Math.PI);
      expect(
        stage.world.castShape(rod, stage.point(0, 0, 0), new Vector3(), { rotation }),
      ).toBeNull();
    });
  });

  test.each(['torus', { type: 'torus', radius: 1, tube: 0.25 }])(
    'M6: a sphere passes the hole of a torus and stops at its tube (%j)',
    async (shape) => {
      const stage = await createStage(place);
      stage.add(mesh(new TorusGeometry(1, 0.25)), { shape });
      const castFrom = (x, radius) =>
        stage.world.castShape(
          { type: 'sphere', radius },
          stage.point(x, 0, 5),
          stage.vector(0, 0, -10),
        );
      expect(castFrom(0, 0.74)).toBeNull();
      expectNear(castFrom(0, 2).distance, 5 - Math.sqrt(2.25 ** 2 - 1), 3e-3);
      expectNear(castFrom(1, 0.5).distance, 4.25, 3e-3);
    },
  );

  test.each([
    [{ type: 'capsule', radius: 0.2, height: 1.6 }, 1],
    [{ type: 'box', width: 0.3, height: 2, depth: 0.3 }, 1],
  ])('overlap leads %j out of a finely divided floor by its face', async (shape, halfHeight) => {
    const stage = await createStage(place);
    stage.add(mesh(new PlaneGeometry(4, 4, 80, 80).rotateX(-Math.PI / 2)));
    for (const height of [0.95, 0.6, 0.3, -0.3]) {
      const [hit] = stage.world.overlap(shape, stage.point(0.013, height, 0.021));
      expectNear(hit.depth, halfHeight - Math.abs(height), 1e-5);
      expectNear(hit.normal, stage.vector(0, Math.sign(height), 0), 1e-5);
      expectNear(stage.local(hit.point).y, 0, 1e-5);
    }
  });

  test('overlap leads a capsule off the rim of a finely divided floor sideways', async () => {
    const stage = await createStage(place);
    stage.add(mesh(new PlaneGeometry(4, 4, 80, 80).rotateX(-Math.PI / 2)));
    const shape = { type: 'capsule', radius: 0.2, height: 1.6 };
    const [hit] = stage.world.overlap(shape, stage.point(2.05, 0.1, 0.021));
    expectNear(hit.depth, 0.15, 1e-5);
    expectNear(hit.normal, stage.vector(1, 0, 0), 1e-5);
  });

  test.each([0, 0.7])('M7: flush cabinets are clear, turned by %d', async (angle) => {
    const stage = await createStage(place);
    const [left, right] = [box([0.6, 0.6, 0.6]), box([0.6, 0.6, 0.6], [0.6, 0, 0])];
    const kitchen = group(left, right);
    kitchen.rotation.y = angle;
    stage.root.add(kitchen);
    const [a, b] = [left, right].map((cabinet) => stage.world.add(cabinet, { shape: 'box' }));
    const meetsAt = (x, options) => {
      right.position.x = x;
      b.refresh();
      return stage.world.intersects(a, b, options);
    };
    const tolerant = [0.6, 0.596, 0.594, 0.59, 0].map((x) => meetsAt(x, { tolerance: 0.005 }));
    expect(tolerant).toEqual([false, false, true, true, true]);
    expect([meetsAt(0.6001), meetsAt(0.5999)]).toEqual([false, true]);
  });

  test.each([
    ['mesh', 'mesh', 1.5],
    ['mesh', 'box', 1.5],
    ['box', 'mesh', 0],
    ['convex', 'sphere', 0],
  ])('inside a %s, a %s is %d from it', async (outer, inner, distance) => {
    const { world, add } = await createStage(place);
    const [a, b] = [add(box([4, 4, 4]), { shape: outer }), add(box([1, 1, 1]), { shape: inner })];
    expect(world.intersects(a, b)).toBe(distance === 0);
    expectNear(world.distance(b, a), distance, 1e-6);
  });

  describe.each(SHAPES)('a $type', (shape) => {
    test.each(['mesh', 'box'])('that touches a %s is stopped only going in', async (kind) => {
      const stage = await createStage(place);
      stage.add(block([-50, -2, -50], [50, 0, 50]), { shape: kind });
      const cast = (...move) =>
        stage.world.castShape(shape, stage.point(0, 0.5, 0), stage.vector(...move));
      expect(cast(0, 1, 0)).toBeNull();
      expect(cast(20, 0, 7)).toBeNull();
      expectNear(cast(0, -1, 0).distance, 0, 1e-6);
      expectNear(cast(1, -0.1, 0).distance, 0, 1e-3);
    });

    test.each(['mesh', 'box'])('that overlaps a %s hits at once, with its depth', async (kind) => {
      const stage = await createStage(place);
      const ground = block([-50, -2, -50], [50, 0, 50]);
      stage.add(ground, { shape: kind });
      const position = stage.point(3, 0.45, 1);
      const hits = stage.world.overlap(shape, position);
      expect(hits.length).toBe(1);
      for (const hit of [hits[0], stage.world.castShape(shape, position, stage.vector(1, 1, 0))]) {
        expect(hit.distance).toBe(0);
        expect(hit.object).toBe(ground);
        expectNear(hit.depth, 0.05, 2e-4);
        expectNear(hit.normal, [0, 1, 0], 1e-2);
      }
    });

    test('is stopped by a 10 km floor after 5 km, at a grazing angle', async () => {
      const stage = await createStage(place);
      stage.add(floor(10_000));
      const hit = stage.world.castShape(
        shape,
        stage.point(-2000, 5.5, 9),
        stage.vector(6000, -6, 0),
      );
      expectBetween(5 - 6 * hit.fraction, -1e-4, 1e-3);
    });
  });

  test('casts among diagonal slivers agree with brute force', async () => {
    const stage = await createStage(place);
    const random = new Random(12);
    const thicket = beams(random, { count: 200, thickness: 0.01 });
    stage.add(thicket);
    const scene = Figure.of(thicket);
    let stops = 0;
    for (let round = 0; round < 60; round++) {
      const position = stage.point(...random.vector(-8, 8));
      const motion = {
        position,
        displacement: random.vector(-6, 6),
        quaternion: random.quaternion(),
      };
      if (expectTrueCast(stage.world, scene, SHAPES[round % 2], motion)?.distance > 0) stops++;
    }
    expect(stops).toBeGreaterThan(10);
  });

  test('the quaternion option turns a shape', async () => {
    const stage = await createStage(place);
    stage.add(wall(1));
    const quaternion = new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), Math.PI / 2);
    const rod = { type: 'capsule', radius: 0.1, height: 2 };
    expect(stage.world.overlap(rod, stage.point(0, 0, 0)).length).toBe(0);
    expect(stage.world.overlap(rod, stage.point(0, 0, 0), { quaternion }).length).toBe(1);
  });

  test('overlap gives one hit for each mesh touched', async () => {
    const stage = await createStage(place);
    const room = group(floor(10, 50), wall(0.4, { segments: 20 }), wall(-0.6));
    stage.add(room);
    const hits = stage.world.overlap(SPHERE, stage.point(0, 0.3, 0));
    const depths = room.children.map((part) => hits.find((hit) => hit.object === part)?.depth ?? 0);
    expect(hits.length).toBe(2);
    expectNear(depths, [0.2, 0.1, 0], 1e-5);
  });

  test.each(['sphere', 'capsule', 'box', 'convex'])(
    'a ray ignores a %s that it starts inside',
    async (shape) => {
      const stage = await createStage(place);
      const [shell, core] = [box([8, 8, 8]), ball(1)];
      stage.add(shell);
      stage.add(core, { shape });
      expect(stage.world.castRay(stage.point(3, 0, 0), stage.vector(-1, 0, 0)).object).toBe(core);
      const hit = stage.world.castRay(stage.point(0.1, 0, 0), stage.vector(1, 0, 0));
      expect(hit.object).toBe(shell);
      expectNear(hit.normal, [-1, 0, 0], 1e-6);
    },
  );

  test('every query heeds mask and exclude, and leaves triggers out', async () => {
    const { world, add, point, vector } = await createStage(place);
    const walls = [wall(1), wall(2), wall(3)];
    const bodies = walls.map((object, at) => add(object, { group: 1 << at }));
    add(box([0.2, 1, 1], [0.7, 0, 0]), { trigger: true });
    const origin = point(0, 0, 0);
    const queries = [
      (options) => world.castRay(origin, vector(1, 0, 0), options),
      (options) => world.castSegment(origin, point(9, 0, 0), options),
      (options) => world.castShape(SPHERE, origin, vector(9, 0, 0), options),
      (options) => world.closestPoint(origin, options),
      (options) =>
        world
          .overlap({ ...SPHERE, radius: 4 }, origin, options)
          .sort((a, b) => b.depth - a.depth)[0],
    ];
    const choices = [
      {},
      { mask: 6 },
      { exclude: walls[0] },
      { exclude: [bodies[0], walls[1]] },
      { mask: 8 },
    ];
    for (const query of queries) {
      expect(choices.map((options) => walls.indexOf(query(options)?.object))).toEqual([
        0, 1, 1, 2, -1,
      ]);
    }
    for (const query of [queries[0], queries[3]]) {
      expect([query({ far: 0.999 }), query({ far: 1.001 })].map(Boolean)).toEqual([false, true]);
    }
  });
});
