import type { Object3D } from 'three';
import type { Body } from './body.js';
/** @import { LOD, Object3D } from 'three' */
/** @import { Body } from './body.js' */
/**
 * Visits an object and its descendants, parents first, without recursion.
 * @param {Object3D} root
 * @param {(object: Object3D) => boolean} visit Returns whether to go on to the children.
 */
export declare function walk(root: Object3D, visit: (object: Object3D) => boolean): void;
/** @param {Object3D} object */
export declare function isCoarseLevel(object: Object3D): boolean;
/**
 * Finds what a body's object gives it, and updates the world matrices on the way.
 * @param {Body} body
 */
export declare function survey({ object: root, settings: { shape, filter }, omitted, registry }: Body): {
    colliding: Object3D<import("three").Object3DEventMap>[];
    owned: Object3D<import("three").Object3DEventMap>[];
    stillOmitted: Object3D<import("three").Object3DEventMap>[];
};
/**
 * The body of the nearest ancestor that has one.
 * @param {Object3D} object
 * @param {Map<Object3D, Body>} roots
 */
export declare function bodyAbove(object: Object3D, roots: Map<Object3D, Body>): Body | undefined;
