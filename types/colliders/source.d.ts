import { Collider } from './collider.js';
import type { Bone, Object3D } from 'three';
import type { Body } from '../world/body.js';
import type { SharedShape } from './shapes.js';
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
export declare class Source {
    #private;
    body: Body;
    object: Object3D<import("three").Object3DEventMap>;
    registry: import("../world/registry.js").Registry;
    /** @type {(Collider | undefined)[]} */
    colliders: (Collider | undefined)[];
    /**
     * @param {Body} body
     * @param {Object3D} object
     */
    constructor(body: Body, object: Object3D);
    countSlots(): number;
    /** @param {number} _slot */
    isUsed(_slot: number): boolean;
    /**
     * Writes a slot's world matrix to AT_MATRIX, and throws unless it is finite.
     * @param {number} _slot
     */
    writeMatrix(_slot: number): void;
    /**
     * A shape for the slot that suits AT_MATRIX, with the caller counted as a user.
     * @abstract
     * @param {number} _slot
     * @returns {SharedShape}
     */
    acquireShape(_slot: number): SharedShape;
    /**
     * Fills in what hits and events say of a new collider.
     * @param {Collider} _collider
     */
    label(_collider: Collider): void;
    /**
     * @param {number} _slot
     * @param {number} _index The bone that C names, or -1.
     * @returns {Bone | undefined}
     */
    boneAt(_slot: number, _index: number): Bone | undefined;
    /**
     * Whether a slot has moved within its object since this was last asked.
     * @param {number} _slot
     */
    takeSlotChange(_slot: number): boolean;
    /**
     * The body that a slot's new collider, at AT_MATRIX, is to belong to.
     * @param {number} _slot
     */
    enterSlot(_slot: number): Body;
    /**
     * Called before a slot's collider is put at AT_MATRIX.
     * @param {number} _slot
     */
    placeSlot(_slot: number): void;
    /**
     * Called once a slot has no collider.
     * @param {number} _slot
     */
    leaveSlot(_slot: number): void;
    prepare(): void;
    /** @param {boolean} isInPlace Whether the body already has the pose that it is being given. */
    create(isInPlace: boolean): void;
    abandon(): void;
    commit(): void;
    /**
     * Before a step, tells C where the colliders of a kinematic or swept body are going.
     * @param {boolean} isForced Whether they may have moved on the body though their matrices are the same.
     */
    aim(isForced: boolean): void;
    destroy(): void;
    /** @param {number} slot */
    destroyCollider(slot: number): void;
}
