// Meshes whose vertices are not where their geometry has them.

import { describe } from '../checks.js';
import { AT_POSITION, AT_VECTOR } from '../engine/layout.js';
import { outOfMemory } from '../engine/status.js';
import { isAttached, Rig } from '../skin/rig.js';
import { writeWorldMatrix } from '../world/transforms.js';
import { cancelFreeing, freeWhenCollected } from './collector.js';

/** @import { BufferGeometry, Mesh } from 'three' */
/** @import { SharedShape } from '../colliders/shapes.js' */
/** @import { Registry } from '../world/registry.js' */
/** @import { Cast } from './cast.js' */

/** @param {Mesh} mesh */
export function isMorphed({ morphTargetInfluences }) {
  return morphTargetInfluences?.some((influence) => influence !== 0) === true;
}

/**
 * A mesh's skin. It must keep neither the mesh nor its geometry alive.
 * @typedef {object} Entry
 * @property {Rig} rig
 * @property {SharedShape} shape
 * @property {() => void} free
 */

/**
 * The skins that raycasters keep. A body's will not do: it holds the pose of the last step, which
 * the next one sweeps from, while a raycaster sees the bones as they stand.
 */
export class Skins {
  /** @type {WeakMap<Mesh, Entry>} */
  #entries = new WeakMap();
  /** @type {Set<Entry>} */
  #all = new Set();
  #registry;

  /** @param {Registry} registry */
  constructor(registry) {
    this.#registry = registry;
    registry.disposers.add(() => {
      for (const entry of this.#all) entry.free();
    });
  }

  /**
   * Has C list the faces that the cast's ray may hit, and returns how many there are.
   * @param {Cast} cast
   * @param {Mesh} mesh
   * @param {number} start Of some corners that are whole triangles.
   * @param {number} end
   */
  findFaces({ raycaster, beam }, mesh, start, end) {
    const { engine } = this.#registry;
    const { rig, shape } = this.#entryOf(mesh, start, end);
    const { block, exports } = engine;
    rig.writePose(mesh);
    writeWorldMatrix(block, mesh);
    exports.skin_place(shape.address, isAttached(mesh));
    raycaster.ray.origin.toArray(block, AT_POSITION);
    for (let i = 0; i < 3; i++) block[AT_VECTOR + i] = beam.planes[8 + i];
    const count = exports.raycaster_posed_faces(shape.address);
    if (count < 0) throw outOfMemory(describe(mesh));
    return count;
  }

  /**
   * @param {Mesh} mesh
   * @param {number} start
   * @param {number} end
   */
  #entryOf(mesh, start, end) {
    const known = this.#entries.get(mesh);
    const rig = Rig.acquire(this.#registry.engine, mesh, [start, end]);
    try {
      if (known?.rig === rig && this.#all.has(known)) return known;
      known?.free();
      const entry = this.#track(rig, rig.createSkin(mesh, false), new WeakRef(mesh.geometry));
      this.#entries.set(mesh, entry);
      freeWhenCollected(mesh, entry.free);
      return entry;
    } finally {
      rig.release();
    }
  }

  /**
   * @param {Rig} rig
   * @param {SharedShape} shape
   * @param {WeakRef<BufferGeometry>} geometry
   */
  #track(rig, shape, geometry) {
    const free = () => {
      if (!this.#all.delete(entry)) return;
      cancelFreeing(free);
      geometry.deref()?.removeEventListener('dispose', free);
      this.#registry.shapes.release(shape);
      rig.release();
    };
    /** @type {Entry} */
    const entry = { rig: rig.retain(), shape, free };
    geometry.deref()?.addEventListener('dispose', free);
    this.#all.add(entry);
    return entry;
  }
}
