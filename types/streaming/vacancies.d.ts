import type { Object3D } from 'three';
import type { Registry } from '../world/registry.js';
import type { Tile } from './tile.js';
/** The ground that has not arrived, of all of a world's streamers. C holds bodies still there. */
export declare class Vacancies {
    #private;
    /** A step names a participant's object in its faults, and this one has none. */
    object: Object3D;
    /** @param {Registry} registry */
    static of(registry: Registry): Vacancies;
    /** @param {Registry} registry */
    constructor(registry: Registry);
    /**
     * @param {Tile} tile
     * @param {boolean} isVacant
     */
    set(tile: Tile, isVacant: boolean): void;
    beforeStep(): void;
}
