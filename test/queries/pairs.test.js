import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { expectNear, STOP_GAP } from '../support/assertions.js';
import { Figure } from '../support/oracle.js';
import { Random } from '../support/random.js';
import { addSpecimen, KINDS, leastGapAlong, PAIRS, poseAlong } from '../support/specimens.js';
import { createStage, PLACES } from '../support/stage.js';

/** Both the library and the oracle take a torus for a ring of capsules. */
const TOLERANCE = 3e-4;

function expectOn(figure, point, label) {
  expect(figure.gap(Figure.around([point])), label).toBeLessThanOrEqual(STOP_GAP);
}

async function forEachRound(seed, rounds, check) {
  const random = new Random(seed);
  for (let round = 0; round < rounds; round++) {
    const stage = await createStage(PLACES[round % 2]);
    check(stage, random, `round ${round}`);
    stage.world.dispose();
  }
}

describe.each(PAIRS.map((pair, seed) => [...pair, seed]))('%s and %s', (kindA, kindB, seed) => {
  test('distance, intersects and overlap agree with brute force', async () => {
    const outcomes = new Set();
    await forEachRound(seed, 24, (stage, random, label) => {
      const { world } = stage;
      const offset = random.direction().multiplyScalar(random.magnitude(0.05, 3));
      const a = addSpecimen(stage, kindA, random, offset);
      const b = addSpecimen(stage, kindB, random, new Vector3());
      const [figureA, figureB] = [a.figureAt(), b.figureAt()];
      const gap = figureA.gap(figureB);
      const target = { pointA: new Vector3(), pointB: new Vector3() };
      expectNear(world.distance(a.body, b.body, target), Math.max(gap, 0), TOLERANCE, label);
      if (gap !== 0 && Math.abs(gap) < TOLERANCE) return;
      outcomes.add(gap > 0);
      expect(world.intersects(a.body, b.body), label).toBe(gap <= 0);
      const hits = world.overlap(a.body, stage.point(...offset));
      expect(hits.length, label).toBe(gap > 0 ? 0 : 1);
      if (gap <= 0) {
        expect(hits[0].body).toBe(b.body);
        expect(hits[0].depth, label).toBeGreaterThanOrEqual(-gap - TOLERANCE);
        return;
      }
      expectOn(figureA, stage.local(target.pointA), label);
      expectOn(figureB, stage.local(target.pointB), label);
      expectNear(target.pointA.distanceTo(target.pointB), gap, TOLERANCE, label);
    });
    expect(outcomes.size).toBe(2);
  });

  test.each([
    ['straight', 0],
    ['spinning', 9],
  ])('a %s cast stops at the first contact', async (_, greatestAngle) => {
    let stops = 0;
    await forEachRound(seed + 100, 8, (stage, random, label) => {
      const position = random.direction().multiplyScalar(4);
      const a = addSpecimen(stage, kindA, random, position);
      const obstacle = addSpecimen(stage, kindB, random, new Vector3()).figureAt();
      const aim = random.pick(obstacle.pieces).points[0].clone().add(random.vector(-0.25, 0.25));
      const displacement = aim.sub(position).multiplyScalar(random.magnitude(1, 4));
      const rotation = random.direction().multiplyScalar(random.between(0, greatestAngle));
      const motion = { position, quaternion: a.object.quaternion, displacement, rotation };
      const hit = stage.world.castShape(a.body, stage.point(...position), displacement, {
        rotation,
      });
      const fraction = hit?.fraction ?? 1;
      const end = a.figureAt(...poseAlong(motion, fraction));
      expect(leastGapAlong(a, motion, fraction, obstacle), label).toBeGreaterThan(-TOLERANCE);
      if (!hit) return;
      stops++;
      expect(end.gap(obstacle), label).toBeLessThanOrEqual(STOP_GAP);
      expectNear(hit.distance, fraction * displacement.length(), 1e-6, label);
      expectOn(end, stage.local(hit.point), label);
      expectOn(obstacle, stage.local(hit.point), label);
    });
    expect(stops).toBeGreaterThan(0);
  });
});

test.each(KINDS)('nearest points and rays on a %s agree with brute force', async (kind) => {
  let hits = 0;
  await forEachRound(200, 100, (stage, random, label) => {
    const figure = addSpecimen(stage, kind, random, new Vector3()).figureAt();
    const from = random.direction().multiplyScalar(random.between(0.5, 3));
    const gap = figure.gap(Figure.around([from]));
    if (gap <= TOLERANCE) return;
    const nearest = stage.world.closestPoint(stage.point(...from));
    expectNear(nearest.distance, gap, TOLERANCE, label);
    expectOn(figure, stage.local(nearest.point), label);
    expectNear(stage.local(nearest.point).addScaledVector(nearest.normal, gap), from, 1e-3, label);

    const to = random.vector(-0.4, 0.4).sub(from);
    const hit = stage.world.castSegment(stage.point(...from), stage.point(...to));
    const end = hit ? stage.local(hit.point).lerp(from, 1e-3) : to;
    const least = figure.radius > 0 ? -TOLERANCE : 0;
    expect(figure.gap(Figure.around([from, end])), label).toBeGreaterThan(least);
    if (!hit) return;
    hits++;
    expectNear(figure.gap(Figure.around([stage.local(hit.point)])), 0, TOLERANCE, label);
  });
  expect(hits).toBeGreaterThan(5);
});
