// The colliders of meshes that bones or morphs deform.

import { Matrix4 } from 'three';
import { describe } from '../checks.js';
import { drawnRanges } from '../colliders/geometry.js';
import { SharedShape } from '../colliders/shapes.js';
import { Source } from '../colliders/source.js';
import { AT_ADDRESS, RESULT_NO_MEMORY, SHAPE_KINDS } from '../engine/layout.js';
import { checkStatus, outOfMemory } from '../engine/status.js';
import { takeChange, writeWorldMatrix } from '../world/transforms.js';
import { isSkinned } from './deformation.js';
import { isAttached, Rig } from './rig.js';
import { updateBones } from './skeleton.js';

/** @import { Mesh, SkinnedMesh } from 'three' */
/** @import { Body } from '../world/body.js' */
/** @import { Collider } from '../colliders/collider.js' */

const product = /* @__PURE__ */ new Matrix4();

/** @abstract */
class RiggedSource extends Source {
  /** The rig that its colliders have or, between `prepare` and `commit`, are about to get. */
  rig = /** @type {Rig} */ (/** @type {unknown} */ (null));
  /** @type {Rig | null} */
  #committed = null;
  #isPrepared = false;

  get mesh() {
    return /** @type {SkinnedMesh} */ (this.object);
  }

  get hasNewRig() {
    return this.rig !== this.#committed;
  }

  prepare() {
    const { mesh } = this;
    if (isSkinned(mesh)) updateBones(mesh);
    this.rig = Rig.acquire(this.registry.engine, mesh, drawnRanges(mesh));
    this.#isPrepared = true;
    this.rig.writePose(mesh);
    super.prepare();
  }

  abandon() {
    super.abandon();
    if (this.#isPrepared) this.rig.release();
    if (this.#committed) this.rig = this.#committed;
    this.#isPrepared = false;
  }

  commit() {
    super.commit();
    this.#committed?.release();
    this.#committed = this.rig;
    this.#isPrepared = false;
  }

  destroy() {
    super.destroy();
    this.#committed?.release();
    this.#committed = null;
  }

  /** Reads the pose for a step. */
  followBones() {
    const { mesh } = this;
    if (isSkinned(mesh)) updateBones(mesh, this.registry.stepStamp);
    this.rig.writePose(mesh);
  }

  /** @param {number} bone As the rig numbers it. */
  boneOf(bone) {
    return this.mesh.skeleton?.bones[this.rig.boneIndices[bone]];
  }

  /**
   * Gives a skin the mesh's pose, with no sweep.
   * @param {SharedShape} skin
   */
  place(skin) {
    this.rig.writePose(this.mesh);
    this.writeMatrix(0);
    this.registry.engine.exports.skin_place(skin.address, isAttached(this.mesh));
    return skin;
  }
}

/** The posed triangles. */
class SkinSource extends RiggedSource {
  acquireShape() {
    const present = this.colliders[0]?.shape;
    if (present && !this.hasNewRig) return this.registry.shapes.retain(present);
    const canMove = this.body.type === 'kinematic' || this.body.type === 'swept';
    return this.place(this.rig.createSkin(this.mesh, canMove));
  }

  commit() {
    const present = this.colliders[0]?.shape;
    if (present && !this.hasNewRig) this.place(present);
    super.commit();
  }

  /** @param {boolean} isForced */
  aim(isForced) {
    const collider = this.colliders[0];
    if (!collider) return;
    this.followBones();
    this.writeMatrix(0);
    this.registry.engine.exports.skin_aim(collider.id, isAttached(this.mesh));
    super.aim(isForced);
  }

  /** @param {Collider} collider */
  label(collider) {
    collider.hasFaces = true;
  }

  /**
   * @param {number} slot
   * @param {number} index
   */
  boneAt(slot, index) {
    return index < 0 ? super.boneAt(slot, index) : this.boneOf(index);
  }
}

/** A solid that is fitted to the pose, and then stays rigid. */
class PosedSolidSource extends RiggedSource {
  acquireShape() {
    const { engine, shapes } = this.registry;
    const { mesh, rig } = this;
    if (isSkinned(mesh)) updateBones(mesh);
    const skin = rig.createSkin(mesh, false);
    try {
      const kind = SHAPE_KINDS.indexOf(/** @type {string} */ (this.body.settings.shape));
      const status = engine.exports.skin_fit(this.place(skin).address, kind);
      checkStatus(status, describe(mesh));
      return rig.adopt(engine.block[AT_ADDRESS]);
    } finally {
      shapes.release(skin);
    }
  }
}

/** A capsule for each bone that leads some of the surface. */
class BonesSource extends RiggedSource {
  /**
   * The bones' matrices at the last step.
   * @type {Float64Array[]}
   */
  #seen = [];

  countSlots() {
    return this.rig.boneIndices.length;
  }

  /** @param {number} slot */
  isUsed(slot) {
    const result = this.registry.engine.exports.rig_has_capsule(this.rig.address, slot);
    if (result === RESULT_NO_MEMORY) throw outOfMemory(describe(this.mesh));
    return result === 1;
  }

  /** @param {number} slot */
  writeMatrix(slot) {
    writeWorldMatrix(this.registry.engine.block, this.mesh, this.#matrixOf(slot));
  }

  /** @param {number} slot */
  acquireShape(slot) {
    const address = this.registry.engine.exports.rig_create_capsule(this.rig.address, slot) >>> 0;
    if (address === 0) throw outOfMemory(describe(this.mesh));
    return new SharedShape(address);
  }

  /** @param {number} slot */
  takeSlotChange(slot) {
    this.#seen[slot] ??= new Float64Array(16);
    return takeChange(this.#seen[slot], this.#matrixOf(slot).elements);
  }

  /** @param {boolean} isForced */
  aim(isForced) {
    this.followBones();
    super.aim(isForced);
  }

  /** @param {number} slot */
  boneAt(slot) {
    return this.boneOf(slot);
  }

  /** @param {number} slot */
  #matrixOf(slot) {
    const { mesh } = this;
    const { matrixWorld } = this.boneOf(slot);
    if (isAttached(mesh)) return matrixWorld;
    return product
      .copy(mesh.bindMatrix)
      .invert()
      .premultiply(mesh.matrixWorld)
      .multiply(matrixWorld);
  }
}

/**
 * @param {Body} body Its shape is given by name.
 * @param {Mesh} mesh
 * @returns {Source}
 */
export function createDeformableSource(body, mesh) {
  const { shape, skin } = body.settings;
  if (skin === 'bones' && isSkinned(mesh)) return new BonesSource(body, mesh);
  const isSurface = shape === 'mesh' || shape === 'terrain';
  return isSurface ? new SkinSource(body, mesh) : new PosedSolidSource(body, mesh);
}
