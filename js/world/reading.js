// Fills three.js values from the module's numbers. Their own `fromArray` makes garbage of every
// number, once a loader has given it other kinds of array.

/** @import { Matrix4, Vector3 } from 'three' */

/**
 * @param {Float64Array} block
 * @param {number} at
 * @param {Vector3} vector
 */
export function readVector(block, at, vector) {
  vector.x = block[at];
  vector.y = block[at + 1];
  vector.z = block[at + 2];
  return vector;
}

/**
 * @param {ArrayLike<number>} floats
 * @param {number} at
 * @param {Matrix4} matrix
 */
export function readMatrix(floats, at, matrix) {
  const { elements } = matrix;
  for (let i = 0; i < 16; i++) elements[i] = floats[at + i];
  return matrix;
}
