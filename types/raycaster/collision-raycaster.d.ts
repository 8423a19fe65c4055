import { Raycaster } from 'three';
import type { Intersection, Object3D, Vector3 } from 'three';
import type { CollisionWorld } from '../world/collision-world.js';
/** @import { Intersection, Object3D, Vector3 } from 'three' */
/** @import { CollisionWorld } from '../world/collision-world.js' */
/** A `THREE.Raycaster` that finds the same hits through the trees of a world. */
export declare class CollisionRaycaster extends Raycaster {
    #private;
    /** Whether a call adds at most the nearest hit to its results. */
    firstHitOnly: boolean;
    /**
     * @param {CollisionWorld} world Holds the trees. Objects need not have been added to it.
     * @param {Vector3} [origin]
     * @param {Vector3} [direction] Unit.
     * @param {number} [near]
     * @param {number} [far]
     */
    constructor(world: CollisionWorld, origin?: Vector3, direction?: Vector3, near?: number, far?: number);
    /**
     * @template {Object3D} Intersected
     * @param {Object3D} object
     * @param {boolean} [recursive]
     * @param {Intersection<Intersected>[]} [intersects] Gets the hits, and is sorted by distance.
     * @returns {Intersection<Intersected>[]}
     */
    intersectObject<Intersected extends Object3D>(object: Object3D, recursive?: boolean, intersects?: Intersection<Intersected>[]): Intersection<Intersected>[];
    /**
     * @template {Object3D} Intersected
     * @param {Object3D[]} objects
     * @param {boolean} [recursive]
     * @param {Intersection<Intersected>[]} [intersects] Gets the hits, and is sorted by distance.
     * @returns {Intersection<Intersected>[]}
     */
    intersectObjects<Intersected extends Object3D>(objects: Object3D[], recursive?: boolean, intersects?: Intersection<Intersected>[]): Intersection<Intersected>[];
    /**
     * Casts at all that was added to the world, without visiting what lies away from the ray.
     * @param {Intersection[]} [intersects] Gets the hits, and is sorted by distance.
     * @returns {Intersection[]}
     */
    intersectWorld(intersects?: Intersection[]): Intersection[];
}
