import type { Object3D } from 'three';
import type { CollisionWorld } from '../world/collision-world.js';
import type { BodyOptions } from '../world/options.js';
import type { TileSource } from './tile.js';
export type StreamerOptions = {
    /**
     * What colliders are kept near: the camera, an avatar.
     */
    anchors: Object3D[];
    /**
     * From an anchor to a source's bounds. 100 by default.
     */
    loadDistance?: number;
    /**
     * At least `loadDistance`, and by default half as much again.
     */
    unloadDistance?: number;
    /**
     * The main thread's time for each `update`. 2 by default.
     */
    budgetMs?: number;
};
/** Keeps colliders only for what is near its anchors. */
export declare class ColliderStreamer {
    #private;
    /** The array is kept, not copied, and may be edited. */
    anchors: Object3D<import("three").Object3DEventMap>[];
    /** A source is loaded once its bounds are this near to an anchor. */
    loadDistance: number;
    /** It is unloaded once they are further than this from every anchor. */
    unloadDistance: number;
    /** The main thread's time for each `update`, in milliseconds. */
    budgetMs: number;
    /**
     * Starts with no sources.
     * @param {CollisionWorld} world
     * @param {StreamerOptions} options
     */
    constructor(world: CollisionWorld, options: StreamerOptions);
    /**
     * Until its collider is ready, characters, vehicles and dynamic bodies wait within its bounds.
     * @param {Object3D | TileSource} source
     * @param {BodyOptions} [bodyOptions]
     */
    add(source: Object3D | TileSource, bodyOptions?: BodyOptions): void;
    /**
     * Unloads a source and forgets it.
     * @param {Object3D | TileSource} source
     */
    remove(source: Object3D | TileSource): void;
    /** Loads and unloads, nearest first. Call it once a frame, before `world.step`. */
    update(): void;
    /** Unloads every source. It is safe to call twice. */
    dispose(): void;
}
