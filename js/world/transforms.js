// World matrices. three.js's own updates recurse, and so overflow the stack on a deep scene.

import { Object3D } from 'three';
import { describe, LIMIT } from '../checks.js';
import { AT_MATRIX } from '../engine/layout.js';

/** @import { Matrix4 } from 'three' */

/**
 * A stack that keeps its room, where an array gives it back as it empties.
 * @template Item
 */
export class Stack {
  /** @type {(Item | undefined)[]} */
  #items = [];
  size = 0;

  /** @param {Item} item */
  push(item) {
    this.#items[this.size++] = item;
  }

  pop() {
    const item = /** @type {Item} */ (this.#items[--this.size]);
    this.#items[this.size] = undefined;
    return item;
  }
}

/** @type {Stack<Object3D>} */
const ancestors = /* @__PURE__ */ new Stack();

/** Kept, because asking a class for its prototype is slow. */
const STOCK = /* @__PURE__ */ (() => Object3D.prototype)();

/**
 * Updates an object's world matrix from its parent's, as that stands.
 * @param {Object3D} object
 */
export function updateOwnMatrix(object) {
  // A class with an update of its own keeps more in step, such as a camera's inverse.
  if (object.updateWorldMatrix !== STOCK.updateWorldMatrix) {
    object.matrixWorldNeedsUpdate = true;
    object.updateWorldMatrix(false, false);
    object.matrixWorldNeedsUpdate = true;
    return;
  }
  if (object.matrixAutoUpdate) object.updateMatrix();
  if (object.matrixWorldAutoUpdate) {
    if (object.parent === null) object.matrixWorld.copy(object.matrix);
    else object.matrixWorld.multiplyMatrices(object.parent.matrixWorld, object.matrix);
  }
}

/**
 * Updates the world matrices of an object and its ancestors.
 * @param {Object3D | null} object
 */
export function updateMatrixChain(object) {
  const base = ancestors.size;
  for (let node = object; node !== null; node = node.parent) ancestors.push(node);
  while (ancestors.size > base) updateOwnMatrix(ancestors.pop());
}

/**
 * The objects between a root and some of its descendants, parents first.
 * @param {Object3D | null} root Null to go up to the top.
 * @param {Object3D[]} descendants
 */
export function pathsTo(root, descendants) {
  const known = new Set([root]);
  for (const descendant of descendants) {
    const path = [];
    /** @type {Object3D | null} */
    let object = descendant;
    for (; object && !known.has(object); object = object.parent) path.push(object);
    for (let i = path.length - 1; i >= 0; i--) known.add(path[i]);
  }
  return /** @type {Object3D[]} */ ([...known].slice(1));
}

/**
 * Copies a matrix to AT_MATRIX.
 * @param {Float64Array} block
 * @param {Matrix4} matrix
 */
export function writeMatrix(block, { elements }) {
  for (let i = 0; i < 16; i++) block[AT_MATRIX + i] = elements[i];
}

/**
 * Copies the world matrix of an object, or of a part of it, to AT_MATRIX. Throws unless it is finite
 * and within the limits.
 * @param {Float64Array} block
 * @param {Object3D} object
 * @param {Matrix4} [matrix]
 * @param {number} [instance]
 */
export function writeWorldMatrix(block, object, matrix = object.matrixWorld, instance = undefined) {
  writeMatrix(block, matrix);
  for (let i = 0; i < 15; i++) {
    if (Math.abs(block[AT_MATRIX + i]) <= LIMIT) continue;
    const part = instance === undefined ? '' : ` of instance ${instance}`;
    throw new RangeError(
      `${describe(object)}: the transform${part} must be finite and within ±1e+12, ` +
        `but its world matrix holds ${block[AT_MATRIX + i]}.`,
    );
  }
}

/**
 * Brings `copy`, from `at`, up to date with 16 of `elements`, from the same place.
 * @param {Float64Array} copy
 * @param {ArrayLike<number>} elements
 * @param {number} [at]
 * @returns {boolean} Whether they differed.
 */
export function takeChange(copy, elements, at = 0) {
  let i = at;
  while (i < at + 16 && copy[i] === elements[i]) i++;
  if (i === at + 16) return false;
  for (; i < at + 16; i++) copy[i] = elements[i];
  return true;
}

/**
 * Whether a matrix scales some directions more than others.
 * @param {ArrayLike<number>} elements
 */
export function isUneven(elements) {
  const dot = (/** @type {number} */ a, /** @type {number} */ b) =>
    elements[a] * elements[b] +
    elements[a + 1] * elements[b + 1] +
    elements[a + 2] * elements[b + 2];
  const square = dot(0, 0);
  const error = Math.hypot(dot(4, 4) - square, dot(8, 8) - square, dot(0, 4), dot(4, 8), dot(8, 0));
  return error > 1e-9 * square;
}

/**
 * Which of an object's own scales are negative, as bits.
 * @param {Object3D} object
 */
export function flipsOf({ scale, matrixAutoUpdate, matrixWorldAutoUpdate }) {
  if (!matrixAutoUpdate || !matrixWorldAutoUpdate) return 0;
  return (scale.x < 0 ? 1 : 0) | (scale.y < 0 ? 2 : 0) | (scale.z < 0 ? 4 : 0);
}
