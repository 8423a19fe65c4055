import { Rig } from '../skin/rig.js';
import type { Mesh } from 'three';
import type { SharedShape } from '../colliders/shapes.js';
import type { Registry } from '../world/registry.js';
import type { Cast } from './cast.js';
/** @import { BufferGeometry, Mesh } from 'three' */
/** @import { SharedShape } from '../colliders/shapes.js' */
/** @import { Registry } from '../world/registry.js' */
/** @import { Cast } from './cast.js' */
/** @param {Mesh} mesh */
export declare function isMorphed({ morphTargetInfluences }: Mesh): boolean;
export type Entry = {
    rig: Rig;
    shape: SharedShape;
    free: () => void;
};
/**
 * A mesh's skin. It must keep neither the mesh nor its geometry alive.
 * @typedef {object} Entry
 * @property {Rig} rig
 * @property {SharedShape} shape
 * @property {() => void} free
 */
/**
 * The skins that raycasters keep. A body's will not do: it holds the pose of the last step, which
 * the next one sweeps from, while a raycaster sees the bones as they stand.
 */
export declare class Skins {
    #private;
    /** @param {Registry} registry */
    constructor(registry: Registry);
    /**
     * Has C list the faces that the cast's ray may hit, and returns how many there are.
     * @param {Cast} cast
     * @param {Mesh} mesh
     * @param {number} start Of some corners that are whole triangles.
     * @param {number} end
     */
    findFaces({ raycaster, beam }: Cast, mesh: Mesh, start: number, end: number): number;
}
