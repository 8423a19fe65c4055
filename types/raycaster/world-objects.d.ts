import type { Cast } from './cast.js';
/** @param {Cast} cast */
export declare function castAtWorld(cast: Cast): void;
