import { Vector3 } from 'three';
import type { Bone, EventDispatcher, Object3D } from 'three';
import type { Collider } from '../colliders/collider.js';
import type { Body } from './body.js';
import type { Registry } from './registry.js';
export type ContactEvent = {
    /**
     * What happened.
     */
    type: 'contactstart' | 'contactend' | 'triggerenter' | 'triggerexit';
    /**
     * The listener's own body; elsewhere the one that moves, if only one does.
     */
    bodyA: Body;
    /**
     * The other body.
     */
    bodyB: Body;
    /**
     * The mesh that touched, or the body's object where it has one shape.
     */
    objectA: Object3D;
    /**
     * The same for B.
     */
    objectB: Object3D;
    /**
     * Seconds from the start of the step.
     */
    time: number;
    /**
     * Where they met. An end or an exit repeats the last known one.
     */
    point: Vector3;
    /**
     * Unit, from B to A.
     */
    normal: Vector3;
    /**
     * How fast the two were closing.
     */
    speed: number;
    /**
     * The triangle of a mesh or a terrain.
     */
    faceIndexA: number | undefined;
    /**
     * The same for B.
     */
    faceIndexB: number | undefined;
    /**
     * The instance of an `InstancedMesh`.
     */
    instanceIdA: number | undefined;
    /**
     * The same for B.
     */
    instanceIdB: number | undefined;
    /**
     * The instance of a `BatchedMesh`.
     */
    batchIdA: number | undefined;
    /**
     * The same for B.
     */
    batchIdB: number | undefined;
    /**
     * The bone that moves the place that touched.
     */
    boneA: Bone | undefined;
    /**
     * The same for B.
     */
    boneB: Bone | undefined;
};
export type ContactEventMap = {
    contactstart: ContactEvent;
    contactend: ContactEvent;
    triggerenter: ContactEvent;
    triggerexit: ContactEvent;
};
/**
 * The face at AT_FACE, on side 0 or 1.
 * @param {Collider} collider
 * @param {Float64Array} block
 * @param {number} side
 */
export declare function readFace(collider: Collider, block: Float64Array, side: number): number | undefined;
/**
 * The bone at AT_BONE, on side 0 or 1.
 * @param {Collider} collider
 * @param {Float64Array} block
 * @param {number} side
 */
export declare function readBone({ source, slot }: Collider, block: Float64Array, side: number): Bone<import("three").Object3DEventMap> | undefined;
/**
 * three.js's own dispatch copies the list on every call, and stops at a listener that throws.
 * @param {EventDispatcher<any> | null} target
 * @param {string} type
 * @returns {Function[] | undefined}
 */
export declare function listenersOf(target: EventDispatcher<any> | null, type: string): Function[] | undefined;
/** Turns C's events into objects, which it reuses, and hands them to listeners. */
export declare class EventQueue {
    #private;
    /**
     * Those of the last step.
     * @type {ContactEvent[]}
     */
    events: ContactEvent[];
    /**
     * Reads every event before any listener runs, because a listener may give ids a new meaning.
     * @param {Registry} registry
     * @param {number} count
     */
    read(registry: Registry, count: number): void;
    /**
     * Has any other event dispatched at the end of the step that is running.
     * @param {EventDispatcher<any>} target
     * @param {{ type: string } & Record<string, unknown>} event
     */
    post(target: EventDispatcher<any>, event: {
        type: string;
    } & Record<string, unknown>): void;
    /**
     * Delivers everything, and then throws the first error that a listener threw.
     * @param {EventDispatcher<any>} world
     */
    dispatch(world: EventDispatcher<any>): void;
}
