import type { Mesh, Skeleton } from 'three';
/** @param {Mesh} mesh */
export declare function skeletonOf(mesh: Mesh): Skeleton;
/**
 * @param {Mesh} mesh
 * @param {number} [stamp] Names a step, in which a skeleton that meshes share is updated once.
 */
export declare function updateBones(mesh: Mesh, stamp?: number): void;
