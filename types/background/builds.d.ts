import { SharedShape } from '../colliders/shapes.js';
import { ShapeWorker } from '../engine/worker.js';
import type { Mesh } from 'three';
import type { Ranges } from '../colliders/geometry.js';
import type { Registry } from '../world/registry.js';
import type { Work } from './task.js';
/** @param {Registry} registry */
export declare function workerOf(registry: Registry): ShapeWorker;
/** One shape on its way. It is made for the matrix that AT_MATRIX holds now. */
export declare class Build {
    #private;
    /**
     * @param {Registry} registry
     * @param {Mesh} mesh
     * @param {Ranges} ranges
     * @param {string} kind
     */
    constructor(registry: Registry, mesh: Mesh, ranges: Ranges, kind: string);
    /**
     * Hands the triangles to the worker, if there is one.
     * @returns {Work<void>}
     */
    start(): Work<void>;
    /**
     * Puts the shape in the cache, and returns it with the caller counted as a user.
     * @returns {Work<SharedShape>}
     */
    finish(): Work<SharedShape>;
}
