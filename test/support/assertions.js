import { expect } from 'vitest';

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
