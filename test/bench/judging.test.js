// The benchmark's own verdicts, which need none of the peers.
import { Plane, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { disagreements } from '../../bench/harness/agreement.js';
import { judge } from '../../bench/harness/table.js';
import { deepestPenetration, toSolid } from '../../bench/scenes/penetration.js';

test("answers are held to the peers' median, and NaN is never equal", () => {
  const entrants = [
    { name: 'collide', answers: [1, 2.5, Number.NaN, -1] },
    { name: 'jolt', answers: [1, 2, 3, -1] },
    { name: 'physx', answers: [1.001, 2, 3, -1] },
    { name: 'havok', answers: [1, 2.5, 3, -1] },
  ];
  expect(disagreements(entrants, 0.01)).toEqual({ collide: 0.5, jolt: 0, physx: 0, havok: 0.25 });
});

test('the lead is over the best peer that ran, and a wrong answer breaks the row', () => {
  const peers = [
    { name: 'jolt', value: 6 },
    { name: 'physx', value: 3 },
    { name: 'havok', error: 'out of memory' },
  ];
  const verdict = (ours) => judge({ lead: 2, results: [{ name: 'collide', ...ours }, ...peers] });
  expect(verdict({ value: 1 })).toMatchObject({ lead: 3, isShort: false, isBroken: false });
  expect(verdict({ value: 2 })).toMatchObject({ lead: 1.5, isShort: true });
  expect(verdict({ value: 1, agrees: false }).isBroken).toBe(true);
  expect(verdict({ error: 'trapped' }).isBroken).toBe(true);
});

test('penetration matches closed forms', () => {
  const solid = (shape, x, y, angle = 0) =>
    toSolid(shape, 0.5, [x, y, 0, 0, 0, Math.sin(angle / 2), Math.cos(angle / 2)]);
  const depth = (...solids) => deepestPenetration(solids, [new Plane(new Vector3(0, 1, 0), 0)]);
  const onEdge = Math.PI / 4;
  expect(depth(solid('sphere', 0, 5), solid('sphere', 1.1, 5))).toBe(0);
  expect(depth(solid('sphere', 0, 5), solid('sphere', 0.9, 5))).toBeCloseTo(0.1, 9);
  expect(depth(solid('box', 0, 5), solid('sphere', 0.74, 5.82))).toBeCloseTo(0.1, 9);
  expect(depth(solid('box', 0, 5), solid('box', 1.1, 5, onEdge))).toBeCloseTo(
    Math.SQRT1_2 - 0.6,
    9,
  );
  expect(depth(solid('box', 0, 0.6, onEdge))).toBeCloseTo(Math.SQRT1_2 - 0.6, 9);
});
