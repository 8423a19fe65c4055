import { EventDispatcher, Vector3 } from 'three';
import { Registry } from './registry.js';
import { Stepper } from './stepper.js';
import type { Camera, Object3D, Vector3Like } from 'three';
import type { ShapeObject } from '../colliders/shape-object.js';
import type { CastOptions, OverlapOptions, RayOptions } from '../queries/filter.js';
import type { Hit } from '../queries/hit.js';
import type { Body } from './body.js';
import type { ContactEventMap } from './events.js';
import type { BodyOptions } from './options.js';
import type { StepResult } from './stepper.js';
export type WorldEventMap = ContactEventMap & {
    error: {
        error: Error;
        object: Object3D | undefined;
    };
};
/** @import { Camera, Object3D, Vector3Like } from 'three' */
/** @import { ShapeObject } from '../colliders/shape-object.js' */
/** @import { CastOptions, OverlapOptions, RayOptions } from '../queries/filter.js' */
/** @import { Hit } from '../queries/hit.js' */
/** @import { Body } from './body.js' */
/** @import { ContactEventMap } from './events.js' */
/** @import { BodyOptions } from './options.js' */
/** @import { StepResult } from './stepper.js' */
/** @typedef {ContactEventMap & { error: { error: Error, object: Object3D | undefined } }} WorldEventMap */
/**
 * Holds the bodies of a scene, moves them and answers queries. Units are metres, seconds and
 * radians, and vectors are in the scene's space.
 * @extends {EventDispatcher<WorldEventMap>}
 */
export declare class CollisionWorld extends EventDispatcher<WorldEventMap> {
    #private;
    /** Up is against it, or +Y when it is zero. */
    gravity: Vector3;
    /**
     * When it is set, gravity keeps its strength and points there.
     * @type {Vector3 | null}
     */
    gravityCenter: Vector3 | null;
    /**
     * Makes a world. The first call also compiles the WebAssembly module.
     * @param {{ gravity?: Vector3Like }} [options]
     * @returns {Promise<CollisionWorld>}
     */
    static create(options?: {
        gravity?: Vector3Like;
    }): Promise<CollisionWorld>;
    /**
     * Use `CollisionWorld.create`.
     * @private
     * @param {unknown} engine
     */
    private constructor();
    /**
     * Where the scene's (0, 0, 0) lies in absolute coordinates. Only `shiftOrigin` changes it.
     * @returns {Readonly<Vector3>}
     */
    get origin(): Readonly<Vector3>;
    /** A geometry that many meshes share counts once. */
    get stats(): {
        bodies: number;
        triangles: number;
        skippedTriangles: number;
        bytesInUse: number;
    };
    /**
     * Makes a body of an object and its descendants. Queries see it at once.
     * @param {Object3D} object
     * @param {BodyOptions} [options]
     * @returns {Body}
     */
    add(object: Object3D, options?: BodyOptions): Body;
    /**
     * The same as `add`, with the trees built in a worker, or in slices where there can be none.
     * Removing the object or disposing of the world meanwhile rejects it with an `AbortError`.
     * @param {Object3D} object
     * @param {BodyOptions} [options]
     * @returns {Promise<Body>}
     */
    addAsync(object: Object3D, options?: BodyOptions): Promise<Body>;
    /**
     * Takes out a body, or just the meshes under a descendant. Open contacts end with the next step.
     * @param {Object3D | Body} objectOrBody
     */
    remove(objectOrBody: Object3D | Body): void;
    /**
     * Advances everything, writes corrected poses to the objects and dispatches the events.
     * @param {number} delta Seconds. More than 0.1 counts as 0.1, and less than 0 as 0.
     * @returns {StepResult}
     */
    step(delta: number): StepResult;
    /**
     * The nearest hit along a ray. A solid that the ray starts inside is ignored.
     * @param {Vector3Like} origin
     * @param {Vector3Like} direction Need not be unit.
     * @param {RayOptions | null} [options]
     * @param {Hit} [target]
     * @returns {Hit | null}
     */
    castRay(origin: Vector3Like, direction: Vector3Like, options?: RayOptions | null, target?: Hit): Hit | null;
    /**
     * The nearest hit between two points.
     * @param {Vector3Like} from
     * @param {Vector3Like} to
     * @param {RayOptions | null} [options]
     * @param {Hit} [target]
     * @returns {Hit | null}
     */
    castSegment(from: Vector3Like, to: Vector3Like, options?: RayOptions | null, target?: Hit): Hit | null;
    /**
     * Casts many rays, and returns `distances`.
     * @template {Float64Array | Float32Array} Distances
     * @param {Float64Array | Float32Array} rays An origin and a direction for each: six numbers.
     * @param {Distances} distances Gets one number for each ray. A miss is `Infinity`.
     * @param {RayOptions | null} [options]
     */
    castRays<Distances extends Float64Array | Float32Array>(rays: Float64Array | Float32Array, distances: Distances, options?: RayOptions | null): Distances;
    /**
     * The first hit of a moving shape. One that starts in overlap hits at distance 0, with `depth`.
     * @param {ShapeObject | Body} shape A body is itself excluded.
     * @param {Vector3Like} position
     * @param {Vector3Like} displacement
     * @param {CastOptions | null} [options] `quaternion` is its rotation at the start, and `rotation`
     *   is a rotation vector that it turns by during the move.
     * @param {Hit} [target]
     * @returns {Hit | null}
     */
    castShape(shape: ShapeObject | Body, position: Vector3Like, displacement: Vector3Like, options?: CastOptions | null, target?: Hit): Hit | null;
    /**
     * A hit, with `depth`, for each mesh that a shape touches.
     * @param {ShapeObject | Body} shape A body is itself excluded.
     * @param {Vector3Like} position
     * @param {OverlapOptions | null} [options]
     * @returns {Hit[]}
     */
    overlap(shape: ShapeObject | Body, position: Vector3Like, options?: OverlapOptions | null): Hit[];
    /**
     * The nearest point of any surface.
     * @param {Vector3Like} point
     * @param {RayOptions | null} [options]
     * @param {Hit} [target]
     * @returns {Hit | null}
     */
    closestPoint(point: Vector3Like, options?: RayOptions | null, target?: Hit): Hit | null;
    /**
     * Whether two bodies touch or, with a `tolerance`, whether two solids overlap deeper than that.
     * @param {Body} bodyA
     * @param {Body} bodyB
     * @param {{ tolerance?: number } | null} [options]
     * @returns {boolean}
     */
    intersects(bodyA: Body, bodyB: Body, options?: {
        tolerance?: number;
    } | null): boolean;
    /**
     * The least distance between two bodies, which is 0 when they touch.
     * @param {Body} bodyA
     * @param {Body} bodyB
     * @param {{ pointA?: Vector3, pointB?: Vector3 }} [target] Gets the nearest points.
     * @returns {number}
     */
    distance(bodyA: Body, bodyB: Body, target?: {
        pointA?: Vector3;
        pointB?: Vector3;
    }): number;
    /**
     * Says that the application has moved everything by `-offset`. Nothing is rebuilt or swept.
     * @param {Vector3Like} offset
     */
    shiftOrigin(offset: Vector3Like): void;
    /**
     * Makes world matrices relative to `center` in doubles, and only then narrows them.
     * @template {Float32Array} Target
     * @param {Float64Array} matrices Sixteen elements each.
     * @param {Vector3Like} center
     * @param {Target} target
     */
    relativeMatrices<Target extends Float32Array>(matrices: Float64Array, center: Vector3Like, target: Target): Target;
    /**
     * Multiplies world matrices by a camera's view matrix in doubles, and only then narrows them.
     * @template {Float32Array} Target
     * @param {Float64Array} matrices Sixteen elements each.
     * @param {Camera} camera
     * @param {Target} target
     */
    modelViewMatrices<Target extends Float32Array>(matrices: Float64Array, camera: Camera, target: Target): Target;
    /** Frees everything. It is safe to call twice. */
    dispose(): void;
}
