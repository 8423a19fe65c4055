import { EventDispatcher } from 'three';
import type { Object3D, QuaternionLike, Vector3, Vector3Like } from 'three';
import type { ContactEventMap } from './events.js';
import type { BodyType, Settings } from './options.js';
import type { Registry } from './registry.js';
/** @import { Object3D, QuaternionLike, Vector3, Vector3Like } from 'three' */
/** @import { CrowdSource } from '../dynamic/crowd.js' */
/** @import { Source } from '../colliders/source.js' */
/** @import { ContactEventMap } from './events.js' */
/** @import { BodyType, Settings } from './options.js' */
/** @import { Registry } from './registry.js' */
/**
 * What `world.add` makes of an object and its descendants.
 * @extends {EventDispatcher<ContactEventMap>}
 */
export declare class Body extends EventDispatcher<ContactEventMap> {
    #private;
    /**
     * The object that was added.
     * @readonly
     */
    readonly object: Object3D<import("three").Object3DEventMap>;
    /**
     * As it was added, or `'character'` or `'vehicle'` for the body of a controller.
     * @readonly
     * @type {BodyType}
     */
    readonly type: BodyType;
    /**
     * Which instance it is, for one instance of a dynamic `InstancedMesh`.
     * @readonly
     */
    readonly instanceId: number | undefined;
    /**
     * In metres a second, over the last step. That of a dynamic body is the present one of its centre
     * of mass, and may be written to.
     * @returns {Vector3}
     */
    get velocity(): Vector3;
    /** @param {Vector3Like} value */
    set velocity(value: Vector3Like);
    /**
     * The same in radians a second.
     * @returns {Vector3}
     */
    get angularVelocity(): Vector3;
    /** @param {Vector3Like} value */
    set angularVelocity(value: Vector3Like);
    /**
     * A dynamic `InstancedMesh` sleeps when all of its instances do.
     * @returns {boolean}
     */
    get isSleeping(): boolean;
    /**
     * Changes a dynamic body's velocity at once.
     * @param {Vector3Like} impulse
     * @param {Vector3Like} [point] Where it is struck. The default is its centre of mass.
     */
    applyImpulse(impulse: Vector3Like, point?: Vector3Like): void;
    /**
     * The body of one instance of a dynamic `InstancedMesh`.
     * @param {number} index
     * @returns {Body}
     */
    getInstance(index: number): Body;
    /**
     * Puts it there with no sweep, writes its object and zeroes its velocity.
     * @param {Vector3Like} position
     * @param {QuaternionLike} [quaternion]
     */
    teleport(position: Vector3Like, quaternion?: QuaternionLike): void;
    /** Reads transforms, children, instances and edited attributes again, at once and with no sweep. */
    refresh(): void;
}
