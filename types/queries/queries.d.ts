import { Vector3 } from 'three';
import { Hit } from './hit.js';
import type { Vector3Like } from 'three';
import type { ShapeObject } from '../colliders/shape-object.js';
import type { Body } from '../world/body.js';
import type { Registry } from '../world/registry.js';
import type { CastOptions, OverlapOptions, RayOptions } from './filter.js';
export type FloatArray = Float64Array | Float32Array;
/** The queries of CollisionWorld, which documents them. */
export declare class Queries {
    #private;
    /** @param {Registry} registry */
    constructor(registry: Registry);
    /**
     * @param {Vector3Like} origin
     * @param {Vector3Like} direction
     * @param {RayOptions | null} [options]
     * @param {Hit} [target]
     */
    castRay(origin: Vector3Like, direction: Vector3Like, options?: RayOptions | null, target?: Hit): Hit | null;
    /**
     * @param {Vector3Like} from
     * @param {Vector3Like} to
     * @param {RayOptions | null} [options]
     * @param {Hit} [target]
     */
    castSegment(from: Vector3Like, to: Vector3Like, options?: RayOptions | null, target?: Hit): Hit | null;
    /**
     * @param {FloatArray} rays
     * @param {FloatArray} distances
     * @param {RayOptions | null} [options]
     */
    castRays(rays: FloatArray, distances: FloatArray, options?: RayOptions | null): void;
    /**
     * @param {ShapeObject | Body} shape
     * @param {Vector3Like} position
     * @param {Vector3Like} displacement
     * @param {CastOptions | null} [options]
     * @param {Hit} [target]
     */
    castShape(shape: ShapeObject | Body, position: Vector3Like, displacement: Vector3Like, options?: CastOptions | null, target?: Hit): Hit | null;
    /**
     * @param {ShapeObject | Body} shape
     * @param {Vector3Like} position
     * @param {OverlapOptions | null} [options]
     */
    overlap(shape: ShapeObject | Body, position: Vector3Like, options?: OverlapOptions | null): Hit[];
    /**
     * @param {Vector3Like} point
     * @param {RayOptions | null} [options]
     * @param {Hit} [target]
     */
    closestPoint(point: Vector3Like, options?: RayOptions | null, target?: Hit): Hit | null;
    /**
     * @param {Body} bodyA
     * @param {Body} bodyB
     * @param {{ tolerance?: number } | null} [options]
     */
    intersects(bodyA: Body, bodyB: Body, options?: {
        tolerance?: number;
    } | null): boolean;
    /**
     * @param {Body} bodyA
     * @param {Body} bodyB
     * @param {{ pointA?: Vector3, pointB?: Vector3 }} [target]
     */
    distance(bodyA: Body, bodyB: Body, target?: {
        pointA?: Vector3;
        pointB?: Vector3;
    }): number;
}
