// The ways to build a large shape without holding up the main thread.

import { describe } from '../checks.js';
import { copyIndices, copyVertices, measureTriangles } from '../colliders/geometry.js';
import { SharedShape, shapeKey } from '../colliders/shapes.js';
import { AT_ADDRESS, AT_BATCH, AT_MATRIX, SHAPE_KINDS } from '../engine/layout.js';
import { checkStatus } from '../engine/status.js';
import { ShapeWorker } from '../engine/worker.js';

/** @import { Mesh } from 'three' */
/** @import { Ranges } from '../colliders/geometry.js' */
/** @import { Delivery } from '../engine/worker.js' */
/** @import { Registry } from '../world/registry.js' */
/** @import { Work } from './task.js' */

const ITEMS_PER_SLICE = 3 * 4096;
const BYTES_PER_SLICE = 2 ** 17;

/** @type {WeakMap<Registry, ShapeWorker>} */
const workers = /* @__PURE__ */ new WeakMap();

/**
 * Ends the worker of a world that was dropped without being disposed of.
 * @type {FinalizationRegistry<ShapeWorker>}
 */
const collector = /* @__PURE__ */ new FinalizationRegistry((worker) => worker.stop());

/** @param {Registry} registry */
export function workerOf(registry) {
  const known = workers.get(registry);
  if (known) return known;
  const worker = new ShapeWorker();
  workers.set(registry, worker);
  collector.register(registry, worker);
  registry.disposers.add(() => worker.stop());
  return worker;
}

/** One shape on its way. It is made for the matrix that AT_MATRIX holds now. */
export class Build {
  /** @type {Promise<Delivery | null> | null} */
  #delivery = null;
  /** It records the geometry's versions from before the first copy, and gets its address last. */
  #shape = new SharedShape(0);
  #registry;
  #geometry;
  #kind;
  #name;
  #triangles;
  #matrix;

  /**
   * @param {Registry} registry
   * @param {Mesh} mesh
   * @param {Ranges} ranges
   * @param {string} kind
   */
  constructor(registry, mesh, ranges, kind) {
    this.#registry = registry;
    this.#geometry = mesh.geometry;
    this.#kind = SHAPE_KINDS.indexOf(kind);
    this.#name = describe(mesh);
    this.#triangles = measureTriangles(mesh.geometry, ranges, mesh);
    this.#matrix = registry.engine.block.slice(AT_MATRIX, AT_MATRIX + 16);
    this.#shape.key = shapeKey(kind, ranges);
    this.#shape.recordVersions(mesh.geometry);
  }

  /**
   * Hands the triangles to the worker, if there is one.
   * @returns {Work<void>}
   */
  *start() {
    const worker = workerOf(this.#registry);
    if (worker.isBroken || worker.isUnheard) return;
    const data = new ArrayBuffer(this.#byteLength);
    yield* this.#copy(() => data, 0);
    const order = { kind: this.#kind, matrix: this.#matrix, data, counts: this.#counts };
    this.#delivery = worker.build(order);
  }

  /**
   * Puts the shape in the cache, and returns it with the caller counted as a user.
   * @returns {Work<SharedShape>}
   */
  *finish() {
    const { engine, shapes } = this.#registry;
    const shape = this.#shape;
    /** @type {Delivery | null} */
    const delivery = this.#delivery && (yield this.#delivery);
    this.#delivery = null;
    yield* delivery ? this.#adopt(delivery) : this.#buildHere();
    shape.address = engine.block[AT_ADDRESS];
    shape.readCounts(engine.block, this.#triangles.fillerCount);
    // Another call may have stored the same geometry meanwhile.
    engine.block.set(this.#matrix, AT_MATRIX);
    const twin = shapes.find(this.#geometry, shape.key);
    if (twin) shapes.release(shape);
    else shapes.store(this.#geometry, shape.key, shape);
    return twin ? shapes.retain(twin) : shape;
  }

  get #byteLength() {
    const { vertexCount, triangleCount, hasIndices } = this.#triangles;
    return 12 * (vertexCount + (hasIndices ? triangleCount : 0));
  }

  get #counts() {
    const { vertexCount, triangleCount, firstFace } = this.#triangles;
    return [vertexCount, triangleCount, firstFace];
  }

  /**
   * @param {() => ArrayBufferLike} buffer Asked for in each slice, because memory may have grown.
   * @param {number} at
   * @returns {Work<void>}
   */
  *#copy(buffer, at) {
    const triangles = this.#triangles;
    const { vertexCount, triangleCount, hasIndices } = triangles;
    const cornerCount = hasIndices ? 3 * triangleCount : 0;
    for (let first = 0; first < vertexCount; first += ITEMS_PER_SLICE / 3) {
      const end = Math.min(first + ITEMS_PER_SLICE / 3, vertexCount);
      copyVertices(triangles, new Float32Array(buffer(), at, 3 * vertexCount), first, end);
      yield;
    }
    for (let first = 0; first < cornerCount; first += ITEMS_PER_SLICE) {
      const target = new Uint32Array(buffer(), at + 12 * vertexCount, cornerCount);
      copyIndices(triangles, target, first, Math.min(first + ITEMS_PER_SLICE, cornerCount));
      yield;
    }
  }

  /**
   * Leaves the shape in AT_ADDRESS, as `buildHere` does.
   * @param {Delivery} delivery
   * @returns {Work<void>}
   */
  *#adopt({ status, blocks }) {
    checkStatus(status, this.#name);
    const { engine } = this.#registry;
    /** @type {number[]} */
    const addresses = [];
    try {
      for (const block of blocks) {
        const size = block.byteLength;
        const address = size > 0 ? engine.allocate(size, 1, this.#name) : 0;
        addresses.push(address);
        for (let at = 0; at < size; at += BYTES_PER_SLICE) {
          const bytes = new Uint8Array(block, at, Math.min(BYTES_PER_SLICE, size - at));
          new Uint8Array(engine.buffer, address + at, bytes.length).set(bytes);
          yield;
        }
      }
      engine.block.set(addresses, AT_BATCH);
      engine.exports.shape_adopt(addresses.splice(0)[0]);
    } finally {
      for (const address of addresses) engine.exports.release(address);
      workerOf(this.#registry).discard(blocks);
    }
  }

  /** @returns {Work<void>} */
  *#buildHere() {
    const { engine } = this.#registry;
    const { exports } = engine;
    const { hasIndices, vertexCount } = this.#triangles;
    const positions = engine.allocate(this.#byteLength / 4 + 4, 4, this.#name);
    const geometry = [positions, hasIndices ? positions + 12 * vertexCount : 0, ...this.#counts];
    let slicer = 0;
    try {
      yield* this.#copy(() => engine.buffer, positions);
      engine.block.set(this.#matrix, AT_MATRIX);
      if (!exports.can_slice(this.#kind)) {
        checkStatus(exports.shape_fit(this.#kind, ...geometry), this.#name);
        return;
      }
      checkStatus(exports.slicer_create(...geometry), this.#name);
      slicer = engine.block[AT_ADDRESS];
      do {
        yield;
        checkStatus(exports.slicer_advance(slicer), this.#name);
      } while (engine.block[AT_ADDRESS] === 0);
    } finally {
      exports.slicer_free(slicer);
      exports.release(positions);
    }
  }
}
