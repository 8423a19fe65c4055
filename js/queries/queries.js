import { Vector3 } from 'three';
import { checkNumber, checkOptions, describe, LIMIT, writeVector, wrong } from '../checks.js';
import { writeShapeObject } from '../colliders/shape-object.js';
import {
  AT_BATCH,
  AT_DISTANCE,
  AT_POINT,
  AT_POSITION,
  AT_SCALAR,
  AT_SPIN,
  AT_VECTOR,
  BATCH_LENGTH,
  RESULT_NO_MEMORY,
} from '../engine/layout.js';
import { outOfMemory } from '../engine/status.js';
import { readVector } from '../world/reading.js';
import {
  asBody,
  CAST_OPTIONS,
  checkSameWorld,
  OVERLAP_OPTIONS,
  QueryFilter,
  RAY_OPTIONS,
} from './filter.js';
import { Hit, readHit } from './hit.js';

/** @import { Engine } from '../engine/engine.js' */
/** @import { Vector3Like } from 'three' */
/** @import { ShapeObject } from '../colliders/shape-object.js' */
/** @import { Body } from '../world/body.js' */
/** @import { Registry } from '../world/registry.js' */
/** @import { CastOptions, OverlapOptions, RayOptions } from './filter.js' */

/** @typedef {Float64Array | Float32Array} FloatArray */

const RAYS_PER_BATCH = BATCH_LENGTH / 6;
const INTERSECTS_OPTIONS = ['tolerance'];

/**
 * @param {Hit | undefined} target
 * @param {string} name
 */
function checkTarget(target, name) {
  if (target !== undefined && !(target instanceof Hit)) {
    throw wrong(`${name}: target`, 'a Hit', target);
  }
}

/**
 * @param {unknown} array
 * @param {string} name
 */
function checkFloats(array, name) {
  const type = /** @type {FloatArray | undefined} */ (array)?.[Symbol.toStringTag];
  if (type !== 'Float64Array' && type !== 'Float32Array') {
    throw wrong(name, 'a Float64Array or a Float32Array', array);
  }
}

/**
 * Copies the rays from `first` on to AT_BATCH, as many as fit, and returns how many that is.
 * @param {Engine} engine
 * @param {FloatArray} rays
 * @param {number} first
 */
function writeRays({ block }, rays, first) {
  const isWhole = rays.length <= 6 * RAYS_PER_BATCH;
  const part = isWhole ? rays : rays.subarray(6 * first, 6 * (first + RAYS_PER_BATCH));
  block.set(part, AT_BATCH);
  return part.length / 6;
}

/**
 * Checks all of them before any is cast. The last batch is left in AT_BATCH.
 * @param {Engine} engine
 * @param {FloatArray} rays
 */
function checkRays(engine, rays) {
  for (let first = 0; 6 * first < rays.length; first += RAYS_PER_BATCH) {
    const count = writeRays(engine, rays, first);
    const index = first + engine.exports.find_bad_ray(count, LIMIT);
    if (index === first + count) continue;
    throw new RangeError(
      `castRays: ray ${index} of rays needs an origin within ±1e+12 and a finite direction that ` +
        `is not zero, but is (${rays.subarray(6 * index, 6 * index + 6).join(', ')}).`,
    );
  }
}

/** The queries of CollisionWorld, which documents them. */
export class Queries {
  #registry;
  #filter;

  /** @param {Registry} registry */
  constructor(registry) {
    this.#registry = registry;
    this.#filter = new QueryFilter(registry);
  }

  /**
   * @param {Vector3Like} origin
   * @param {Vector3Like} direction
   * @param {RayOptions | null} [options]
   * @param {Hit} [target]
   */
  castRay(origin, direction, options, target) {
    const filter = this.#filter;
    filter.read(options, 'castRay', RAY_OPTIONS);
    const { block, exports } = this.#registry.engine;
    writeVector(block, AT_POSITION, origin, 'castRay: origin');
    writeVector(block, AT_VECTOR, direction, 'castRay: direction', Number.MAX_VALUE);
    if (block[AT_VECTOR] === 0 && block[AT_VECTOR + 1] === 0 && block[AT_VECTOR + 2] === 0) {
      throw new RangeError('castRay: direction must not be zero.');
    }
    checkTarget(target, 'castRay');
    return this.#result(exports.cast_ray(filter.mask, filter.stamp), target);
  }

  /**
   * @param {Vector3Like} from
   * @param {Vector3Like} to
   * @param {RayOptions | null} [options]
   * @param {Hit} [target]
   */
  castSegment(from, to, options, target) {
    const filter = this.#filter;
    filter.read(options, 'castSegment', RAY_OPTIONS);
    const { block, exports } = this.#registry.engine;
    writeVector(block, AT_POSITION, from, 'castSegment: from');
    writeVector(block, AT_VECTOR, to, 'castSegment: to');
    checkTarget(target, 'castSegment');
    let square = 0;
    for (let axis = 0; axis < 3; axis++) {
      block[AT_VECTOR + axis] -= block[AT_POSITION + axis];
      square += block[AT_VECTOR + axis] * block[AT_VECTOR + axis];
    }
    if (square === 0) return null;
    block[AT_SCALAR] = Math.min(block[AT_SCALAR], Math.sqrt(square));
    return this.#result(exports.cast_ray(filter.mask, filter.stamp), target);
  }

  /**
   * @param {FloatArray} rays
   * @param {FloatArray} distances
   * @param {RayOptions | null} [options]
   */
  castRays(rays, distances, options) {
    const filter = this.#filter;
    filter.read(options, 'castRays', RAY_OPTIONS);
    checkFloats(rays, 'castRays: rays');
    checkFloats(distances, 'castRays: distances');
    const total = rays.length / 6;
    if (!Number.isInteger(total) || distances.length < total) {
      throw new RangeError(
        'castRays: rays needs six numbers for each ray and distances one, but their lengths are ' +
          `${rays.length} and ${distances.length}.`,
      );
    }
    const { engine } = this.#registry;
    checkRays(engine, rays);
    for (let first = 0; first < total; first += RAYS_PER_BATCH) {
      const count = total > RAYS_PER_BATCH ? writeRays(engine, rays, first) : total;
      engine.exports.cast_rays(count, filter.mask, filter.stamp);
      const { block } = engine;
      for (let i = 0; i < count; i++) distances[first + i] = block[AT_BATCH + i];
    }
  }

  /**
   * @param {ShapeObject | Body} shape
   * @param {Vector3Like} position
   * @param {Vector3Like} displacement
   * @param {CastOptions | null} [options]
   * @param {Hit} [target]
   */
  castShape(shape, position, displacement, options, target) {
    const filter = this.#filter;
    const { block, exports } = this.#registry.engine;
    block[AT_SPIN] = block[AT_SPIN + 1] = block[AT_SPIN + 2] = 0;
    filter.read(options, 'castShape', CAST_OPTIONS);
    const subject = this.#readSubject(shape, 'castShape');
    writeVector(block, AT_POSITION, position, 'castShape: position');
    writeVector(block, AT_VECTOR, displacement, 'castShape: displacement');
    checkTarget(target, 'castShape');
    const id = exports.cast_shape(subject, filter.turns, filter.mask, filter.stamp);
    if (id === RESULT_NO_MEMORY) throw outOfMemory('castShape');
    return this.#result(id, target);
  }

  /**
   * @param {ShapeObject | Body} shape
   * @param {Vector3Like} position
   * @param {OverlapOptions | null} [options]
   */
  overlap(shape, position, options) {
    const filter = this.#filter;
    filter.read(options, 'overlap', OVERLAP_OPTIONS);
    const { block, exports } = this.#registry.engine;
    const subject = this.#readSubject(shape, 'overlap');
    writeVector(block, AT_POSITION, position, 'overlap: position');
    const count = exports.overlap(subject, filter.turns, filter.mask, filter.stamp);
    if (count === RESULT_NO_MEMORY) throw outOfMemory('overlap');
    const hits = [];
    for (let i = 0; i < count; i++) {
      hits.push(readHit(this.#registry, exports.read_overlap(i), new Hit()));
    }
    return hits;
  }

  /**
   * @param {Vector3Like} point
   * @param {RayOptions | null} [options]
   * @param {Hit} [target]
   */
  closestPoint(point, options, target) {
    const filter = this.#filter;
    filter.read(options, 'closestPoint', RAY_OPTIONS);
    const { block, exports } = this.#registry.engine;
    writeVector(block, AT_POSITION, point, 'closestPoint: point');
    checkTarget(target, 'closestPoint');
    return this.#result(exports.closest_point(filter.mask, filter.stamp), target);
  }

  /**
   * @param {Body} bodyA
   * @param {Body} bodyB
   * @param {{ tolerance?: number } | null} [options]
   */
  intersects(bodyA, bodyB, options) {
    const a = this.#idOf(bodyA, 'intersects: bodyA');
    const b = this.#idOf(bodyB, 'intersects: bodyB');
    const { block, exports } = this.#registry.engine;
    block[AT_SCALAR] = 0;
    if (options !== undefined && options !== null) {
      checkOptions(options, 'intersects', INTERSECTS_OPTIONS);
      if (options.tolerance !== undefined) {
        block[AT_SCALAR] = checkNumber(options.tolerance, 'intersects: tolerance', 0);
      }
    }
    return exports.intersects(a, b) !== 0;
  }

  /**
   * @param {Body} bodyA
   * @param {Body} bodyB
   * @param {{ pointA?: Vector3, pointB?: Vector3 }} [target]
   */
  distance(bodyA, bodyB, target) {
    const a = this.#idOf(bodyA, 'distance: bodyA');
    const b = this.#idOf(bodyB, 'distance: bodyB');
    if (target !== undefined && (typeof target !== 'object' || target === null)) {
      throw wrong('distance: target', 'an object', target);
    }
    const { engine } = this.#registry;
    engine.exports.distance(a, b);
    const { block } = engine;
    if (target && block[AT_DISTANCE] < Infinity) {
      if (!target.pointA?.isVector3) target.pointA = new Vector3();
      if (!target.pointB?.isVector3) target.pointB = new Vector3();
      readVector(block, AT_POSITION, target.pointA);
      readVector(block, AT_POINT, target.pointB);
    }
    return block[AT_DISTANCE];
  }

  /**
   * @param {number} id
   * @param {Hit} [target]
   */
  #result(id, target) {
    return id < 0 ? null : readHit(this.#registry, id, target ?? new Hit());
  }

  /**
   * @param {unknown} value
   * @param {string} name
   */
  #idOf(value, name) {
    this.#registry.checkAlive(name);
    const body = asBody(value);
    if (!body) throw wrong(name, 'a Body', value);
    checkSameWorld(this.#registry, body, name);
    body.checkSingle(name);
    return body.id;
  }

  /**
   * Returns a body's id, or a PROBE_ constant with AT_SIZE set.
   * @param {any} shape
   * @param {string} name
   */
  #readSubject(shape, name) {
    const body = asBody(shape);
    if (body) {
      const id = this.#idOf(body, name);
      this.#filter.excludeBody(body);
      return id;
    }
    if (shape?.isObject3D) {
      throw new TypeError(
        `${name}: shape must be a shape object or a Body, but is ${describe(shape)}.`,
      );
    }
    return writeShapeObject(this.#registry.engine.block, shape, name);
  }
}
