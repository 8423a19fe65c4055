import { Matrix4, Ray } from 'three';
import type { Intersection, Mesh } from 'three';
import type { Cast } from './cast.js';
export type Face = NonNullable<Intersection['face']>;
/** A mesh or an instance, with a ray in its geometry's space. */
export declare class Target {
    #private;
    ray: Ray;
    /** The length in the world of a unit along `ray`. */
    scale: number;
    /** Whether the matrix has no inverse. Then `ray` stays in the world, and triangles go there. */
    isFlattened: boolean;
    mesh: Mesh;
    /**
     * @param {Ray} ray
     * @param {Mesh} mesh
     * @param {Matrix4} matrix
     * @param {number} instance Or -1.
     * @param {boolean} isDeformed
     */
    aim(ray: Ray, mesh: Mesh, matrix: Matrix4, instance: number, isDeformed: boolean): void;
    /** Lets the mesh be collected. */
    clear(): void;
    /**
     * Gives the cast the hit, if there is one, on the triangle that starts at a corner.
     * @param {Cast} cast
     * @param {number} corner
     * @param {number} side
     * @param {number} materialIndex
     */
    test(cast: Cast, corner: number, side: number, materialIndex: number): void;
}
