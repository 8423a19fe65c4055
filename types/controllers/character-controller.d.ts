import { EventDispatcher, Vector3 } from 'three';
import type { Object3D, Vector3Like } from 'three';
import type { CollisionWorld } from '../world/collision-world.js';
import type { ContactEventMap } from '../world/events.js';
export type CharacterOptions = {
    /**
     * `0.3` by default.
     */
    radius?: number;
    /**
     * From feet to crown, at least twice the radius. `1.8` by default.
     */
    height?: number;
    /**
     * `0.3` by default.
     */
    stepHeight?: number;
    /**
     * `Math.PI / 4` by default.
     */
    maxSlopeAngle?: number;
    /**
     * How hard it pushes and weighs on dynamic bodies. `70` by default.
     */
    mass?: number;
    /**
     * What it does with nothing at all below it.
     */
    onVoid?: 'respawn' | 'stop' | 'fall';
    /**
     * A bit set, `1` by default.
     */
    group?: number;
    /**
     * The groups that it meets, all by default.
     */
    mask?: number;
};
export type CharacterEventMap = ContactEventMap & {
    respawn: object;
};
/**
 * A capsule that walks, climbs steps, falls and rides platforms. `object.position` is its feet.
 * @extends {EventDispatcher<CharacterEventMap>}
 */
export declare class CharacterController extends EventDispatcher<CharacterEventMap> {
    #private;
    /**
     * The world that moves it.
     * @readonly
     */
    readonly world: CollisionWorld;
    /**
     * What it moves, whose `position` is its feet.
     * @readonly
     */
    readonly object: Object3D<import("three").Object3DEventMap>;
    /**
     * Of its capsule.
     * @readonly
     */
    readonly radius: number;
    /**
     * The highest ledge that it walks up.
     * @readonly
     */
    readonly stepHeight: number;
    /**
     * The steepest slope that it stands on.
     * @readonly
     */
    readonly maxSlopeAngle: number;
    /**
     * What events, hits and `moved` call it.
     * @readonly
     */
    readonly body: import("../index.js").Body;
    /** The velocity to walk at. Its part along up is ignored. */
    desiredVelocity: Vector3;
    /**
     * Over the last step.
     * @readonly
     */
    readonly velocity: Vector3;
    /** Whether it stands on something. */
    isGrounded: boolean;
    /**
     * Of what it stands on, or up in the air.
     * @readonly
     */
    readonly groundNormal: Vector3;
    /**
     * What it stands on, or `null` in the air.
     * @type {Object3D | null}
     */
    groundObject: Object3D | null;
    /**
     * Adds it to the world, and frees it if it starts in something.
     * @param {CollisionWorld} world
     * @param {Object3D} object
     * @param {CharacterOptions} [options]
     */
    constructor(world: CollisionWorld, object: Object3D, options?: CharacterOptions);
    /** From feet to crown. `setHeight` changes it. */
    get height(): number;
    /** What it does with nothing at all below it. */
    get onVoid(): "fall" | "respawn" | "stop";
    set onVoid(rule: "fall" | "respawn" | "stop");
    /**
     * Leaves the ground, if it is on it.
     * @param {number} speed
     */
    jump(speed: number): void;
    /**
     * Moves at once, with collision.
     * @param {Vector3Like} displacement
     */
    move(displacement: Vector3Like): void;
    /**
     * Puts its feet there, and frees it if it is stuck in something.
     * @param {Vector3Like} position
     */
    teleport(position: Vector3Like): void;
    /**
     * Crouches or stands. Returns false where there is no headroom.
     * @param {number} height
     */
    setHeight(height: number): boolean;
    /** Takes it out of the world. It is safe to call twice. */
    dispose(): void;
}
