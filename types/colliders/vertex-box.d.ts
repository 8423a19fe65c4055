import { Box3 } from 'three';
import type { Attribute } from './geometry.js';
/**
 * The box of the finite coordinates of the vertices from `first` up to `end`.
 * @param {Attribute} position
 * @param {number} first
 * @param {number} end
 */
export declare function measureVertices(position: Attribute, first: number, end: number): Box3;
