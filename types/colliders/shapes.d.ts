import type { BufferGeometry, Object3D } from 'three';
import type { Engine } from '../engine/engine.js';
import type { Ranges } from './geometry.js';
/** A shape in the module, counted by its users. It starts with one. */
export declare class SharedShape {
    address: number;
    users: number;
    /** How many colliders have it. Only those count in the world's statistics. */
    colliderCount: number;
    triangleCount: number;
    skippedCount: number;
    /** Whether a raycaster is among its users. */
    isHeld: boolean;
    /** @type {Map<string, SharedShape[]> | null} */
    shelf: Map<string, SharedShape[]> | null;
    key: string;
    /** @type {unknown} */
    position: unknown;
    /** @type {unknown} */
    index: unknown;
    positionVersion: number;
    indexVersion: number;
    /** @param {number} address Of C's Shape, whose one reference it takes over. */
    constructor(address: number);
    /**
     * Takes the counts that C has just reported.
     * @param {Float64Array} block
     * @param {number} fillerCount
     */
    readCounts(block: Float64Array, fillerCount: number): void;
    /** @param {BufferGeometry} geometry */
    hasTrianglesOf({ attributes, index }: BufferGeometry): boolean;
    /** @param {BufferGeometry} geometry */
    isCurrent(geometry: BufferGeometry): boolean;
    /** @param {BufferGeometry} geometry */
    recordVersions({ attributes: { position }, index }: BufferGeometry): void;
}
/**
 * @param {string} kind
 * @param {Ranges} ranges
 */
export declare function shapeKey(kind: string, ranges: Ranges): string;
/**
 * Stores each geometry once for each kind of shape, and for each stretch that has to be baked in.
 * Calls that find or make a shape read the matrix that it is for from AT_MATRIX.
 */
export declare class ShapeCache {
    #private;
    /** Of the shapes that colliders have. */
    triangleCount: number;
    skippedCount: number;
    /** @param {Engine} engine */
    constructor(engine: Engine);
    /**
     * A stored shape that is up to date and suits the matrix. It gains no user.
     * @param {BufferGeometry} geometry
     * @param {string} key
     */
    find(geometry: BufferGeometry, key: string): SharedShape | undefined;
    /**
     * Finds or makes a shape, and counts the caller as one of its users.
     * @param {BufferGeometry} geometry
     * @param {Ranges} ranges
     * @param {string} kind
     * @param {Object3D} object Named in errors.
     */
    acquire(geometry: BufferGeometry, ranges: Ranges, kind: string, object: Object3D): SharedShape;
    /**
     * Lets `find` give a shape out, until its last user has gone.
     * @param {BufferGeometry} geometry
     * @param {string} key
     * @param {SharedShape} shape
     */
    store(geometry: BufferGeometry, key: string, shape: SharedShape): void;
    /**
     * Gives a mesh shape the geometry's new positions. Its colliders must then be placed again.
     * @param {SharedShape} shape
     * @param {BufferGeometry} geometry
     * @param {Ranges} ranges
     * @param {Object3D} object Named in errors.
     */
    refit(shape: SharedShape, geometry: BufferGeometry, ranges: Ranges, object: Object3D): void;
    /** @param {SharedShape} shape */
    retain(shape: SharedShape): SharedShape;
    /** @param {SharedShape} shape */
    release(shape: SharedShape): void;
    /**
     * @param {SharedShape} shape
     * @param {number} change
     */
    countColliders(shape: SharedShape, change: number): void;
}
