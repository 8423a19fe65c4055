import { Quaternion, Vector3 } from 'three';
import type { Object3D, Vector3Like } from 'three';
export type VehicleOptions = {
    /**
     * `'follow'` by default.
     */
    mode?: 'follow' | 'suspension';
    /**
     * In the chassis's own space. +Z by default, as in glTF.
     */
    forward?: Vector3Like;
    /**
     * Of its box, which defaults to its bounds.
     */
    length?: number;
    /**
     * Of its box, which defaults to its bounds.
     */
    width?: number;
    /**
     * Of its roof above the ground.
     */
    height?: number;
    /**
     * Of its box above the ground. `0.3` by default.
     */
    clearance?: number;
    /**
     * `30` by default.
     */
    maxSpeed?: number;
    /**
     * `8` by default.
     */
    acceleration?: number;
    /**
     * `0.6` by default.
     */
    maxSteeringAngle?: number;
    /**
     * Their places and bounds give axles and radii.
     */
    wheels?: Object3D[];
    /**
     * `1200` by default.
     */
    mass?: number;
    /**
     * In metres and hertz. By default `frequency` is `2`, `dampingRatio` is `0.5`, and `travel` is
     * `0.2` or twice the sag, whichever is more.
     */
    suspension?: {
        travel?: number;
        frequency?: number;
        dampingRatio?: number;
    };
    /**
     * A bit set, `1` by default.
     */
    group?: number;
    /**
     * The groups that it meets, all by default.
     */
    mask?: number;
};
export type WheelMeasures = {
    object: Object3D;
    /**
     * In the chassis's frame, without its scale.
     */
    center: Vector3;
    radius: number;
};
/**
 * @param {Object3D} chassis
 * @param {VehicleOptions} options
 * @param {string} name
 */
export declare function readVehicleOptions(chassis: Object3D, options: VehicleOptions, name: string): {
    mode: "follow" | "suspension";
    forward: Vector3;
    rotation: Quaternion;
    length: number;
    width: number;
    height: number;
    clearance: number;
    maxSpeed: number;
    acceleration: number;
    maxSteeringAngle: number;
    wheels: WheelMeasures[];
    springs: {
        frequency: number;
        travel: number;
        dampingRatio: number;
    };
};
