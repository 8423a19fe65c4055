/** @import { Raycaster } from 'three' */
/** @import { Extent } from './extent.js' */
import type { Raycaster } from 'three';
import type { Extent } from './extent.js';
/**
 * A ray as three planes through its origin: two that contain it, and one across it. A box that lies
 * to one side of any of them is missed. That test needs no inverse matrix, and holds under shear.
 */
export declare class Beam {
    /** A normal and an offset for each plane. The last measures distance along the ray. */
    planes: Float64Array<ArrayBuffer>;
    near: number;
    far: number;
    slack: number;
    /**
     * @param {Raycaster} raycaster
     * @returns {boolean} Whether its ray is finite and has a direction.
     */
    aim({ ray: { origin, direction }, near, far }: Raycaster): boolean;
    /**
     * Becomes `outer` as seen from within a matrix. Distances stay those of the world.
     * @param {Beam} outer
     * @param {number[]} matrix
     */
    enter(outer: Beam, matrix: number[]): void;
    /**
     * Whether it may meet a box under the matrix that starts at `from`. False for a NaN matrix.
     * @param {Extent} box
     * @param {ArrayLike<number>} matrix
     * @param {number} from
     */
    reaches(box: Extent, matrix: ArrayLike<number>, from: number): boolean;
}
