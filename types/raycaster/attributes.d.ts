import { Vector2, Vector3 } from 'three';
import type { Face } from 'three';
import type { Attribute } from '../colliders/geometry.js';
/** @import { Face } from 'three' */
/** @import { Attribute } from '../colliders/geometry.js' */
/**
 * Whether its array holds its very values. Reading that is several times as fast as `getX`.
 * @param {Attribute} attribute
 */
export declare function isPlain(attribute: Attribute): boolean;
/**
 * @param {Attribute} attribute
 * @param {Face} face
 * @param {Vector3} weights
 */
export declare function blendPairs(attribute: Attribute, { a, b, c }: Face, { x, y, z }: Vector3): Vector2;
/**
 * @param {Attribute} attribute
 * @param {Face} face
 * @param {Vector3} weights
 */
export declare function blendTriples(attribute: Attribute, { a, b, c }: Face, { x, y, z }: Vector3): Vector3;
