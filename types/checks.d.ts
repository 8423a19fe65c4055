import type { Object3D, QuaternionLike, Vector3Like } from 'three';
/** @import { Object3D, QuaternionLike, Vector3Like } from 'three' */
/** The greatest coordinate, length or scale. A double still resolves 0.1 mm there. */
export declare const LIMIT = 1000000000000;
/**
 * Names an object in a message.
 * @param {Object3D} object
 */
export declare function describe(object: Object3D): string;
/**
 * The error for a value that is not what it should be.
 * @param {string} name
 * @param {string} wanted
 * @param {unknown} value
 * @param {boolean} [hasRightType]
 */
export declare function wrong(name: string, wanted: string, value: unknown, hasRightType?: boolean): RangeError;
/**
 * @param {unknown} value
 * @param {string} name
 * @param {number} [least]
 * @param {number} [greatest]
 */
export declare function checkNumber(value: unknown, name: string, least?: number, greatest?: number): number;
/**
 * @param {unknown} value
 * @param {string} name
 */
export declare function checkPositive(value: unknown, name: string): number;
/**
 * @param {unknown} value
 * @param {string} name
 */
export declare function checkBoolean(value: unknown, name: string): value is true;
/**
 * Returns the bits as a signed integer.
 * @param {unknown} value
 * @param {string} name
 */
export declare function checkBits(value: unknown, name: string): number;
/**
 * @template {string} Choice
 * @param {unknown} value
 * @param {string} name
 * @param {readonly Choice[]} choices
 */
export declare function checkChoice<Choice extends string>(value: unknown, name: string, choices: readonly Choice[]): Choice;
/**
 * @param {unknown} value
 * @param {string} name
 */
export declare function checkObject3D(value: unknown, name: string): Object3D<import("three").Object3DEventMap>;
/**
 * Refuses all but an object whose keys are among `known`.
 * @param {unknown} options
 * @param {string} name
 * @param {readonly string[]} known
 */
export declare function checkOptions(options: unknown, name: string, known: readonly string[]): void;
/**
 * @param {string} name
 * @param {string} key
 * @param {readonly string[]} known
 */
export declare function unknownOption(name: string, key: string, known: readonly string[]): TypeError;
/**
 * Checks a vector, and copies it to `block` at `at`.
 * @param {Float64Array} block
 * @param {number} at
 * @param {Vector3Like} vector
 * @param {string} name
 * @param {number} [limit]
 */
export declare function writeVector(block: Float64Array, at: number, vector: Vector3Like, name: string, limit?: number): void;
/**
 * @param {Vector3Like} vector
 * @param {string} name
 */
export declare function checkVector(vector: Vector3Like, name: string): Vector3Like;
/**
 * Checks a quaternion, which need not be unit, and copies it to `block` at `at`.
 * @param {Float64Array} block
 * @param {number} at
 * @param {QuaternionLike} quaternion
 * @param {string} name
 */
export declare function writeQuaternion(block: Float64Array, at: number, quaternion: QuaternionLike, name: string): void;
