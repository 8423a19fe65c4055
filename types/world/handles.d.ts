import type { Body } from './body.js';
/** @import { Body } from './body.js' */
/**
 * Makes a body in C, at AT_MATRIX.
 * @param {Body} body
 * @param {number} flips
 */
export declare function createBody(body: Body, flips: number): void;
/** @param {Body} body */
export declare function colliderIds(body: Body): number[];
/** @param {Body} body */
export declare function destroyBody(body: Body): void;
