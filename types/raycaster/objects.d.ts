import { BatchedMesh, InstancedMesh, Object3D } from 'three';
import type { Cast } from './cast.js';
/**
 * Whether `castAtInstances` can stand in for its `raycast`.
 * @param {Object3D} object
 * @returns {object is InstancedMesh | BatchedMesh}
 */
export declare function hasStockInstances(object: Object3D): object is InstancedMesh | BatchedMesh;
/**
 * Casts at an object but not at its children.
 * @param {Cast} cast
 * @param {Object3D} object
 * @returns {boolean} Whether its children are to be tested.
 */
export declare function castAtObject(cast: Cast, object: Object3D): boolean;
/**
 * @param {Cast} cast
 * @param {Object3D} object
 * @param {boolean} isRecursive
 * @param {boolean} [isTested] Whether the object itself is, apart from its children.
 */
export declare function castAtTree(cast: Cast, object: Object3D, isRecursive: boolean, isTested?: boolean): void;
