import type { Body } from '../world/body.js';
/**
 * For a body that has just been added or refreshed.
 * @param {Body} body
 */
export declare function findWearer(body: Body): void;
/**
 * For a new controller's body, before it is freed from what it overlaps.
 * @param {Body} wearer
 */
export declare function dress(wearer: Body): void;
/**
 * For a body that is about to be destroyed.
 * @param {Body} wearer
 */
export declare function undress(wearer: Body): void;
