import { Vector3 } from 'three';
import type { Bone, Object3D } from 'three';
import type { Body } from '../world/body.js';
import type { Registry } from '../world/registry.js';
/** @import { Bone, Object3D } from 'three' */
/** @import { Collider } from '../colliders/collider.js' */
/** @import { Body } from '../world/body.js' */
/** @import { Registry } from '../world/registry.js' */
/** What a query found. Pass one as `target` to have it filled in place of a new one. */
export declare class Hit {
    /** How far the ray or the shape got, or how far the nearest point is. */
    distance: number;
    /** On the surface that was hit. */
    point: Vector3;
    /** Unit, in world space, and facing the query. */
    normal: Vector3;
    /** The mesh, or the body's object where that has a single shape. Null in a new `Hit`. */
    object: Object3D;
    /** The body that `object` belongs to. */
    body: Body;
    /**
     * The triangle of a mesh or a terrain, numbered as in three.js.
     * @type {number | undefined}
     */
    faceIndex: number | undefined;
    /**
     * The instance of an `InstancedMesh`.
     * @type {number | undefined}
     */
    instanceId: number | undefined;
    /**
     * The instance of a `BatchedMesh`.
     * @type {number | undefined}
     */
    batchId: number | undefined;
    /**
     * The bone that moves the place that was hit.
     * @type {Bone | undefined}
     */
    bone: Bone | undefined;
    /** How much of a cast's move was made, from 0 to 1. */
    fraction: number;
    /** How deep a shape overlaps what it hit. */
    depth: number;
}
/**
 * Fills a hit from the block.
 * @param {Registry} registry
 * @param {number} id Of the collider.
 * @param {Hit} hit
 */
export declare function readHit({ engine: { block }, colliders }: Registry, id: number, hit: Hit): Hit;
