/** What each Status of src/core/status.h means, in their order. */
export const STATUS_MESSAGES = {
  OK: '',
  OUT_OF_MEMORY: 'out of memory',
  INDEX_OUT_OF_RANGE: 'geometry.index points past the last vertex',
  TOO_MANY_TRIANGLES: 'the geometry has too many triangles',
  NOT_A_GRID:
    "shape 'terrain' needs a regular grid of heights, such as a displaced PlaneGeometry; use shape 'mesh'",
  NOT_A_TORUS: "shape 'torus' needs a ring-shaped geometry",
};

/**
 * @param {number} status Not zero.
 * @param {string} subject
 */
export function statusError(status, subject) {
  return new RangeError(`${subject}: ${Object.values(STATUS_MESSAGES)[status]}.`);
}

/**
 * @param {number} status
 * @param {string} subject
 */
export function checkStatus(status, subject) {
  if (status !== 0) throw statusError(status, subject);
}

/** @param {string} subject */
export function outOfMemory(subject) {
  return statusError(1, subject);
}
