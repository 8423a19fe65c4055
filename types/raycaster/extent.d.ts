import type { Attribute } from '../colliders/geometry.js';
import type { SharedShape } from '../colliders/shapes.js';
/** Some vertices of a geometry: their box, and their tree once a ray has reached that box. */
export declare class Extent {
    /** The centre, then the half size. NaN around no vertices. */
    values: number[];
    /** @type {SharedShape | null} */
    shape: SharedShape | null;
    /** The corners that the shape was made from. */
    start: number;
    end: number;
    /**
     * @param {Attribute} position
     * @param {number} first
     * @param {number} end
     */
    measure(position: Attribute, first: number, end: number): void;
}
