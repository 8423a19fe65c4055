import { Skins } from './deformed.js';
import { Extent } from './extent.js';
import type { BatchedMesh, BufferGeometry, Object3D } from 'three';
import type { Registry } from '../world/registry.js';
/** Shared by all the raycasters of a world. */
export declare class Trees {
    #private;
    registry: Registry;
    skins: Skins;
    /** @param {Registry} registry */
    static of(registry: Registry): Trees;
    /** @param {Registry} registry */
    constructor(registry: Registry);
    /**
     * Null where there are no positions to read.
     * @param {BufferGeometry} geometry
     */
    extentOf(geometry: BufferGeometry): Extent | null;
    /**
     * The extents of a batch's geometries so far, by id. `extentOf` has just accepted its geometry.
     * @param {BatchedMesh} batch
     */
    partsOf(batch: BatchedMesh): (Extent | undefined)[];
    /**
     * The address of an up-to-date tree over some corners, which are whole triangles.
     * @param {Extent} extent
     * @param {BufferGeometry} geometry
     * @param {number} start
     * @param {number} end
     * @param {Object3D} object Named in errors.
     */
    treeOf(extent: Extent, geometry: BufferGeometry, start: number, end: number, object: Object3D): number;
}
