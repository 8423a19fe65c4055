import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { expectBetween, expectNear } from './assertions.js';
import { Figure } from './oracle.js';
import { Random } from './random.js';
import { beams, box } from './scenes.js';
import { simplexDistance } from './simplex.js';

function samples([a, b = a, c = b], count) {
  const points = [];
  for (let i = 0; i <= count; i++) {
    for (let j = 0; j <= count; j++)
      points.push(
        a
          .clone()
          .lerp(b, i / count)
          .lerp(c, j / count),
      );
  }
  return points;
}

test('the distance between simplices is the least between samples of them', () => {
  const random = new Random(1);
  const simplex = () => Array.from({ length: 1 + random.integer(3) }, () => random.vector(0, 1));
  for (let round = 0; round < 100; round++) {
    const [a, b] = [simplex(), simplex()];
    const others = samples(b, 20);
    let least = Infinity;
    for (const p of samples(a, 20))
      for (const q of others) least = Math.min(least, p.distanceTo(q));
    expectBetween(simplexDistance(a, b), least - 0.04, least + 1e-12);
  }
});

test('a figure finds the nearest of all its triangles', () => {
  const random = new Random(2);
  const figure = Figure.of(beams(random, { count: 30 }));
  for (let round = 0; round < 50; round++) {
    const segment = [random.vector(-8, 8), random.vector(-8, 8)];
    const least = Math.min(...figure.pieces.map(({ points }) => simplexDistance(points, segment)));
    expectNear(figure.gap(Figure.around(segment, 0.1)), least - 0.1, 1e-12);
  }
});

test('solids are filled, surfaces are hollow, and a sweep covers its path', () => {
  const centre = Figure.around([new Vector3()]);
  expect(Figure.of(box([2, 2, 2])).gap(centre)).toBe(1);
  expect(Figure.ofShape({ type: 'box', width: 2, height: 2, depth: 2 }).gap(centre)).toBe(0);
  expectNear(Figure.ofShape({ type: 'torus', radius: 1, tube: 0.25 }).gap(centre), 0.75, 2e-5);
  const capsule = Figure.ofShape(
    { type: 'capsule', radius: 0.5, height: 2 },
    new Vector3(-5, 0, 2),
  );
  expectNear(capsule.swept(new Vector3(10, 0, 0)).gap(centre), 1.5, 1e-12);
  const crossing = Figure.of(box([2, 2, 2])).firstCrossing(new Vector3(5, 0, 0), new Vector3());
  expect(crossing.distance).toBe(4);
});
