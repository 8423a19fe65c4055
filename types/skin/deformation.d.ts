import type { Mesh } from 'three';
import type { Attribute, Triangles } from '../colliders/geometry.js';
/** @param {Mesh} mesh */
export declare function isSkinned(mesh: Mesh): mesh is Mesh<import("three").BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap>, import("three").Material<import("three").MaterialEventMap>[] | import("three").Material<import("three").MaterialEventMap>, import("three").Object3DEventMap> & Record<"isSkinnedMesh", unknown>;
/**
 * The morph targets that three.js applies to a mesh's positions.
 * @param {Mesh} mesh
 */
export declare function morphsOf({ geometry, morphTargetInfluences }: Mesh): Attribute[];
/**
 * Whether a mesh may be drawn elsewhere than its position attribute says.
 * @param {Mesh} mesh
 */
export declare function isDeformable(mesh: Mesh): boolean;
/**
 * Copies four bones and weights for each vertex. Only bones that have weight get a number.
 * @param {Mesh} mesh
 * @param {Triangles} triangles
 * @param {Uint32Array} bones
 * @param {Float32Array} weights
 * @returns {number[]} For each of those numbers, the bone's index in the skeleton.
 */
export declare function copyWeights(mesh: Mesh, triangles: Triangles, bones: Uint32Array, weights: Float32Array): number[];
/**
 * Copies how far each morph moves each vertex, whether its targets are relative or absolute.
 * @param {Mesh} mesh
 * @param {Triangles} triangles
 * @param {Float32Array} positions As `copyVertices` gave them.
 * @param {Float32Array} shifts
 */
export declare function copyMorphs(mesh: Mesh, triangles: Triangles, positions: Float32Array, shifts: Float32Array): void;
