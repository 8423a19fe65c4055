import {
  BoxGeometry,
  CapsuleGeometry,
  Quaternion,
  SphereGeometry,
  TorusGeometry,
  TorusKnotGeometry,
  Vector3,
} from 'three';
import { describe, expect, test } from 'vitest';
import { expectNear, expectTrueCast, expectTrueSegment } from '../support/assertions.js';
import { Figure } from '../support/oracle.js';
import { Random } from '../support/random.js';
import { box, group, mesh, terrain, triangleMesh } from '../support/scenes.js';
import { createStage, PLACES } from '../support/stage.js';

const KINDS = {
  sphere(random) {
    const radius = random.magnitude(0.05, 20);
    return { least: radius, shape: { radius }, geometry: new SphereGeometry(radius) };
  },
  box(random) {
    const sides = random.chance(0.3) ? [2, 2, random.pick([2, 5])] : [...random.vector(0.1, 4)];
    const [width, height, depth] = sides;
    const geometry = new BoxGeometry(...sides, 1 + random.integer(4));
    return { least: Math.min(...sides) / 2, shape: { width, height, depth }, geometry };
  },
  capsule(random) {
    const [radius, height] = [random.between(0.1, 1), random.magnitude(0.1, 5)];
    const geometry = new CapsuleGeometry(radius, height, 4, random.pick([8, 16]));
    return { least: radius, shape: { radius, height }, geometry };
  },
  torus(random) {
    const radius = random.between(0.5, 3);
    const tube = radius * random.between(0.1, 0.7);
    return { least: tube, shape: { radius, tube }, geometry: new TorusGeometry(radius, tube) };
  },
};

const hills = (x, z) => Math.sin(x / 3) * Math.cos(z / 2) * 2;

describe.each(PLACES)('$name', (place) => {
  test.each(Object.keys(KINDS))('a fitted %s has its dimensions within 1%', async (type) => {
    const stage = await createStage(place);
    const random = new Random(7);
    for (let round = 0; round < 30; round++) {
      const { least, shape, geometry } = KINDS[type](random);
      const [baked, turn, offset] = [
        random.quaternion(),
        random.quaternion(),
        random.vector(-3, 3),
      ];
      const scale = random.pick([1, 0.01, 3]);
      geometry.applyQuaternion(baked).translate(...offset);
      const object = mesh(geometry.scale(1 / scale, 1 / scale, 1 / scale));
      object.quaternion.copy(turn);
      object.scale.setScalar(scale);
      stage.add(object, { shape: type });
      const center = stage.point(...offset.applyQuaternion(turn));
      const whole = new Quaternion().multiplyQuaternions(turn, baked);
      const expected = Figure.ofShape({ type, ...shape }, center, whole);
      for (let probe = 0; probe < 20; probe++) {
        const point = random.direction().multiplyScalar(30).add(center);
        const { distance } = stage.world.closestPoint(point);
        expectNear(distance, expected.gap(Figure.around([point])), least / 100, `round ${round}`);
      }
      stage.world.remove(object);
    }
  });

  test('terrain is the surface of its grid, in at most 6 bytes a cell', async () => {
    const stage = await createStage(place);
    const before = stage.world.stats.bytesInUse;
    const ground = terrain(100, 200, hills);
    stage.add(ground, { shape: 'terrain' });
    const scene = Figure.of(ground);
    const random = new Random(8);
    let hits = 0;
    for (let round = 0; round < 300; round++) {
      const [from, to] = [0, 1].map(() => random.vector(-55, 55).setY(random.between(-6, 6)));
      const [position, end] = [stage.point(...from), stage.point(...to)];
      const shape = { type: 'sphere', radius: 0.3 };
      const hit = stage.world.castSegment(position, end);
      const expected = scene.firstCrossing(position, end);
      expect(hit?.faceIndex).toBe(expected?.faceIndex);
      if (hit) expectNear(Figure.around([hit.point]).gap(scene), 0, 1e-4);
      if (hit) hits++;
      if (round > 60) continue;
      expectTrueCast(stage.world, scene, shape, { position, displacement: to.sub(from) });
    }
    expect(hits).toBeGreaterThan(100);
    expect((stage.world.stats.bytesInUse - before) / 200 ** 2).toBeLessThanOrEqual(6);
  });

  test('an object of several meshes is a compound, with its gaps', async () => {
    const stage = await createStage(place);
    const pair = group(box([1, 1, 1], [-1, 0, 0]), box([1, 2, 1], [1, 0, 0]));
    stage.add(pair, { shape: 'convex' });
    const scene = Figure.of(pair);
    const objects = [-1, 0, 1].map(
      (x) =>
        expectTrueSegment(stage.world, scene, stage.point(x, 5, 0), stage.point(x, -5, 0))?.object,
    );
    expect(objects.map((object) => pair.children.indexOf(object))).toEqual([0, -1, 1]);
  });

  test.each([
    ['flat', 0, 1],
    ['nearly flat', 1e-6, 1],
    ['duplicated', 1, 5],
  ])('a hull of %s points holds them all and no more', async (_, thickness, copies) => {
    const stage = await createStage(place);
    const random = new Random(9);
    const squash = new Vector3(1, thickness, 1);
    const points = Array.from({ length: 60 }, () => random.vector(-1, 1).multiply(squash));
    const corners = Array(copies).fill(points).flat();
    stage.add(triangleMesh(corners.map((point) => point.toArray())), { shape: 'convex' });
    const slab = { type: 'box', width: 20, height: 1, depth: 20 };
    for (let round = 0; round < 50; round++) {
      const direction = random.direction();
      const quaternion = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), direction);
      const start = stage.point(...direction.clone().multiplyScalar(5.5));
      const displacement = direction.clone().multiplyScalar(-10);
      const reach = Math.max(...points.map((point) => point.dot(direction)));
      const hit = stage.world.castShape(slab, start, displacement, { quaternion });
      expectNear(hit.distance, 5 - reach, 1e-3);
    }
  });
});

test('terrain explains itself when the geometry is not a grid', async () => {
  const { add } = await createStage();
  expect(() => add(mesh(new TorusKnotGeometry()), { shape: 'terrain' })).toThrow(/grid/);
});
