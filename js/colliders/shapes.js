import { describe } from '../checks.js';
import { AT_ADDRESS, AT_SKIPPED_COUNT, AT_TRIANGLE_COUNT, SHAPE_KINDS } from '../engine/layout.js';
import { checkStatus } from '../engine/status.js';
import { makeRoomForTree, measureTriangles, versionOf, withTriangles } from './geometry.js';

/** @import { BufferGeometry, Object3D } from 'three' */
/** @import { Engine } from '../engine/engine.js' */
/** @import { Ranges } from './geometry.js' */

/** Instances may each have a stretch of their own. Trying them all would take quadratic time. */
const MOST_TRIES = 32;

/** A shape in the module, counted by its users. It starts with one. */
export class SharedShape {
  users = 1;
  /** How many colliders have it. Only those count in the world's statistics. */
  colliderCount = 0;
  triangleCount = 0;
  skippedCount = 0;
  /** Whether a raycaster is among its users. */
  isHeld = false;

  // What it was made from, if it came from the cache.
  /** @type {Map<string, SharedShape[]> | null} */
  shelf = null;
  key = '';
  /** @type {unknown} */
  position = null;
  /** @type {unknown} */
  index = null;
  positionVersion = 0;
  indexVersion = 0;

  /** @param {number} address Of C's Shape, whose one reference it takes over. */
  constructor(address) {
    this.address = address;
  }

  /**
   * Takes the counts that C has just reported.
   * @param {Float64Array} block
   * @param {number} fillerCount
   */
  readCounts(block, fillerCount) {
    this.triangleCount = block[AT_TRIANGLE_COUNT];
    this.skippedCount = Math.max(0, block[AT_SKIPPED_COUNT] - fillerCount);
  }

  /** @param {BufferGeometry} geometry */
  hasTrianglesOf({ attributes, index }) {
    return (
      this.position === attributes.position &&
      this.index === index &&
      this.indexVersion === versionOf(index)
    );
  }

  /** @param {BufferGeometry} geometry */
  isCurrent(geometry) {
    return (
      this.hasTrianglesOf(geometry) &&
      this.positionVersion === versionOf(geometry.attributes.position)
    );
  }

  /** @param {BufferGeometry} geometry */
  recordVersions({ attributes: { position }, index }) {
    this.position = position;
    this.index = index;
    this.positionVersion = versionOf(position);
    this.indexVersion = versionOf(index);
  }
}

/**
 * @param {string} kind
 * @param {Ranges} ranges
 */
export function shapeKey(kind, ranges) {
  return `${kind} ${ranges}`;
}

/**
 * Stores each geometry once for each kind of shape, and for each stretch that has to be baked in.
 * Calls that find or make a shape read the matrix that it is for from AT_MATRIX.
 */
export class ShapeCache {
  /** Of the shapes that colliders have. */
  triangleCount = 0;
  skippedCount = 0;

  /** @type {WeakMap<BufferGeometry, Map<string, SharedShape[]>>} */
  #shelves = new WeakMap();
  #engine;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /**
   * A stored shape that is up to date and suits the matrix. It gains no user.
   * @param {BufferGeometry} geometry
   * @param {string} key
   */
  find(geometry, key) {
    const shapes = this.#shelves.get(geometry)?.get(key) ?? [];
    for (let i = shapes.length - 1; i >= Math.max(0, shapes.length - MOST_TRIES); i--) {
      const shape = shapes[i];
      if (shape.isCurrent(geometry) && this.#engine.exports.shape_suits(shape.address))
        return shape;
    }
    return undefined;
  }

  /**
   * Finds or makes a shape, and counts the caller as one of its users.
   * @param {BufferGeometry} geometry
   * @param {Ranges} ranges
   * @param {string} kind
   * @param {Object3D} object Named in errors.
   */
  acquire(geometry, ranges, kind, object) {
    const key = shapeKey(kind, ranges);
    const found = this.find(geometry, key);
    if (found) return this.retain(found);
    const engine = this.#engine;
    const triangles = measureTriangles(geometry, ranges, object);
    if (kind === 'mesh') makeRoomForTree(engine, triangles);
    const status = withTriangles(engine, triangles, object, (...fields) =>
      engine.exports.shape_fit(SHAPE_KINDS.indexOf(kind), ...fields),
    );
    checkStatus(status, describe(object));
    const shape = new SharedShape(engine.block[AT_ADDRESS]);
    shape.readCounts(engine.block, triangles.fillerCount);
    shape.recordVersions(geometry);
    this.store(geometry, key, shape);
    return shape;
  }

  /**
   * Lets `find` give a shape out, until its last user has gone.
   * @param {BufferGeometry} geometry
   * @param {string} key
   * @param {SharedShape} shape
   */
  store(geometry, key, shape) {
    const shelf = this.#shelves.get(geometry) ?? new Map();
    this.#shelves.set(geometry, shelf);
    if (!shelf.get(key)?.push(shape)) shelf.set(key, [shape]);
    shape.shelf = shelf;
    shape.key = key;
  }

  /**
   * Gives a mesh shape the geometry's new positions. Its colliders must then be placed again.
   * @param {SharedShape} shape
   * @param {BufferGeometry} geometry
   * @param {Ranges} ranges
   * @param {Object3D} object Named in errors.
   */
  refit(shape, geometry, ranges, object) {
    const engine = this.#engine;
    const triangles = measureTriangles(geometry, ranges, object);
    const status = withTriangles(engine, triangles, object, (...fields) =>
      engine.exports.shape_update(shape.address, ...fields),
    );
    checkStatus(status, describe(object));
    const { colliderCount } = shape;
    this.countColliders(shape, -colliderCount);
    shape.readCounts(engine.block, triangles.fillerCount);
    shape.recordVersions(geometry);
    this.countColliders(shape, colliderCount);
  }

  /** @param {SharedShape} shape */
  retain(shape) {
    shape.users++;
    return shape;
  }

  /** @param {SharedShape} shape */
  release(shape) {
    if (--shape.users > 0) return;
    // A disposed world has no module, and nothing left to free.
    this.#engine.exports.shape_release?.(shape.address);
    const shapes = shape.shelf?.get(shape.key);
    shapes?.splice(shapes.lastIndexOf(shape), 1);
    if (shapes?.length === 0) shape.shelf?.delete(shape.key);
  }

  /**
   * @param {SharedShape} shape
   * @param {number} change
   */
  countColliders(shape, change) {
    const before = Math.sign(shape.colliderCount);
    shape.colliderCount += change;
    const weight = Math.sign(shape.colliderCount) - before;
    this.triangleCount += weight * shape.triangleCount;
    this.skippedCount += weight * shape.skippedCount;
  }
}
