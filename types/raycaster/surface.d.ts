import type { Matrix4, Mesh } from 'three';
import type { Cast } from './cast.js';
import type { Extent } from './extent.js';
/**
 * @param {Cast} cast
 * @param {Mesh} mesh
 * @param {Matrix4} matrix From the geometry to the world.
 * @param {Extent | null} extent Null for a mesh that bones or morphs deform.
 * @param {{ start: number, count: number }} range Of the corners that are drawn.
 * @param {number} instance Or -1.
 */
export declare function castAtSurface(cast: Cast, mesh: Mesh, matrix: Matrix4, extent: Extent | null, range: {
    start: number;
    count: number;
}, instance: number): void;
