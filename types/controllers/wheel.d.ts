import { Quaternion, Vector3 } from 'three';
import type { Object3D } from 'three';
import type { WheelMeasures } from './vehicle-options.js';
/** Steers, spins and lifts the object of a wheel, about its centre and from its first pose. */
export declare class Wheel {
    #private;
    steers: boolean;
    /**
     * @param {WheelMeasures} measures
     * @param {Object3D} chassis
     * @param {{ forward: Vector3, rotation: Quaternion }} frame The chassis's, in the world.
     * @param {boolean} steers
     */
    constructor({ object, center, radius }: WheelMeasures, chassis: Object3D, { forward, rotation }: {
        forward: Vector3;
        rotation: Quaternion;
    }, steers: boolean);
    /**
     * @param {Float64Array} block
     * @param {number} index Its place among the vehicle's wheels.
     */
    pose(block: Float64Array, index: number): void;
}
