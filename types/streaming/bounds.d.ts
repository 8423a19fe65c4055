import { Box3 } from 'three';
import type { Body } from '../world/body.js';
/**
 * The bounds, in the scene's space, of what a body that is not in the world yet would have.
 * @param {Body} body
 */
export declare function measureBody(body: Body): Box3;
