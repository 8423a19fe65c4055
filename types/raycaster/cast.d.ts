import { Beam } from './beam.js';
import type { Intersection, Object3D, Raycaster } from 'three';
import type { Trees } from './trees.js';
/** One call of a raycaster: its ray, and the hits so far. */
export declare class Cast {
    #private;
    raycaster: Raycaster;
    trees: Trees;
    beam: Beam;
    /** False for a ray that is not finite or has no direction, and so hits nothing. */
    isAimed: boolean;
    isFirstOnly: boolean;
    /**
     * @param {Raycaster} raycaster
     * @param {Trees} trees
     */
    constructor(raycaster: Raycaster, trees: Trees);
    /**
     * @param {Intersection[]} hits
     * @param {boolean} isFirstOnly
     */
    begin(hits: Intersection[], isFirstOnly: boolean): void;
    /**
     * Whether a hit at this distance would be kept. Of equal ones, the first found is the nearest.
     * @param {number} distance
     */
    wants(distance: number): boolean;
    /** @param {Intersection} hit */
    add(hit: Intersection): void;
    /**
     * Leaves an object to its own `raycast`.
     * @param {Object3D} object
     * @returns {boolean} Whether its children are to be tested.
     */
    delegate(object: Object3D): boolean;
    end(): void;
}
