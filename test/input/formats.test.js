import {
  BackSide,
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  IcosahedronGeometry,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  PlaneGeometry,
  TorusKnotGeometry,
  Vector3,
} from 'three';
import { describe, expect, test } from 'vitest';
import {
  expectBetween,
  expectNear,
  expectTrueCast,
  expectTrueSegment,
} from '../support/assertions.js';
import { Figure, worldTriangles } from '../support/oracle.js';
import { Random } from '../support/random.js';
import { box, DEGREE, group, merge, mesh, triangleMesh } from '../support/scenes.js';
import { createStage, FRAME, PLACES } from '../support/stage.js';

function cubeWith(makePositions) {
  const cube = new BoxGeometry(2, 2, 2);
  return mesh(cube.setAttribute('position', makePositions(cube.attributes.position.array)));
}

const CUBES = {
  indexed: () => box([2, 2, 2]),
  unindexed: () => mesh(new BoxGeometry(2, 2, 2).toNonIndexed()),
  interleaved: () =>
    cubeWith((positions) => {
      const array = new Float32Array(24 * 8).fill(77);
      for (let i = 0; i < 24; i++) array.set(positions.subarray(3 * i, 3 * i + 3), 8 * i + 3);
      return new InterleavedBufferAttribute(new InterleavedBuffer(array, 8), 3, 3);
    }),
  'normalised Int16': () => {
    const quantise = (positions) => Int16Array.from(positions, (value) => value * 8192);
    const cube = cubeWith((positions) => new BufferAttribute(quantise(positions), 3, true));
    cube.scale.setScalar(32767 / 8192);
    return cube;
  },
};

function scaled(object, x, y, z) {
  object.scale.set(x, y, z);
  return object;
}

function turned(object) {
  object.rotation.set(0, 45 * DEGREE, 0);
  return object;
}

const DISTORTED = {
  'a mirrored cube': () => scaled(box([2, 2, 2]), -1, 1, 1),
  'a sheared cube': () => scaled(group(turned(box([2, 2, 2]))), 3, 1, 0.5),
  'a plane with no depth': () => turned(scaled(mesh(new PlaneGeometry(3, 3)), 1, 1, 0)),
  'a cube pressed flat': () => scaled(group(turned(box([2, 2, 2]))), 1, 0, 1),
  'a cube drawn out 10,000 times': () => turned(scaled(box([0.0002, 200, 2]), 1e4, 0.01, -1)),
};

/** Sends rays and spheres at whatever is in the middle of the stage. Returns the count of hits. */
function probeAgainstOracle(stage, scene) {
  const random = new Random(1);
  let hits = 0;
  for (let round = 0; round < 200; round++) {
    const from = stage.point(...random.direction().multiplyScalar(8));
    const to = stage.point(...random.vector(-1.5, 1.5));
    if (expectTrueSegment(stage.world, scene, from, to)) hits++;
    const motion = { position: from, displacement: to.clone().sub(from) };
    expectTrueCast(stage.world, scene, { type: 'sphere', radius: 0.25 }, motion);
  }
  return hits;
}

describe.each(PLACES)('$name', (place) => {
  test.each(Object.keys(CUBES))('I1: a cube that is %s gives the same results', async (name) => {
    const stage = await createStage(place);
    const cube = CUBES[name]();
    stage.add(cube);
    const hit = stage.world.castRay(stage.point(5, 0.5, 0.25), stage.vector(-3, 0, 0));
    expectNear(hit.distance, 4, 1e-6);
    expectNear(stage.local(hit.point), [1, 0.5, 0.25], 1e-6);
    expectNear(hit.normal, [1, 0, 0], 1e-6);
    expect(hit.object).toBe(cube);
    expect(hit.faceIndex).toBe(0);
    expect(probeAgainstOracle(stage, Figure.of(cube))).toBeGreaterThan(50);

    const mover = box([0.1, 0.1, 0.1], [5, -0.5, -0.25]);
    stage.add(mover, { type: 'swept', shape: { type: 'sphere', radius: 0.1 } });
    mover.position.x = -5;
    const { events } = stage.world.step(FRAME);
    expectBetween(mover.position.x, 1.1 - 1e-6, 1.101);
    expect(events.map((event) => event.faceIndexB)).toEqual([1]);
    expectNear(stage.local(events[0].point), [1, -0.5, -0.25], 1e-3);
  });

  test.each(Object.keys(DISTORTED))('I2: %s agrees with brute force', async (name) => {
    const stage = await createStage(place);
    const object = DISTORTED[name]();
    stage.add(object);
    expect(probeAgainstOracle(stage, Figure.of(object))).toBeGreaterThan(30);
  });

  test('I3: only the draw range exists, under its original face indices', async () => {
    const stage = await createStage(place);
    const row = merge(...Array.from({ length: 100 }, (_, at) => box([1, 1, 1], [2 * at, 0, 0])));
    const { geometry } = row;
    geometry.setIndex(Array.from({ length: 3600 }, (_, corner) => corner));
    geometry.addGroup(0, 720, 0);
    geometry.addGroup(720, 2880, 1);
    geometry.setDrawRange(360, 720);
    row.material = [row.material, row.material];
    const before = geometry.clone();
    stage.add(row);
    for (let at = 0; at < 100; at++) {
      const hit = stage.world.castRay(stage.point(2 * at - 0.2, 5, -0.3), stage.vector(0, -1, 0));
      expect(hit?.faceIndex).toBe(at >= 10 && at < 30 ? 12 * at + 4 : undefined);
    }
    expect(stage.world.stats.triangles).toBe(240);
    expect(geometry.index.array).toEqual(before.index.array);
    expect(geometry.attributes.position.array).toEqual(before.attributes.position.array);
    expect(geometry.groups).toEqual(before.groups);
  });

  test('I5: a point, a line and a NaN are skipped and counted', async () => {
    const stage = await createStage(place);
    const random = new Random(5);
    const corners = Array.from({ length: 1000 }, () => {
      const center = random.vector(-2, 2);
      return [0, 1, 2].map(() => random.vector(-0.3, 0.3).add(center).toArray());
    });
    const onAxis = (...xs) => xs.map((x) => [x, 0, 0]);
    corners.splice(0, 0, onAxis(1, 1, 1));
    corners.splice(500, 0, onAxis(-1, 0, 2));
    corners.splice(700, 0, [[Number.NaN, 1, 1], ...onAxis(0, 1)]);
    const soup = triangleMesh(corners.flat());
    stage.add(soup);
    expect(stage.world.stats.skippedTriangles).toBe(3);
    const scene = Figure.of(soup);
    expect(probeAgainstOracle(stage, scene)).toBeGreaterThan(100);
    for (let round = 0; round < 100; round++) {
      const [from, to] = [0, 1].map(() => stage.point(...random.vector(-2, 2)));
      const expected = scene.firstCrossing(from, to);
      expect(stage.world.castSegment(from, to)?.faceIndex).toBe(expected?.faceIndex);
    }
  });

  test.each([
    ['a cube', () => new BoxGeometry(2, 2, 2, 8, 8, 8), [1, 1, 1]],
    ['a ball', () => new IcosahedronGeometry(1, 8), [1, 1, 1]],
    ['a tiny ball', () => new IcosahedronGeometry(1, 4), [1e-3, 1e-3, 1e-3]],
    ['a huge mirrored egg', () => new IcosahedronGeometry(1, 6), [-3000, 700, 50]],
  ])('I6: no ray escapes from %s by a vertex or an edge', async (_, makeGeometry, scale) => {
    const stage = await createStage(place);
    const shell = scaled(mesh(makeGeometry()), ...scale);
    const random = new Random(6);
    stage.add(shell);
    const inside = () => stage.point(...random.vector(-0.4, 0.4).multiply(new Vector3(...scale)));
    let escapes = 0;
    for (const { points } of worldTriangles(shell)) {
      points.forEach((corner, at) => {
        const onEdge = corner.clone().lerp(points[(at + 1) % 3], random.next());
        for (const origin of [stage.point(0, 0, 0), inside()]) {
          for (const aim of [corner, onEdge]) {
            if (!stage.world.castRay(origin, aim.clone().sub(origin))) escapes++;
          }
        }
      });
    }
    expect(escapes).toBe(0);
  });

  test('invisible and one-sided meshes collide from both sides', async () => {
    const stage = await createStage(place);
    const knot = mesh(new TorusKnotGeometry(1, 0.4, 40, 6));
    knot.material = knot.material.clone();
    knot.material.side = BackSide;
    knot.visible = false;
    stage.add(group(knot, mesh(new BufferGeometry().setFromPoints([]))));
    expect(probeAgainstOracle(stage, Figure.of(knot))).toBeGreaterThan(50);
  });
});
