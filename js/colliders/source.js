import { describe } from '../checks.js';
import { outOfMemory } from '../engine/status.js';
import { takeChange, writeWorldMatrix } from '../world/transforms.js';
import { Collider } from './collider.js';

/** @import { Bone, Object3D } from 'three' */
/** @import { Body } from '../world/body.js' */
/** @import { SharedShape } from './shapes.js' */

/**
 * The colliders that one object gives a body: one in each slot that is in use. A subclass says how
 * many slots there are, and the matrix and shape of each.
 *
 * Reading it anew takes three calls, so that a failure changes nothing. `prepare` and `create` may
 * throw, and `abandon` then undoes them; `commit` finishes.
 * @abstract
 */
export class Source {
  /** @type {(Collider | undefined)[]} */
  colliders = [];

  /**
   * The shape that each slot is about to get.
   * @type {(SharedShape | undefined)[] | null}
   */
  #planned = null;
  /** @type {Collider[] | null} */
  #created = null;
  /**
   * The world matrix at the last step.
   * @type {Float64Array | null}
   */
  #seen = null;
  /**
   * The nearest bone that the object hangs from, or null. It is looked for at the first hit.
   * @type {Bone | null | undefined}
   */
  #bone = undefined;

  /**
   * @param {Body} body
   * @param {Object3D} object
   */
  constructor(body, object) {
    this.body = body;
    this.object = object;
    this.registry = body.registry;
  }

  countSlots() {
    return 1;
  }

  /** @param {number} _slot */
  isUsed(_slot) {
    return true;
  }

  /**
   * Writes a slot's world matrix to AT_MATRIX, and throws unless it is finite.
   * @param {number} _slot
   */
  writeMatrix(_slot) {
    writeWorldMatrix(this.registry.engine.block, this.object);
  }

  /**
   * A shape for the slot that suits AT_MATRIX, with the caller counted as a user.
   * @abstract
   * @param {number} _slot
   * @returns {SharedShape}
   */
  acquireShape(_slot) {
    throw new Error('A subclass gives the shape.');
  }

  /**
   * Fills in what hits and events say of a new collider.
   * @param {Collider} _collider
   */
  label(_collider) {}

  /**
   * @param {number} _slot
   * @param {number} _index The bone that C names, or -1.
   * @returns {Bone | undefined}
   */
  boneAt(_slot, _index) {
    if (this.#bone === undefined) {
      let above = this.object.parent;
      while (above && !('isBone' in above)) above = above.parent;
      this.#bone = /** @type {Bone | null} */ (above);
    }
    return this.#bone ?? undefined;
  }

  /**
   * Whether a slot has moved within its object since this was last asked.
   * @param {number} _slot
   */
  takeSlotChange(_slot) {
    return false;
  }

  /**
   * The body that a slot's new collider, at AT_MATRIX, is to belong to.
   * @param {number} _slot
   */
  enterSlot(_slot) {
    return this.body;
  }

  /**
   * Called before a slot's collider is put at AT_MATRIX.
   * @param {number} _slot
   */
  placeSlot(_slot) {}

  /**
   * Called once a slot has no collider.
   * @param {number} _slot
   */
  leaveSlot(_slot) {}

  prepare() {
    const count = this.countSlots();
    this.#planned = new Array(count);
    for (let slot = 0; slot < count; slot++) {
      if (!this.isUsed(slot)) continue;
      this.writeMatrix(slot);
      this.#planned[slot] = this.acquireShape(slot);
    }
  }

  /** @param {boolean} isInPlace Whether the body already has the pose that it is being given. */
  create(isInPlace) {
    const planned = this.#planned ?? [];
    this.#created = [];
    for (let slot = 0; slot < planned.length; slot++) {
      const shape = planned[slot];
      if (!shape || this.colliders[slot]) continue;
      this.writeMatrix(slot);
      this.#created.push(this.#createCollider(slot, shape));
      if (!isInPlace) continue;
      this.registry.shapes.release(shape);
      planned[slot] = undefined;
    }
  }

  abandon() {
    for (const collider of this.#created ?? []) this.destroyCollider(collider.slot);
    this.#dropPlan();
  }

  commit() {
    this.#bone = undefined;
    const count = this.countSlots();
    for (let slot = this.colliders.length - 1; slot >= 0; slot--) {
      const collider = this.colliders[slot];
      const shape = this.#planned?.[slot];
      if (collider && shape) {
        this.writeMatrix(slot);
        this.placeSlot(slot);
        this.registry.engine.exports.collider_place(collider.id, shape.address);
        this.#setShape(collider, shape);
      } else if (slot >= count || !this.isUsed(slot)) {
        this.destroyCollider(slot);
      }
    }
    this.#dropPlan();
  }

  /**
   * Before a step, tells C where the colliders of a kinematic or swept body are going.
   * @param {boolean} isForced Whether they may have moved on the body though their matrices are the same.
   */
  aim(isForced) {
    this.#seen ??= new Float64Array(16);
    const hasMoved = takeChange(this.#seen, this.object.matrixWorld.elements) || isForced;
    const count = this.countSlots();
    for (let slot = 0; slot < count || slot < this.colliders.length; slot++) {
      if (slot >= count || !this.isUsed(slot)) this.destroyCollider(slot);
      else if (this.takeSlotChange(slot) || hasMoved || !this.colliders[slot]) this.#aimSlot(slot);
    }
  }

  destroy() {
    for (let slot = this.colliders.length - 1; slot >= 0; slot--) this.destroyCollider(slot);
  }

  /** @param {number} slot */
  #aimSlot(slot) {
    const { engine, shapes } = this.registry;
    let collider = this.colliders[slot];
    this.writeMatrix(slot);
    if (collider && engine.exports.collider_aim(collider.id)) return;
    const shape = this.acquireShape(slot);
    try {
      if (collider) {
        engine.exports.collider_restretch(collider.id, shape.address);
        this.#setShape(collider, shape);
      } else {
        collider = this.#createCollider(slot, shape);
      }
      engine.exports.collider_aim(collider.id);
    } finally {
      shapes.release(shape);
    }
  }

  /**
   * @param {number} slot
   * @param {SharedShape} shape
   */
  #createCollider(slot, shape) {
    const { registry, object } = this;
    const body = this.enterSlot(slot);
    const id = registry.engine.exports.collider_create(body.id, shape.address);
    if (id < 0) {
      this.leaveSlot(slot);
      throw outOfMemory(describe(object));
    }
    const collider = new Collider(id, body, object);
    collider.source = this;
    collider.slot = slot;
    this.label(collider);
    this.#setShape(collider, shape);
    registry.colliders[id] = this.colliders[slot] = collider;
    return collider;
  }

  /** @param {number} slot */
  destroyCollider(slot) {
    const collider = this.colliders[slot];
    if (!collider) return;
    this.registry.engine.exports.collider_destroy(collider.id);
    this.registry.retire(collider);
    this.#setShape(collider, null);
    this.colliders[slot] = undefined;
    this.leaveSlot(slot);
  }

  /**
   * @param {Collider} collider
   * @param {SharedShape | null} shape
   */
  #setShape(collider, shape) {
    const { shapes } = this.registry;
    const old = collider.shape;
    collider.shape = shape;
    if (shape) shapes.countColliders(shapes.retain(shape), 1);
    if (!old) return;
    shapes.countColliders(old, -1);
    shapes.release(old);
  }

  #dropPlan() {
    for (const shape of this.#planned ?? []) if (shape) this.registry.shapes.release(shape);
    this.#planned = this.#created = null;
  }
}
