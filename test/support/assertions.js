import { expect } from 'vitest';
import { Figure } from './oracle.js';

/** Numbers, or points given as Vector3s or arrays, at most `tolerance` apart. */
export function expectNear(actual, expected, tolerance, label = '') {
  const [found, wanted] = [actual, expected].map((value) =>
    typeof value === 'number' ? [value] : [...(value ?? [Number.NaN])],
  );
  const error = Math.hypot(...wanted.map((value, index) => found[index] - value));
  expect(error, `${label} [${found}] should be [${wanted}]`).toBeLessThanOrEqual(tolerance);
}

export function expectBetween(actual, low, high, label) {
  expect(actual, label).toBeGreaterThanOrEqual(low);
  expect(actual, label).toBeLessThanOrEqual(high);
}

/** How deep a body may seem to graze, and how far short of a surface it may stop. */
export const GRAZE = 1e-4;
export const STOP_GAP = 1e-3;

/** Checks a straight `castShape` against the figure of the scene. Returns the hit. */
export function expectTrueCast(world, scene, shape, { position, displacement, quaternion }) {
  const label = JSON.stringify({ shape, position, displacement, quaternion });
  const hit = world.castShape(shape, position, displacement, { quaternion });
  const start = Figure.ofShape(shape, position, quaternion);
  const least = start.radius > 0 ? -GRAZE : 0;
  if (hit?.distance === 0) {
    expect(start.gap(scene, 2 * STOP_GAP), label).toBeLessThanOrEqual(STOP_GAP);
    return hit;
  }
  const travel = hit ? displacement.clone().setLength(hit.distance) : displacement;
  expect(start.swept(travel).gap(scene, GRAZE), `passes through: ${label}`).toBeGreaterThan(least);
  if (!hit) return hit;
  const end = Figure.ofShape(shape, position.clone().add(travel), quaternion);
  const point = Figure.around([hit.point]);
  expect(end.gap(scene, 2 * STOP_GAP), `stops early: ${label}`).toBeLessThanOrEqual(STOP_GAP);
  expect(point.gap(scene, 2 * STOP_GAP), `point off the scene: ${label}`).toBeLessThanOrEqual(
    STOP_GAP,
  );
  expect(point.gap(end, 1), `point off the shape: ${label}`).toBeLessThanOrEqual(STOP_GAP);
  expectNear(hit.normal.length(), 1, 1e-6, label);
  expect(hit.normal.dot(displacement), `normal faces away: ${label}`).toBeLessThan(0);
  return hit;
}

/** Checks `castSegment` against the figure of the scene. Returns the hit. */
export function expectTrueSegment(world, scene, from, to) {
  const label = JSON.stringify({ from, to });
  const hit = world.castSegment(from, to);
  const expected = scene.firstCrossing(from, to);
  expect(Boolean(hit), label).toBe(Boolean(expected));
  if (hit) expectNear(hit.distance, expected.distance, 1e-5, label);
  return hit;
}
