import type { Object3D } from 'three';
import type { Body } from './body.js';
/**
 * Writes a body's pose to its object, and updates the world matrices below it. A body down there
 * that the world has put somewhere stays there, so parents and children may come in any order.
 * @param {Body} body
 */
export declare function writePose(body: Body): void;
/**
 * Updates the world matrices of an object's descendants.
 * @param {Object3D} object
 * @param {Map<Object3D, Body> | null} roots Where given, bodies that hold their pose keep it.
 */
export declare function updateBelow(object: Object3D, roots: Map<Object3D, Body> | null): void;
