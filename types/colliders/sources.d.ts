import { SharedShape } from './shapes.js';
import { Source } from './source.js';
import type { Mesh, Object3D } from 'three';
import type { Body } from '../world/body.js';
import type { Collider } from './collider.js';
/** A shape object, on the body's own object. */
export declare class PrimitiveSource extends Source {
    acquireShape(): SharedShape;
}
export declare class MeshSource extends Source {
    get mesh(): Mesh;
    get kind(): string;
    /** @param {number} _slot */
    rangesOf(_slot: number): import("./geometry.js").Ranges;
    /** @param {number} slot */
    acquireShape(slot: number): SharedShape;
    /** @param {Collider} collider */
    label(collider: Collider): void;
}
export declare class InstancedSource extends MeshSource {
    #private;
    /** @returns {ArrayLike<number>} */
    get matrices(): ArrayLike<number>;
    countSlots(): number;
    /** @param {number} slot */
    writeMatrix(slot: number): void;
    /** @param {number} slot */
    takeSlotChange(slot: number): boolean;
    /** @param {Collider} collider */
    label(collider: Collider): void;
}
/** three.js has no public way to list a batch's instances, so this reads its fields. */
export declare class BatchedSource extends InstancedSource {
    #private;
    get matrices(): any;
    countSlots(): number;
    /** @param {number} slot */
    isUsed(slot: number): boolean;
    /** @param {number} slot */
    rangesOf(slot: number): import("./geometry.js").Ranges;
    /** @param {Collider} collider */
    label(collider: Collider): void;
}
/**
 * Whether an object has triangles. A fat line is a Mesh too, but only its shader knows its shape.
 * @param {Object3D} object
 */
export declare function isSolidMesh(object: Object3D): boolean;
/**
 * @param {Body} body
 * @param {Object3D} object
 * @returns {Source}
 */
export declare function createSource(body: Body, object: Object3D): Source;
