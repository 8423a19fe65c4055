import { SharedShape } from '../colliders/shapes.js';
import type { Mesh } from 'three';
import type { Ranges } from '../colliders/geometry.js';
import type { Engine } from '../engine/engine.js';
/**
 * Whether the mesh's own transform cancels out.
 * @param {Mesh} mesh
 */
export declare function isAttached(mesh: Mesh): boolean;
/** A deformable geometry in the module, shared by the meshes that draw it. */
export declare class Rig {
    #private;
    /**
     * For each of C's bones, its index in a skeleton.
     * @type {number[]}
     */
    boneIndices: number[];
    address: number;
    /**
     * Finds or makes the rig of a mesh, and counts the caller as one of its users.
     * @param {Engine} engine
     * @param {Mesh} mesh
     * @param {Ranges} ranges
     */
    static acquire(engine: Engine, mesh: Mesh, ranges: Ranges): Rig;
    /**
     * @param {Engine} engine
     * @param {Mesh} mesh
     * @param {Ranges} ranges
     * @param {Set<Rig>} shelf
     */
    constructor(engine: Engine, mesh: Mesh, ranges: Ranges, shelf: Set<Rig>);
    retain(): this;
    release(): void;
    /**
     * A skin that has no pose yet.
     * @param {Mesh} mesh Named in errors.
     * @param {boolean} canMove Whether it will be aimed, which takes twice the memory.
     */
    createSkin(mesh: Mesh, canMove: boolean): SharedShape;
    /**
     * Wraps a shape that was made from all of the rig's triangles.
     * @param {number} address
     */
    adopt(address: number): SharedShape;
    /**
     * Passes C the mesh's bones and morphs as they stand, and throws unless they are sound. One call
     * may then use them.
     * @param {Mesh} mesh
     */
    writePose(mesh: Mesh): void;
}
