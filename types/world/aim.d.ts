import type { Object3D } from 'three';
import type { Body } from './body.js';
/** Tells C before each step where a kinematic or swept body, and its colliders, are to go. */
export declare class Aim {
    #private;
    /** @param {Body} body */
    constructor(body: Body);
    /**
     * Call it whenever the body's sources have changed.
     * @param {Object3D[]} parts
     */
    setParts(parts: Object3D[]): void;
    take(): void;
    /** Gives its object the pose that the step has corrected. */
    correct(): void;
}
