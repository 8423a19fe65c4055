import { Vector3 } from 'three';
import type { Mesh } from 'three';
/**
 * Gives three.js's own numbers where they are right, so that a ray through an edge gets its hits.
 * @param {Mesh} mesh
 * @param {number} index
 * @param {Vector3} target
 */
export declare function readPosedVertex(mesh: Mesh, index: number, target: Vector3): void;
