import type { Matrix4, Vector3 } from 'three';
/** @import { Matrix4, Vector3 } from 'three' */
/**
 * @param {Float64Array} block
 * @param {number} at
 * @param {Vector3} vector
 */
export declare function readVector(block: Float64Array, at: number, vector: Vector3): Vector3;
/**
 * @param {ArrayLike<number>} floats
 * @param {number} at
 * @param {Matrix4} matrix
 */
export declare function readMatrix(floats: ArrayLike<number>, at: number, matrix: Matrix4): Matrix4;
