import { Object3D } from 'three';
import type { Matrix4 } from 'three';
/** @import { Matrix4 } from 'three' */
/**
 * A stack that keeps its room, where an array gives it back as it empties.
 * @template Item
 */
export declare class Stack<Item> {
    #private;
    size: number;
    /** @param {Item} item */
    push(item: Item): void;
    pop(): Item;
}
/**
 * Updates an object's world matrix from its parent's, as that stands.
 * @param {Object3D} object
 */
export declare function updateOwnMatrix(object: Object3D): void;
/**
 * Updates the world matrices of an object and its ancestors.
 * @param {Object3D | null} object
 */
export declare function updateMatrixChain(object: Object3D | null): void;
/**
 * The objects between a root and some of its descendants, parents first.
 * @param {Object3D | null} root Null to go up to the top.
 * @param {Object3D[]} descendants
 */
export declare function pathsTo(root: Object3D | null, descendants: Object3D[]): Object3D[];
/**
 * Copies a matrix to AT_MATRIX.
 * @param {Float64Array} block
 * @param {Matrix4} matrix
 */
export declare function writeMatrix(block: Float64Array, { elements }: Matrix4): void;
/**
 * Copies the world matrix of an object, or of a part of it, to AT_MATRIX. Throws unless it is finite
 * and within the limits.
 * @param {Float64Array} block
 * @param {Object3D} object
 * @param {Matrix4} [matrix]
 * @param {number} [instance]
 */
export declare function writeWorldMatrix(block: Float64Array, object: Object3D, matrix?: Matrix4, instance?: number): void;
/**
 * Brings `copy`, from `at`, up to date with 16 of `elements`, from the same place.
 * @param {Float64Array} copy
 * @param {ArrayLike<number>} elements
 * @param {number} [at]
 * @returns {boolean} Whether they differed.
 */
export declare function takeChange(copy: Float64Array, elements: ArrayLike<number>, at?: number): boolean;
/**
 * Whether a matrix scales some directions more than others.
 * @param {ArrayLike<number>} elements
 */
export declare function isUneven(elements: ArrayLike<number>): boolean;
/**
 * Which of an object's own scales are negative, as bits.
 * @param {Object3D} object
 */
export declare function flipsOf({ scale, matrixAutoUpdate, matrixWorldAutoUpdate }: Object3D): number;
