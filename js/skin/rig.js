import { DetachedBindMode } from 'three';
import { describe, LIMIT } from '../checks.js';
import { measureTriangles, versionOf, withTriangles } from '../colliders/geometry.js';
import { SharedShape } from '../colliders/shapes.js';
import { AT_ADDRESS, AT_SKIPPED_COUNT, AT_TRIANGLE_COUNT } from '../engine/layout.js';
import { checkStatus, outOfMemory } from '../engine/status.js';
import { copyMorphs, copyWeights, isSkinned, morphsOf } from './deformation.js';
import { skeletonOf } from './skeleton.js';

/** @import { BufferGeometry, Matrix4, Mesh, SkinnedMesh } from 'three' */
/** @import { Ranges } from '../colliders/geometry.js' */
/** @import { Engine } from '../engine/engine.js' */

/** @type {WeakMap<Engine, WeakMap<BufferGeometry, Set<Rig>>>} */
const shelves = /* @__PURE__ */ new WeakMap();

/**
 * All that a rig is made from. It is good for as long as these stay the same.
 * @param {Mesh} mesh
 * @param {Ranges} ranges
 */
function ingredientsOf(mesh, ranges) {
  const { attributes, index, morphTargetsRelative } = mesh.geometry;
  const { position, skinIndex, skinWeight } = attributes;
  const read = [position, index, skinIndex, skinWeight, ...morphsOf(mesh)];
  return [isSkinned(mesh), morphTargetsRelative, `${ranges}`, ...read, ...read.map(versionOf)];
}

/** @param {number} value */
function isWithinLimits(value) {
  return Math.abs(value) <= LIMIT;
}

/**
 * Copies the top three rows of a matrix.
 * @param {Float64Array} input
 * @param {number} at
 * @param {Matrix4} matrix
 * @returns {boolean} Whether it is finite and within the limits.
 */
function copyMatrix(input, at, { elements }) {
  let total = 0;
  for (let from = 0, to = at; from < 16; from += 4, to += 3) {
    const x = elements[from];
    const y = elements[from + 1];
    const z = elements[from + 2];
    input[to] = x;
    input[to + 1] = y;
    input[to + 2] = z;
    total += Math.abs(x) + Math.abs(y) + Math.abs(z) + Math.abs(elements[from + 3]);
  }
  return total <= LIMIT || elements.every(isWithinLimits);
}

/**
 * @param {Mesh} mesh
 * @param {string} what
 */
function notFinite(mesh, what) {
  return new RangeError(`${describe(mesh)}: ${what} must be finite and within ±1e+12.`);
}

/**
 * Whether the mesh's own transform cancels out.
 * @param {Mesh} mesh
 */
export function isAttached(mesh) {
  return /** @type {SkinnedMesh} */ (mesh).bindMode !== DetachedBindMode;
}

/** A deformable geometry in the module, shared by the meshes that draw it. */
export class Rig {
  /**
   * For each of C's bones, its index in a skeleton.
   * @type {number[]}
   */
  boneIndices = [];
  address = 0;

  #users = 1;
  #morphCount;
  #triangleCount = 0;
  #skippedCount = 0;
  /** A view of Rig.input, which growing memory empties. */
  #input = new Float64Array(0);
  #engine;
  #shelf;
  #ingredients;

  /**
   * Finds or makes the rig of a mesh, and counts the caller as one of its users.
   * @param {Engine} engine
   * @param {Mesh} mesh
   * @param {Ranges} ranges
   */
  static acquire(engine, mesh, ranges) {
    const byGeometry = shelves.get(engine) ?? new WeakMap();
    const shelf = byGeometry.get(mesh.geometry) ?? new Set();
    shelves.set(engine, byGeometry.set(mesh.geometry, shelf));
    const wanted = ingredientsOf(mesh, ranges);
    for (const rig of /** @type {Set<Rig>} */ (shelf)) {
      const known = rig.#ingredients;
      if (known.length !== wanted.length || known.some((value, i) => value !== wanted[i])) continue;
      return rig.retain();
    }
    return new Rig(engine, mesh, ranges, shelf);
  }

  /**
   * @param {Engine} engine
   * @param {Mesh} mesh
   * @param {Ranges} ranges
   * @param {Set<Rig>} shelf
   */
  constructor(engine, mesh, ranges, shelf) {
    this.#engine = engine;
    this.#shelf = shelf;
    this.#ingredients = ingredientsOf(mesh, ranges);
    this.#morphCount = morphsOf(mesh).length;
    this.#build(mesh, ranges);
    shelf.add(this);
  }

  retain() {
    this.#users++;
    return this;
  }

  release() {
    if (--this.#users > 0) return;
    // A disposed world has no module, and nothing left to free.
    this.#engine.exports.rig_release?.(this.address);
    this.#shelf.delete(this);
  }

  /**
   * A skin that has no pose yet.
   * @param {Mesh} mesh Named in errors.
   * @param {boolean} canMove Whether it will be aimed, which takes twice the memory.
   */
  createSkin(mesh, canMove) {
    const address = this.#engine.exports.skin_create(this.address, canMove) >>> 0;
    if (address === 0) throw outOfMemory(describe(mesh));
    return this.adopt(address);
  }

  /**
   * Wraps a shape that was made from all of the rig's triangles.
   * @param {number} address
   */
  adopt(address) {
    const shape = new SharedShape(address);
    shape.triangleCount = this.#triangleCount;
    shape.skippedCount = this.#skippedCount;
    return shape;
  }

  /**
   * Passes C the mesh's bones and morphs as they stand, and throws unless they are sound. One call
   * may then use them.
   * @param {Mesh} mesh
   */
  writePose(mesh) {
    const morphsAt = 12 + 24 * Math.max(1, this.boneIndices.length);
    if (this.#input.length === 0) {
      const { buffer, exports } = this.#engine;
      const address = exports.rig_input(this.address) >>> 0;
      this.#input = new Float64Array(buffer, address, morphsAt + this.#morphCount);
    }
    if (this.boneIndices.length > 0) this.#writeBones(/** @type {SkinnedMesh} */ (mesh));
    const influences = mesh.morphTargetInfluences;
    for (let i = 0; i < this.#morphCount; i++) {
      // Not by `??`, which would box every number.
      const influence = influences && i < influences.length ? influences[i] : 0;
      if (!(Math.abs(influence) <= LIMIT)) throw notFinite(mesh, `morphTargetInfluences[${i}]`);
      this.#input[morphsAt + i] = influence;
    }
  }

  /** @param {SkinnedMesh} mesh */
  #writeBones(mesh) {
    const input = this.#input;
    const { bones, boneInverses } = skeletonOf(mesh);
    if (!copyMatrix(input, 0, mesh.bindMatrix)) throw notFinite(mesh, 'bindMatrix');
    for (let i = 0; i < this.boneIndices.length; i++) {
      const index = this.boneIndices[i];
      const bone = bones[index];
      if (!bone || !boneInverses[index]) {
        throw new RangeError(
          `${describe(mesh)}: skinIndex names bone ${index}, which is not among the ` +
            `${bones.length} bones of its skeleton.`,
        );
      }
      if (!copyMatrix(input, 12 + 24 * i, bone.matrixWorld)) {
        throw notFinite(mesh, `the transform of its bone ${describe(bone)}`);
      }
      if (!copyMatrix(input, 24 + 24 * i, boneInverses[index])) {
        throw notFinite(mesh, `the inverse bind matrix of its bone ${describe(bone)}`);
      }
    }
  }

  /**
   * @param {Mesh} mesh
   * @param {Ranges} ranges
   */
  #build(mesh, ranges) {
    const engine = this.#engine;
    const triangles = measureTriangles(mesh.geometry, ranges, mesh);
    const count = triangles.vertexCount;
    const shiftCount = 3 * count * this.#morphCount;
    const status = withTriangles(engine, triangles, mesh, (...geometry) => {
      const bones = engine.allocate(8 * count + shiftCount + 1, 4, describe(mesh));
      const weights = bones + 16 * count;
      const shifts = weights + 16 * count;
      /** @type {(address: number, length: number) => Float32Array} */
      const floats = (address, length) => new Float32Array(engine.buffer, address, length);
      try {
        if (isSkinned(mesh)) {
          const numbers = new Uint32Array(engine.buffer, bones, 4 * count);
          this.boneIndices = copyWeights(mesh, triangles, numbers, floats(weights, 4 * count));
        }
        copyMorphs(mesh, triangles, floats(geometry[0], 3 * count), floats(shifts, shiftCount));
        const boneCount = this.boneIndices.length;
        const skinning = [boneCount > 0 ? bones : 0, weights, boneCount];
        return engine.exports.rig_create(...skinning, shifts, this.#morphCount, ...geometry);
      } finally {
        engine.exports.release(bones);
      }
    });
    checkStatus(status, describe(mesh));
    const { block } = engine;
    this.address = block[AT_ADDRESS];
    this.#triangleCount = block[AT_TRIANGLE_COUNT];
    this.#skippedCount = Math.max(0, block[AT_SKIPPED_COUNT] - triangles.fillerCount);
  }
}
