import { EventDispatcher } from 'three';
import type { Object3D, QuaternionLike, Vector3Like } from 'three';
import type { CollisionWorld } from '../world/collision-world.js';
import type { ContactEventMap } from '../world/events.js';
import type { VehicleOptions } from './vehicle-options.js';
/**
 * Drives a chassis, whose origin is at ground level under its centre.
 * @extends {EventDispatcher<ContactEventMap>}
 */
export declare class VehicleController extends EventDispatcher<ContactEventMap> {
    #private;
    /**
     * The world that moves it.
     * @readonly
     */
    readonly world: CollisionWorld;
    /**
     * The chassis.
     * @readonly
     */
    readonly object: Object3D<import("three").Object3DEventMap>;
    /**
     * What events, hits and `moved` call it.
     * @readonly
     */
    readonly body: import("../index.js").Body;
    /** Along its heading, and negative in reverse. */
    speed: number;
    /** Whether the ground bears it. */
    isGrounded: boolean;
    /**
     * Adds it to the world. It falls if it starts above the ground, and is lifted out if partly inside.
     * @param {CollisionWorld} world
     * @param {Object3D} chassis
     * @param {VehicleOptions} [options]
     */
    constructor(world: CollisionWorld, chassis: Object3D, options?: VehicleOptions);
    /** From -1 to 1. It tends to `maxSpeed * throttle ** 3`. */
    get throttle(): number;
    set throttle(value: number);
    /** From -1 to 1, and cubed. Positive is left. */
    get steering(): number;
    set steering(value: number);
    /** From 0 to 1. */
    get brake(): number;
    set brake(value: number);
    /**
     * Puts it there, at rest.
     * @param {Vector3Like} position
     * @param {QuaternionLike} [quaternion]
     */
    teleport(position: Vector3Like, quaternion?: QuaternionLike): void;
    /** Takes it out of the world. It is safe to call twice. */
    dispose(): void;
}
