import { InstancedSource } from '../colliders/sources.js';
import { Body } from '../world/body.js';
export declare class CrowdSource extends InstancedSource {
    #private;
    /** @type {(Body | undefined)[]} */
    instances: (Body | undefined)[];
    /**
     * @param {number} index
     * @returns {Body}
     */
    instanceAt(index: number): Body;
    /** @param {number} slot */
    isUsed(slot: number): boolean;
    /** @param {number} slot */
    acquireShape(slot: number): import("../colliders/shapes.js").SharedShape;
    /**
     * An instance that the application has left alone keeps its pose in doubles.
     * @param {number} slot
     */
    writeMatrix(slot: number): void;
    /** @param {number} slot */
    enterSlot(slot: number): Body;
    /** @param {number} slot */
    leaveSlot(slot: number): void;
    /** @param {number} slot */
    placeSlot(slot: number): void;
    commit(): void;
    /**
     * Takes an instance out for good. Its matrix stays as it is.
     * @param {Body} instance
     */
    remove(instance: Body): void;
    /** @param {Body} instance */
    writePose(instance: Body): void;
}
