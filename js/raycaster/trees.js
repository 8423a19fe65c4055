// The boxes and trees that raycasters keep for geometries, and how long they keep them.

import { Matrix4 } from 'three';
import { versionOf } from '../colliders/geometry.js';
import { writeMatrix } from '../world/transforms.js';
import { cancelFreeing, freeWhenCollected } from './collector.js';
import { Skins } from './deformed.js';
import { Extent } from './extent.js';

/** @import { BatchedMesh, BufferGeometry, Object3D } from 'three' */
/** @import { Attribute } from '../colliders/geometry.js' */
/** @import { Registry } from '../world/registry.js' */

const IDENTITY = /* @__PURE__ */ new Matrix4();

/** @type {WeakMap<Registry, Trees>} */
const treesByWorld = /* @__PURE__ */ new WeakMap();

/** What is known of one geometry. It must not keep that geometry alive. */
class Entry {
  /** @type {Attribute | null} */
  position = null;
  version = 0;
  whole = new Extent();
  /**
   * Those of a batch's geometries, by id.
   * @type {(Extent | undefined)[]}
   */
  parts = [];

  /**
   * @param {BufferGeometry} geometry
   * @param {(entry: Entry) => void} forget
   */
  constructor(geometry, forget) {
    this.geometry = new WeakRef(geometry);
    // The geometry holds this listener, which must not keep a dropped world alive.
    const weak = new WeakRef(forget);
    this.onDispose = () => weak.deref()?.(this);
  }
}

/** Shared by all the raycasters of a world. */
export class Trees {
  /** @type {WeakMap<BufferGeometry, Entry>} */
  #entries = new WeakMap();
  /** @type {Set<Entry>} */
  #all = new Set();
  /** @param {Entry} entry */
  #forget = (entry) => {
    const geometry = entry.geometry.deref();
    geometry?.removeEventListener('dispose', entry.onDispose);
    if (geometry) this.#entries.delete(geometry);
    this.#all.delete(entry);
    cancelFreeing(entry.onDispose);
    this.#dropParts(entry);
    this.#release(entry.whole);
  };

  /** @param {Registry} registry */
  static of(registry) {
    const trees = treesByWorld.get(registry) ?? new Trees(registry);
    treesByWorld.set(registry, trees);
    return trees;
  }

  /** @param {Registry} registry */
  constructor(registry) {
    this.registry = registry;
    this.skins = new Skins(registry);
    registry.disposers.add(() => this.#all.forEach(this.#forget));
  }

  /**
   * Null where there are no positions to read.
   * @param {BufferGeometry} geometry
   */
  extentOf(geometry) {
    const { position } = geometry.attributes;
    const entry = this.#entries.get(geometry);
    if (
      entry !== undefined &&
      entry.position === position &&
      entry.version === versionOf(position)
    ) {
      return entry.whole;
    }
    if (!(position?.itemSize >= 3 && ArrayBuffer.isView(position.array))) return null;
    return this.#measure(entry ?? this.#track(geometry), position);
  }

  /**
   * The extents of a batch's geometries so far, by id. `extentOf` has just accepted its geometry.
   * @param {BatchedMesh} batch
   */
  partsOf(batch) {
    return /** @type {Entry} */ (this.#entries.get(batch.geometry)).parts;
  }

  /**
   * The address of an up-to-date tree over some corners, which are whole triangles.
   * @param {Extent} extent
   * @param {BufferGeometry} geometry
   * @param {number} start
   * @param {number} end
   * @param {Object3D} object Named in errors.
   */
  treeOf(extent, geometry, start, end, object) {
    const { shape } = extent;
    const hasSameCorners = shape !== null && extent.start === start && extent.end === end;
    if (hasSameCorners && shape.isCurrent(geometry)) return shape.address;
    const { shapes, engine } = this.registry;
    writeMatrix(engine.block, IDENTITY);
    const isAlone = hasSameCorners && shape.users === 1 && !shapes.find(geometry, shape.key);
    if (isAlone && shape.hasTrianglesOf(geometry)) {
      shapes.refit(shape, geometry, [start, end], object);
      return shape.address;
    }
    this.#release(extent);
    extent.shape = shapes.acquire(geometry, [start, end], 'mesh', object);
    extent.shape.isHeld = true;
    extent.start = start;
    extent.end = end;
    return extent.shape.address;
  }

  /** @param {BufferGeometry} geometry */
  #track(geometry) {
    const entry = new Entry(geometry, this.#forget);
    this.#entries.set(geometry, entry);
    this.#all.add(entry);
    freeWhenCollected(geometry, entry.onDispose);
    geometry.addEventListener('dispose', entry.onDispose);
    return entry;
  }

  /**
   * @param {Entry} entry
   * @param {Attribute} position
   */
  #measure(entry, position) {
    entry.position = position;
    entry.version = versionOf(position);
    entry.whole.measure(position, 0, position.count);
    this.#dropParts(entry);
    return entry.whole;
  }

  /** @param {Entry} entry */
  #dropParts(entry) {
    for (const part of entry.parts.splice(0)) if (part) this.#release(part);
  }

  /** @param {Extent} extent */
  #release(extent) {
    if (extent.shape === null) return;
    extent.shape.isHeld = false;
    this.registry.shapes.release(extent.shape);
    extent.shape = null;
  }
}
