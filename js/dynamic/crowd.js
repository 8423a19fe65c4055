// A dynamic InstancedMesh. Its own body stands still, and each instance is a body of its own.

import { Matrix4 } from 'three';
import { checkNumber, describe, wrong } from '../checks.js';
import { InstancedSource, PrimitiveSource } from '../colliders/sources.js';
import { AT_BATCH, AT_MATRIX } from '../engine/layout.js';
import { Body } from '../world/body.js';
import { createBody, destroyBody } from '../world/handles.js';
import { updateMatrixChain, writeMatrix } from '../world/transforms.js';

/** @import { InstancedMesh } from 'three' */

const IDENTITY = /* @__PURE__ */ new Matrix4();

export class CrowdSource extends InstancedSource {
  /** @type {(Body | undefined)[]} */
  instances = [];
  /** @type {Set<number>} */
  #removed = new Set();
  /** The step in which the mesh's world matrix was last brought up to date. */
  #stamp = -1;

  /**
   * @param {number} index
   * @returns {Body}
   */
  instanceAt(index) {
    checkNumber(index, 'getInstance: index');
    const instance = this.instances[index];
    if (instance) return instance;
    const wanted = `that of an instance of ${describe(this.object)} that is in the world`;
    throw wrong('getInstance: index', wanted, index, true);
  }

  /** @param {number} slot */
  isUsed(slot) {
    return !this.#removed.has(slot);
  }

  /** @param {number} slot */
  acquireShape(slot) {
    if (typeof this.body.settings.shape === 'string') return super.acquireShape(slot);
    return PrimitiveSource.prototype.acquireShape.call(this);
  }

  /**
   * An instance that the application has left alone keeps its pose in doubles.
   * @param {number} slot
   */
  writeMatrix(slot) {
    const instance = this.instances[slot];
    if (!instance || this.#isEdited(instance, slot)) {
      super.writeMatrix(slot);
      return;
    }
    const { block, exports } = this.registry.engine;
    writeMatrix(block, IDENTITY);
    exports.instance_matrix(instance.id);
    block.copyWithin(AT_MATRIX, AT_BATCH, AT_BATCH + 16);
  }

  /** @param {number} slot */
  enterSlot(slot) {
    const { registry, body } = this;
    const instance = new Body(registry, this.object, body.settings, slot);
    instance.crowd = this;
    instance.controller = body;
    createBody(instance, 0);
    registry.engine.exports.instance_place(instance.id);
    registry.bodyCount++;
    this.instances[slot] = instance;
    return instance;
  }

  /** @param {number} slot */
  leaveSlot(slot) {
    const { registry } = this;
    const instance = this.instances[slot];
    if (!instance) return;
    destroyBody(instance);
    registry.participants.delete(instance);
    registry.bodyCount--;
    this.instances[slot] = undefined;
  }

  /** @param {number} slot */
  placeSlot(slot) {
    const { exports } = this.registry.engine;
    const { id } = /** @type {Body} */ (this.instances[slot]);
    exports.instance_place(id);
    exports.rigid_reweigh(id);
  }

  commit() {
    this.body.crowd = this;
    super.commit();
  }

  /**
   * Takes an instance out for good. Its matrix stays as it is.
   * @param {Body} instance
   */
  remove(instance) {
    const slot = /** @type {number} */ (instance.instanceId);
    this.#removed.add(slot);
    this.destroyCollider(slot);
  }

  /** @param {Body} instance */
  writePose(instance) {
    const mesh = /** @type {InstancedMesh} */ (this.object);
    const { engine, stepStamp, world } = this.registry;
    if (this.#stamp !== stepStamp || !world.stepper.isWriting) {
      this.#stamp = world.stepper.isWriting ? stepStamp : -1;
      updateMatrixChain(mesh);
      mesh.instanceMatrix.needsUpdate = true;
      mesh.boundingBox = null;
    }
    const { block, exports } = engine;
    writeMatrix(block, mesh.matrixWorld);
    if (!exports.instance_matrix(instance.id)) return;
    const { array } = mesh.instanceMatrix;
    const at = 16 * /** @type {number} */ (instance.instanceId);
    for (let i = 0; i < 16; i++) array[at + i] = block[AT_BATCH + i];
    growSphere(mesh, block);
  }

  /**
   * @param {Body} instance
   * @param {number} slot
   */
  #isEdited(instance, slot) {
    const { block, exports } = this.registry.engine;
    const { matrices } = this;
    writeMatrix(block, this.object.matrixWorld);
    if (!exports.instance_matrix(instance.id)) return true;
    for (let i = 0; i < 15; i++) {
      const known = block[AT_BATCH + i];
      if (!(Math.abs(matrices[16 * slot + i] - known) <= 2e-7 * Math.abs(known) + 1e-12)) {
        return true;
      }
    }
    return false;
  }
}

/**
 * three.js culls and picks by a sphere that it measures once. This keeps the instance at AT_BATCH
 * inside it, which is far cheaper than having it measured again for each frame.
 * @param {InstancedMesh} mesh
 * @param {Float64Array} block
 */
function growSphere({ boundingSphere: whole, geometry: { boundingSphere: own } }, block) {
  if (!whole || !own) return;
  let widest = 0;
  for (let at = AT_BATCH; at < AT_BATCH + 12; at += 4) {
    widest = Math.max(widest, block[at] ** 2 + block[at + 1] ** 2 + block[at + 2] ** 2);
  }
  const x = block[AT_BATCH + 12] - whole.center.x;
  const y = block[AT_BATCH + 13] - whole.center.y;
  const z = block[AT_BATCH + 14] - whole.center.z;
  const reach = (own.center.length() + own.radius) * Math.sqrt(widest);
  whole.radius = Math.max(whole.radius, Math.sqrt(x * x + y * y + z * z) + reach);
}
