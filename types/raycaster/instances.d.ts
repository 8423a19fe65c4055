import type { BatchedMesh, InstancedMesh } from 'three';
import type { Cast } from './cast.js';
/**
 * Casts at those of the ids from `first` up to `end` that exist.
 * @param {Cast} cast
 * @param {InstancedMesh | BatchedMesh} mesh
 * @param {number} first
 * @param {number} end
 */
export declare function castAtInstances(cast: Cast, mesh: InstancedMesh | BatchedMesh, first: number, end: number): void;
