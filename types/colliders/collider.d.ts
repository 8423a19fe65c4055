/** @import { Object3D } from 'three' */
/** @import { Body } from '../world/body.js' */
/** @import { SharedShape } from './shapes.js' */
/** @import { Source } from './source.js' */
import type { Object3D } from 'three';
import type { Body } from '../world/body.js';
import type { SharedShape } from './shapes.js';
import type { Source } from './source.js';
/** What a collider's id stands for in hits and events. */
export declare class Collider {
    id: number;
    body: Body;
    object: Object3D<import("three").Object3DEventMap>;
    /** @type {number | undefined} */
    instanceId: number | undefined;
    /** @type {number | undefined} */
    batchId: number | undefined;
    /**
     * Null where a controller made it.
     * @type {Source | null}
     */
    source: Source | null;
    /** @type {SharedShape | null} */
    shape: SharedShape | null;
    /** Which of its source's colliders it is. */
    slot: number;
    /** Only the triangles of a mesh or a terrain are faces of its geometry. */
    hasFaces: boolean;
    /**
     * @param {number} id
     * @param {Body} body
     * @param {Object3D} object
     */
    constructor(id: number, body: Body, object: Object3D);
}
