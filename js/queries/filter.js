import {
  checkBits,
  checkNumber,
  describe,
  unknownOption,
  writeQuaternion,
  writeVector,
  wrong,
} from '../checks.js';
import { AT_QUATERNION, AT_SCALAR, AT_SPIN } from '../engine/layout.js';
import { Body } from '../world/body.js';
import { Stack } from '../world/transforms.js';

/** @import { Object3D, QuaternionLike, Vector3Like } from 'three' */
/** @import { Registry } from '../world/registry.js' */

/** @typedef {Body | { body: Body } | Object3D} Excluded A body, a controller or an object. */

/**
 * @typedef {object} QueryOptions
 * @property {number} [mask] The groups that can be hit. All by default.
 * @property {Excluded | readonly Excluded[] | null} [exclude] An object stands for all under it.
 */

/** @typedef {QueryOptions & { far?: number }} RayOptions */
/** @typedef {QueryOptions & { quaternion?: QuaternionLike }} OverlapOptions */
/** @typedef {OverlapOptions & { rotation?: Vector3Like }} CastOptions */

export const RAY_OPTIONS = ['mask', 'exclude', 'far'];
export const OVERLAP_OPTIONS = ['mask', 'exclude', 'quaternion'];
export const CAST_OPTIONS = ['mask', 'exclude', 'quaternion', 'rotation'];

/** @type {Stack<Object3D>} */
const pending = /* @__PURE__ */ new Stack();

/**
 * The body that a body or a controller stands for.
 * @param {unknown} value
 */
export function asBody(value) {
  if (value instanceof Body) return value;
  const body = /** @type {{ body?: unknown } | null | undefined} */ (value)?.body;
  return body instanceof Body && body.controller === value ? body : undefined;
}

/**
 * @param {Registry} registry
 * @param {Body} body
 * @param {string} name
 */
export function checkSameWorld(registry, body, name) {
  if (body.registry !== registry) {
    throw new RangeError(`${name}: the body of ${describe(body.object)} is in another world.`);
  }
}

/** The options of the query that is running. */
export class QueryFilter {
  mask = -1;
  stamp = 0;
  /** 1 if AT_QUATERNION was set. */
  turns = 0;
  #registry;

  /** @param {Registry} registry */
  constructor(registry) {
    this.#registry = registry;
  }

  /**
   * Sets its fields, and AT_SCALAR for `far`, AT_QUATERNION and, if it is given, AT_SPIN.
   * @param {RayOptions & CastOptions | null | undefined} options
   * @param {string} name
   * @param {string[]} known
   */
  read(options, name, known) {
    const registry = this.#registry;
    registry.checkAlive(name);
    this.mask = -1;
    this.stamp = this.turns = 0;
    const { block } = registry.engine;
    block[AT_SCALAR] = Infinity;
    if (options === undefined || options === null) return;
    if (typeof options !== 'object' || Array.isArray(options))
      throw wrong(`${name}: options`, 'an object', options);
    for (const key in options) {
      let i = known.length - 1;
      while (i >= 0 && known[i] !== key) i--;
      if (i < 0) throw unknownOption(name, key, known);
    }
    const { mask, exclude } = options;
    if (mask !== undefined) this.mask = checkBits(mask, 'The option mask');
    // Reading `far` from options that may lack it would box the number.
    if ('far' in options && options.far !== undefined) {
      block[AT_SCALAR] = typeof options.far === 'number' ? options.far : -1;
      if (!(block[AT_SCALAR] >= 0)) checkNumber(options.far, `${name}: far`, 0, Infinity);
    }
    if (known !== RAY_OPTIONS) this.#readTurns(options, name);
    if (Array.isArray(exclude)) {
      for (let i = 0; i < exclude.length; i++) this.#exclude(exclude[i], name);
    } else if (exclude !== undefined && exclude !== null) {
      this.#exclude(exclude, name);
    }
  }

  /** @param {Body} body */
  excludeBody(body) {
    const { exports } = this.#registry.engine;
    this.stamp ||= exports.new_stamp();
    if (body.id >= 0) exports.exclude_body(body.id, this.stamp);
    const instances = body.isCrowd ? body.crowd?.instances : undefined;
    for (let i = 0; instances && i < instances.length; i++) {
      const instance = instances[i];
      if (instance) exports.exclude_body(instance.id, this.stamp);
    }
  }

  /**
   * @param {CastOptions} options
   * @param {string} name
   */
  #readTurns({ quaternion, rotation }, name) {
    const { block } = this.#registry.engine;
    if (quaternion !== undefined) {
      writeQuaternion(block, AT_QUATERNION, quaternion, 'The option quaternion');
      this.turns = 1;
    }
    if (rotation === undefined) return;
    if (/** @type {any} */ (rotation)?.isEuler || /** @type {any} */ (rotation)?.isQuaternion) {
      throw wrong(`${name}: rotation`, 'a Vector3, the axis times the angle', rotation);
    }
    writeVector(block, AT_SPIN, rotation, 'castShape: rotation');
  }

  /**
   * @param {any} value
   * @param {string} name
   */
  #exclude(value, name) {
    const body = asBody(value);
    if (body) {
      checkSameWorld(this.#registry, body, name);
      this.excludeBody(body);
    } else if (value?.isObject3D) {
      this.#excludeObject(value);
    } else {
      throw wrong(`${name}: exclude`, 'a Body, a controller or an Object3D', value);
    }
  }

  /** @param {Object3D} root */
  #excludeObject(root) {
    const { roots, sources, engine } = this.#registry;
    this.stamp ||= engine.exports.new_stamp();
    pending.push(root);
    while (pending.size > 0) {
      const object = pending.pop();
      const body = roots.get(object);
      const colliders = body ? undefined : sources.get(object)?.colliders;
      if (body) this.excludeBody(body);
      for (let i = 0; colliders && i < colliders.length; i++) {
        const collider = colliders[i];
        if (collider) engine.exports.exclude_collider(collider.id, this.stamp);
      }
      for (let i = 0; i < object.children.length; i++) pending.push(object.children[i]);
    }
  }
}
