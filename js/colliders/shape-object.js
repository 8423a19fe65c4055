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
 * Stores a dimension. Its name is put together only on failure, because casts come through here.
 * @param {Float64Array} block
 * @param {number} at
 * @param {unknown} value
 * @param {boolean} mayBeZero
 * @param {string} name
 * @param {string} key
 */
function writeSize(block, at, value, mayBeZero, name, key) {
  if (typeof value === 'number' && value <= LIMIT && (value > 0 || (mayBeZero && value === 0))) {
    block[AT_SIZE + at] = value;
  } else if (mayBeZero) checkNumber(value, `${name}: shape.${key}`, 0);
  else checkPositive(value, `${name}: shape.${key}`);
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
      writeSize(block, 3, shape.radius, false, name, 'radius');
      return PROBE_SPHERE;
    case 'capsule':
      writeSize(block, 3, shape.radius, false, name, 'radius');
      writeSize(block, 1, shape.height, true, name, 'height');
      block[AT_SIZE + 1] /= 2;
      return PROBE_CAPSULE;
    case 'box':
      writeSize(block, 0, shape.width, true, name, 'width');
      writeSize(block, 1, shape.height, true, name, 'height');
      writeSize(block, 2, shape.depth, true, name, 'depth');
      for (let axis = 0; axis < 3; axis++) block[AT_SIZE + axis] /= 2;
      return PROBE_BOX;
    default:
      if (shape.type !== 'torus') {
        const { type } = /** @type {{ type: unknown }} */ (shape);
        checkChoice(type, `${name}: shape.type`, ['sphere', 'box', 'capsule', 'torus']);
      }
      writeSize(block, 0, shape.radius, false, name, 'radius');
      writeSize(block, 1, shape.tube, false, name, 'tube');
      return PROBE_TORUS;
  }
}
