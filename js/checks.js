// Checks of arguments. `name` starts the message, so it says which call or object is meant.

/** @import { Object3D, QuaternionLike, Vector3Like } from 'three' */

/** The greatest coordinate, length or scale. A double still resolves 0.1 mm there. */
export const LIMIT = 1e12;

/**
 * Names an object in a message.
 * @param {Object3D} object
 */
export function describe(object) {
  return object.name ? `${object.type} "${object.name}"` : `${object.type} #${object.id}`;
}

/** @param {any} value */
function show(value) {
  if (typeof value === 'string') return `'${value}'`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (typeof value.x === 'number') {
    const parts = [value.x, value.y, value.z, value.w].filter((part) => part !== undefined);
    return `(${parts.map((part) => (typeof part === 'number' ? part : typeof part)).join(', ')})`;
  }
  return `an instance of ${value.constructor?.name ?? 'Object'}`;
}

/**
 * The error for a value that is not what it should be.
 * @param {string} name
 * @param {string} wanted
 * @param {unknown} value
 * @param {boolean} [hasRightType]
 */
export function wrong(name, wanted, value, hasRightType = false) {
  const message = `${name} must be ${wanted}, but is ${show(value)}.`;
  return hasRightType ? new RangeError(message) : new TypeError(message);
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {number} [least]
 * @param {number} [greatest]
 */
export function checkNumber(value, name, least = -LIMIT, greatest = LIMIT) {
  if (typeof value === 'number' && value >= least && value <= greatest) return value;
  const wanted = `a number from ${showBound(least)} to ${showBound(greatest)}`;
  throw wrong(name, wanted, value, typeof value === 'number');
}

/** @param {number} bound */
function showBound(bound) {
  return Math.abs(bound) < 1e6 ? String(bound) : bound.toExponential();
}

/**
 * @param {unknown} value
 * @param {string} name
 */
export function checkPositive(value, name) {
  if (typeof value === 'number' && value > 0 && value <= LIMIT) return value;
  throw wrong(name, 'a number above 0 and at most 1e+12', value, typeof value === 'number');
}

/**
 * @param {unknown} value
 * @param {string} name
 */
export function checkBoolean(value, name) {
  if (typeof value === 'boolean') return value;
  throw wrong(name, 'true or false', value);
}

/**
 * Returns the bits as a signed integer.
 * @param {unknown} value
 * @param {string} name
 */
export function checkBits(value, name) {
  if (typeof value === 'number' && (value === (value | 0) || value === value >>> 0)) {
    return value | 0;
  }
  throw wrong(name, 'a set of 32 bits', value, typeof value === 'number');
}

/**
 * @template {string} Choice
 * @param {unknown} value
 * @param {string} name
 * @param {readonly Choice[]} choices
 */
export function checkChoice(value, name, choices) {
  const choice = /** @type {Choice} */ (value);
  if (choices.includes(choice)) return choice;
  throw wrong(name, `one of ${choices.map(show).join(', ')}`, value, typeof value === 'string');
}

/**
 * @param {unknown} value
 * @param {string} name
 */
export function checkObject3D(value, name) {
  const object = /** @type {Object3D} */ (value);
  if (object?.isObject3D === true) return object;
  throw wrong(name, 'an Object3D', value);
}

/**
 * Refuses all but an object whose keys are among `known`.
 * @param {unknown} options
 * @param {string} name
 * @param {readonly string[]} known
 */
export function checkOptions(options, name, known) {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw wrong(`${name}: options`, 'an object', options);
  }
  for (const key in options) {
    if (!known.includes(key)) throw unknownOption(name, key, known);
  }
}

/**
 * @param {string} name
 * @param {string} key
 * @param {readonly string[]} known
 */
export function unknownOption(name, key, known) {
  return new TypeError(`${name}: unknown option '${key}'. The options are ${known.join(', ')}.`);
}

/**
 * @param {Vector3Like} vector
 * @param {string} name
 */
function vectorError(vector, name) {
  const isVector = [vector?.x, vector?.y, vector?.z].every((part) => typeof part === 'number');
  return wrong(name, isVector ? 'finite and within ±1e+12' : 'a Vector3', vector, isVector);
}

/**
 * Checks a vector, and copies it to `block` at `at`.
 * @param {Float64Array} block
 * @param {number} at
 * @param {Vector3Like} vector
 * @param {string} name
 * @param {number} [limit]
 */
export function writeVector(block, at, vector, name, limit = LIMIT) {
  if (vector === undefined || vector === null) throw vectorError(vector, name);
  const { x, y, z } = vector;
  const areNumbers = typeof x === 'number' && typeof y === 'number' && typeof z === 'number';
  if (!(areNumbers && Math.abs(x) <= limit && Math.abs(y) <= limit && Math.abs(z) <= limit)) {
    throw vectorError(vector, name);
  }
  block[at] = x;
  block[at + 1] = y;
  block[at + 2] = z;
}

const unused = /* @__PURE__ */ new Float64Array(3);

/**
 * @param {Vector3Like} vector
 * @param {string} name
 */
export function checkVector(vector, name) {
  writeVector(unused, 0, vector, name);
  return vector;
}

/**
 * Checks a quaternion, which need not be unit, and copies it to `block` at `at`.
 * @param {Float64Array} block
 * @param {number} at
 * @param {QuaternionLike} quaternion
 * @param {string} name
 */
export function writeQuaternion(block, at, quaternion, name) {
  // Optional chaining would box the number.
  if (!quaternion || typeof quaternion.w !== 'number')
    throw wrong(name, 'a Quaternion', quaternion);
  const { x, y, z, w } = quaternion;
  if (typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number')
    throw wrong(name, 'a Quaternion', quaternion);
  const square = x * x + y * y + z * z + w * w;
  if (!(square > 1e-24 && square < 1e24)) {
    throw wrong(name, 'finite and not zero', quaternion, true);
  }
  block[at] = x;
  block[at + 1] = y;
  block[at + 2] = z;
  block[at + 3] = w;
}
