import { Box3 } from 'three';
import { Task } from '../background/task.js';
import { Body } from '../world/body.js';
import type { Object3D } from 'three';
import type { Settings } from '../world/options.js';
import type { Registry } from '../world/registry.js';
export type TileSource = {
    /**
     * In absolute coordinates.
     */
    bounds: Box3;
    /**
     * Gives an object that it
     * has put in the scene. The signal aborts when the tile is no longer wanted.
     */
    load: (signal: AbortSignal) => Object3D | Promise<Object3D>;
    /**
     * Gets back every object that `load` gave.
     */
    unload?: (object: any) => void;
};
/** One source of a streamer, on its way in or out of the world. */
export declare class Tile {
    #private;
    /** @type {'absent' | 'loading' | 'building' | 'present'} */
    state: 'absent' | 'loading' | 'building' | 'present';
    /** In absolute coordinates. */
    bounds: Box3;
    /** From the nearest anchor, at the last update. */
    distance: number;
    /** Whether an anchor was near enough to load it then, or heading there. */
    isWanted: boolean;
    /** @type {Task<Body> | null} */
    task: Task<Body> | null;
    isDisposed: boolean;
    /**
     * @param {Registry} registry
     * @param {Object3D | TileSource} source
     * @param {Settings} settings
     * @param {() => void} onRemoved Called if the application takes a given object out of the world.
     */
    constructor(registry: Registry, source: Object3D | TileSource, settings: Settings, onRemoved: () => void);
    /** Takes the bounds along with an object that can move. */
    follow(): void;
    /**
     * Counts a frame, and says whether it may be loaded now.
     * @param {number} now
     */
    isDue(now: number): boolean;
    load(): void;
    /** @param {number} deadline */
    build(deadline: number): void;
    /** Takes it out of the world, or stops it on its way in. */
    unload(): void;
    dispose(): void;
}
