import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute, Mesh, Object3D } from 'three';
import type { Engine } from '../engine/engine.js';
export type Attribute = BufferAttribute | InterleavedBufferAttribute;
export type Ranges = number[];
export type Triangles = {
    position: Attribute | undefined;
    index: BufferAttribute | null;
    ranges: Ranges;
    /**
     * Of the attribute. The copied indices count from here.
     */
    firstVertex: number;
    vertexCount: number;
    firstFace: number;
    /**
     * With the fillers.
     */
    triangleCount: number;
    fillerCount: number;
    hasIndices: boolean;
};
/** @param {Attribute | null | undefined} attribute */
export declare function versionOf(attribute: Attribute | null | undefined): number;
/**
 * The part of a geometry that lies in some runs of corners.
 * @param {BufferGeometry} geometry
 * @param {{ start: number, count: number }} outer
 * @param {{ start: number, count: number }[]} [groups]
 */
export declare function rangesWithin(geometry: BufferGeometry, outer: {
    start: number;
    count: number;
}, groups?: {
    start: number;
    count: number;
}[]): Ranges;
/**
 * What three.js draws of a mesh: its draw range, cut by its groups if it has several materials.
 * @param {Mesh} mesh
 */
export declare function drawnRanges(mesh: Mesh): Ranges;
/**
 * Throws unless an attribute's numbers are there to be read.
 * @param {Attribute} attribute
 * @param {string} name
 * @param {number} leastItemSize
 * @param {Object3D} object
 */
export declare function checkAttribute(attribute: Attribute, name: string, leastItemSize: number, object: Object3D): void;
/**
 * Checks a geometry, and measures what `copyVertices` and `copyIndices` will write.
 * @param {BufferGeometry} geometry
 * @param {Ranges} ranges
 * @param {Object3D} object Named in errors.
 * @returns {Triangles}
 */
export declare function measureTriangles({ attributes: { position }, index }: BufferGeometry, ranges: Ranges, object: Object3D): Triangles;
/**
 * Copies x, y and z of the vertices from `first` up to `end`, counted from `firstVertex`.
 * @param {Triangles} triangles
 * @param {Float32Array} target
 * @param {number} [first]
 * @param {number} [end]
 */
export declare function copyVertices({ position, firstVertex, vertexCount }: Triangles, target: Float32Array, first?: number, end?: number): void;
/**
 * Copies the corners from `first` up to `end`, counted from the first face.
 * @param {Triangles} triangles
 * @param {Uint32Array} target
 * @param {number} [first]
 * @param {number} [end]
 */
export declare function copyIndices(triangles: Triangles, target: Uint32Array, first?: number, end?: number): void;
/**
 * Each growth of the module's memory may set off a full collection, so this grows it once for all
 * that a build will take. If there is no room, the build says so.
 * @param {Engine} engine
 * @param {Triangles} triangles
 */
export declare function makeRoomForTree({ exports }: Engine, { vertexCount, triangleCount }: Triangles): void;
/**
 * Copies triangles into the module's memory for as long as `use` runs.
 * @template Result
 * @param {Engine} engine
 * @param {Triangles} triangles
 * @param {Object3D} object Named in errors.
 * @param {(...geometry: number[]) => Result} use Gets the fields of C's Geometry, in their order.
 */
export declare function withTriangles<Result>(engine: Engine, triangles: Triangles, object: Object3D, use: (...geometry: number[]) => Result): Result;
