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

/**
 * Stores a dimension. Casts come through here, so it takes no number, which a call would box, and
 * puts a name together only on failure.
 * @param {Float64Array} block
 * @param {number} at
 * @param {any} shape
 * @param {'radius' | 'tube' | 'width' | 'height' | 'depth'} key
 * @param {string} name
 */
function writeSize(block, at, shape, key, name) {
  const isRadius = key === 'radius' || key === 'tube';
  const size = AT_SIZE + at;
  if (key === 'radius') block[size] = typeof shape.radius === 'number' ? shape.radius : -1;
  else if (key === 'tube') block[size] = typeof shape.tube === 'number' ? shape.tube : -1;
  else if (key === 'width') block[size] = typeof shape.width === 'number' ? shape.width : -1;
  else if (key === 'depth') block[size] = typeof shape.depth === 'number' ? shape.depth : -1;
  else block[size] = typeof shape.height === 'number' ? shape.height : -1;
  if (block[size] <= LIMIT && (isRadius ? block[size] > 0 : block[size] >= 0)) {
    if (!isRadius) block[size] /= 2;
  } else if (isRadius) checkPositive(shape[key], `${name}: shape.${key}`);
  else checkNumber(shape[key], `${name}: shape.${key}`, 0);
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
      writeSize(block, 3, shape, 'radius', name);
      return PROBE_SPHERE;
    case 'capsule':
      writeSize(block, 3, shape, 'radius', name);
      writeSize(block, 1, shape, 'height', name);
      return PROBE_CAPSULE;
    case 'box':
      writeSize(block, 0, shape, 'width', name);
      writeSize(block, 1, shape, 'height', name);
      writeSize(block, 2, shape, 'depth', name);
      return PROBE_BOX;
    default:
      if (shape.type !== 'torus') {
        const { type } = /** @type {{ type: unknown }} */ (shape);
        checkChoice(type, `${name}: shape.type`, ['sphere', 'box', 'capsule', 'torus']);
      }
      writeSize(block, 0, shape, 'radius', name);
      writeSize(block, 1, shape, 'tube', name);
      return PROBE_TORUS;
  }
}
