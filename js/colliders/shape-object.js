import { checkChoice, checkNumber, checkPositive, LIMIT, wrong } from '../checks.js';
import { AT_SIZE, PROBE_BOX, PROBE_CAPSULE, PROBE_SPHERE, PROBE_TORUS } from '../engine/layout.js';

/**
 * A solid with the parameters of three.js's geometry of that name. A capsule lies along Y, and its
 * `height` is without the caps. A torus lies around Z.
 * @typedef {{ type: 'sphere', radius: number }
 *   | { type: 'box', width: number, height: number, depth: number }
 *   | { type: 'capsule', radius: number, height: number }
 *   | { type: 'torus', radius: number, tube: number }} ShapeObject
 */

/** @param {unknown} value */
function numeric(value) {
  return typeof value === 'number' ? value : -1;
}

/**
 * Checks a dimension that is already in the block. Casts come through here, and passing the number
 * itself would box it.
 * @param {Float64Array} block
 * @param {number} at
 * @param {any} shape
 * @param {string} key
 * @param {string} name
 */
function checkSize(block, at, shape, key, name) {
  if (key === 'radius' || key === 'tube') {
    if (!(block[at] > 0 && block[at] <= LIMIT)) checkPositive(shape[key], `${name}: shape.${key}`);
  } else if (!(block[at] >= 0 && block[at] <= LIMIT / 2)) {
    checkNumber(shape[key], `${name}: shape.${key}`, 0);
  }
}

/**
 * Checks a shape object, and writes its dimensions to AT_SIZE.
 * @param {Float64Array} block
 * @param {ShapeObject} shape
 * @param {string} name
 * @returns {number} A PROBE_ constant, which is -1 minus the shape's kind.
 */
export function writeShapeObject(block, shape, name) {
  if (typeof shape !== 'object' || shape === null) {
    throw wrong(`${name}: shape`, "a shape object such as { type: 'sphere', radius: 1 }", shape);
  }
  block[AT_SIZE] = block[AT_SIZE + 1] = block[AT_SIZE + 2] = block[AT_SIZE + 3] = 0;
  switch (shape.type) {
    case 'sphere':
      block[AT_SIZE + 3] = numeric(shape.radius);
      checkSize(block, AT_SIZE + 3, shape, 'radius', name);
      return PROBE_SPHERE;
    case 'capsule':
      block[AT_SIZE + 3] = numeric(shape.radius);
      checkSize(block, AT_SIZE + 3, shape, 'radius', name);
      block[AT_SIZE + 1] = numeric(shape.height) / 2;
      checkSize(block, AT_SIZE + 1, shape, 'height', name);
      return PROBE_CAPSULE;
    case 'box':
      block[AT_SIZE] = numeric(shape.width) / 2;
      checkSize(block, AT_SIZE, shape, 'width', name);
      block[AT_SIZE + 1] = numeric(shape.height) / 2;
      checkSize(block, AT_SIZE + 1, shape, 'height', name);
      block[AT_SIZE + 2] = numeric(shape.depth) / 2;
      checkSize(block, AT_SIZE + 2, shape, 'depth', name);
      return PROBE_BOX;
    default:
      if (shape.type !== 'torus') {
        const { type } = /** @type {{ type: unknown }} */ (shape);
        checkChoice(type, `${name}: shape.type`, ['sphere', 'box', 'capsule', 'torus']);
      }
      block[AT_SIZE] = numeric(shape.radius);
      checkSize(block, AT_SIZE, shape, 'radius', name);
      block[AT_SIZE + 1] = numeric(shape.tube);
      checkSize(block, AT_SIZE + 1, shape, 'tube', name);
      return PROBE_TORUS;
  }
}
