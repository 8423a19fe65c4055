import { Mesh } from 'three';
import type { Material } from 'three';
/**
 * Makes a mesh of vertices that floats would spoil. Its `position`, a double, is the centre of their
 * bounds, and its geometry holds only their offsets from there, with normals.
 * @param {Float64Array | number[]} positions Absolute x, y and z.
 * @param {ArrayLike<number> | null} [indices]
 * @param {Material | Material[]} [material]
 * @returns {Mesh}
 */
export declare function anchorMesh(positions: Float64Array | number[], indices?: ArrayLike<number> | null, material?: Material | Material[]): Mesh;
