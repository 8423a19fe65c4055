// The kinds of object that give colliders.

import { Matrix4 } from 'three';
import { describe } from '../checks.js';
import { outOfMemory } from '../engine/status.js';
import { isDeformable } from '../skin/deformation.js';
import { createDeformableSource } from '../skin/sources.js';
import { readMatrix } from '../world/reading.js';
import { takeChange, writeWorldMatrix } from '../world/transforms.js';
import { checkAttribute, drawnRanges, rangesWithin } from './geometry.js';
import { writeShapeObject } from './shape-object.js';
import { SharedShape, shapeKey } from './shapes.js';
import { Source } from './source.js';

/** @import { BatchedMesh, InstancedMesh, Mesh, Object3D } from 'three' */
/** @import { Body } from '../world/body.js' */
/** @import { Collider } from './collider.js' */
/** @import { ShapeObject } from './shape-object.js' */

const product = /* @__PURE__ */ new Matrix4();

/** A shape object, on the body's own object. */
export class PrimitiveSource extends Source {
  acquireShape() {
    const { engine, shapes } = this.registry;
    const present = this.colliders[0]?.shape;
    if (present) return shapes.retain(present);
    const name = describe(this.object);
    const shape = /** @type {ShapeObject} */ (this.body.settings.shape);
    const address = engine.exports.shape_create(-1 - writeShapeObject(engine.block, shape, name));
    if (address === 0) throw outOfMemory(name);
    return new SharedShape(address >>> 0);
  }
}

export class MeshSource extends Source {
  get mesh() {
    return /** @type {Mesh} */ (this.object);
  }

  get kind() {
    return /** @type {string} */ (this.body.settings.shape);
  }

  /** @param {number} _slot */
  rangesOf(_slot) {
    return drawnRanges(this.mesh);
  }

  /** @param {number} slot */
  acquireShape(slot) {
    const { mesh, kind } = this;
    const { shapes, engine } = this.registry;
    const ranges = this.rangesOf(slot);
    const collider = this.colliders[slot];
    const present = collider?.shape;
    if (present?.key === shapeKey(kind, ranges) && engine.exports.shape_suits(present.address)) {
      if (present.isCurrent(mesh.geometry)) return shapes.retain(present);
      // Moved vertices need no new tree, unless another collider still stands for the old ones.
      const isAlone = present.users === (present.isHeld ? 2 : 1);
      const isShared = shapes.find(mesh.geometry, present.key) !== undefined;
      if (kind === 'mesh' && isAlone && !isShared && present.hasTrianglesOf(mesh.geometry)) {
        this.registry.refits.push(() => shapes.refit(present, mesh.geometry, ranges, mesh));
        return shapes.retain(present);
      }
    }
    return shapes.acquire(mesh.geometry, ranges, kind, mesh);
  }

  /** @param {Collider} collider */
  label(collider) {
    collider.hasFaces = this.kind === 'mesh' || this.kind === 'terrain';
  }
}

export class InstancedSource extends MeshSource {
  /** The instances' matrices at the last step. */
  #seen = /** @type {Float64Array | null} */ (null);

  /** @returns {ArrayLike<number>} */
  get matrices() {
    return /** @type {InstancedMesh} */ (this.object).instanceMatrix.array;
  }

  countSlots() {
    const { count, instanceMatrix } = /** @type {InstancedMesh} */ (this.object);
    checkAttribute(instanceMatrix, 'instanceMatrix', 16, this.object);
    return Math.max(0, Math.floor(Math.min(count, instanceMatrix.count))) || 0;
  }

  /** @param {number} slot */
  writeMatrix(slot) {
    const { block } = this.registry.engine;
    readMatrix(this.matrices, 16 * slot, product).premultiply(this.object.matrixWorld);
    writeWorldMatrix(block, this.object, product, slot);
  }

  /** @param {number} slot */
  takeSlotChange(slot) {
    const { matrices } = this;
    if (this.#seen?.length !== matrices.length) this.#seen = new Float64Array(matrices.length);
    return takeChange(/** @type {Float64Array} */ (this.#seen), matrices, 16 * slot);
  }

  /** @param {Collider} collider */
  label(collider) {
    super.label(collider);
    collider.instanceId = collider.slot;
  }
}

/** three.js has no public way to list a batch's instances, so this reads its fields. */
export class BatchedSource extends InstancedSource {
  /** @returns {{ active: boolean, geometryIndex: number }[]} */
  get #instances() {
    return /** @type {any} */ (this.object)._instanceInfo;
  }

  get matrices() {
    return /** @type {any} */ (this.object)._matricesTexture.image.data;
  }

  countSlots() {
    if (!(/** @type {any} */ (this.object)._matricesTexture)) {
      throw new TypeError(`${describe(this.object)} has been disposed of.`);
    }
    return this.#instances.length;
  }

  /** @param {number} slot */
  isUsed(slot) {
    return this.#instances[slot].active;
  }

  /** @param {number} slot */
  rangesOf(slot) {
    const batch = /** @type {BatchedMesh} */ (this.object);
    const range = batch.getGeometryRangeAt(this.#instances[slot].geometryIndex);
    return range ? rangesWithin(batch.geometry, range) : [];
  }

  /** @param {Collider} collider */
  label(collider) {
    super.label(collider);
    collider.instanceId = undefined;
    collider.batchId = collider.slot;
  }
}

/**
 * Whether an object has triangles. A fat line is a Mesh too, but only its shader knows its shape.
 * @param {Object3D} object
 */
export function isSolidMesh(object) {
  return /** @type {Mesh} */ (object).isMesh === true && !('isLineSegments2' in object);
}

/**
 * @param {Body} body
 * @param {Object3D} object
 * @returns {Source}
 */
export function createSource(body, object) {
  if (typeof body.settings.shape !== 'string') return new PrimitiveSource(body, object);
  if ('isBatchedMesh' in object) return new BatchedSource(body, object);
  if ('isInstancedMesh' in object) return new InstancedSource(body, object);
  const mesh = /** @type {Mesh} */ (object);
  return isDeformable(mesh) ? createDeformableSource(body, mesh) : new MeshSource(body, mesh);
}
