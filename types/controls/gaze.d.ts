import { Quaternion, Vector3 } from 'three';
import type { Object3D } from 'three';
/** Where a camera looks, kept as vectors rather than angles so that up may be any direction. */
export declare class Gaze {
    #private;
    /** Level with the ground, as is `right`. */
    forward: Vector3;
    right: Vector3;
    /** Against the line of sight. */
    back: Vector3;
    /** @param {Object3D} camera */
    constructor(camera: Object3D);
    /**
     * Starts a frame. A camera that the application has turned is taken as it is; otherwise the
     * heading turns by `carried`, as the character did.
     * @param {Vector3} up
     * @param {Quaternion} carried
     */
    follow(up: Vector3, carried: Quaternion): void;
    /**
     * @param {Vector3} up
     * @param {import('three').Vector2} look Radians to the right and down.
     */
    turn(up: Vector3, look: import('three').Vector2): void;
    aimCamera(): void;
}
