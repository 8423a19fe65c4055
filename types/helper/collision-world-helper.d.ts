import { Object3D } from 'three';
import type { Vector3Like } from 'three';
import type { CollisionWorld } from '../world/collision-world.js';
/**
 * Draws a world as lines: AABBs in blue, OBBs in orange, shapes in green, triggers in purple and
 * contacts in red. It stops at 32,768 lines, coarse levels first.
 */
export declare class CollisionWorldHelper extends Object3D {
    #private;
    /** How many levels of each mesh's tree are drawn. Triangles appear with their leaves. */
    depth: number;
    /**
     * It is kept, not copied, so it may be a camera's `position`.
     * @type {Vector3Like | null}
     */
    center: Vector3Like | null;
    /** Only what comes this near to `center`, along each axis, is drawn. */
    radius: number;
    /**
     * Draws the world at once. `depth` is 4 by default, and `radius` is unlimited.
     * @param {CollisionWorld} world
     * @param {{ depth?: number, center?: Vector3Like | null, radius?: number }} [options]
     */
    constructor(world: CollisionWorld, options?: {
        depth?: number;
        center?: Vector3Like | null;
        radius?: number;
    });
    /** Draws the world as it stands. Call it once a frame, after `world.step`. */
    update(): void;
    /** Frees its buffers. It is safe to call twice. */
    dispose(): void;
}
