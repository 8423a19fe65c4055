import { Vector3 } from 'three';
import type { Body } from '../world/body.js';
/** @import { Body } from '../world/body.js' */
/** The vectors that a body hands out, and whether the application has written to them since. */
export declare class Velocities {
    #private;
    linear: Vector3;
    angular: Vector3;
    get areEdited(): boolean;
    /** @param {Body} body */
    read({ id, registry: { engine } }: Body): void;
    /**
     * Passes edits on to a dynamic body. If one is not finite, it undoes them and throws.
     * @param {Body} body
     */
    write(body: Body): void;
}
