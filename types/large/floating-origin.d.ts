import { EventDispatcher, Vector3 } from 'three';
import type { Object3D } from 'three';
import type { CollisionWorld } from '../world/collision-world.js';
export type ShiftEventMap = {
    shift: {
        offset: Vector3;
    };
};
/**
 * Keeps the camera near the scene's origin, where floats are fine enough to draw with.
 * @extends {EventDispatcher<ShiftEventMap>}
 */
export declare class FloatingOrigin extends EventDispatcher<ShiftEventMap> {
    #private;
    /**
     * The world whose origin it shifts.
     * @readonly
     */
    readonly world: CollisionWorld;
    /**
     * The group that it moves.
     * @readonly
     */
    readonly root: Object3D<import("three").Object3DEventMap>;
    /** What it keeps near the origin. */
    camera: Object3D<import("three").Object3DEventMap>;
    /** How far the camera may get from the scene's origin. */
    threshold: number;
    /**
     * Nothing moves until the first `update`.
     * @param {CollisionWorld} world
     * @param {Object3D} root Objects live under it, in absolute coordinates.
     * @param {Object3D} camera
     * @param {{ threshold?: number }} [options]
     */
    constructor(world: CollisionWorld, root: Object3D, camera: Object3D, options?: {
        threshold?: number;
    });
    /** Shifts the origin to the camera if that has strayed too far. Call it once a frame. */
    update(): void;
}
