import { Source } from '../colliders/source.js';
import type { Mesh } from 'three';
import type { Body } from '../world/body.js';
/**
 * @param {Body} body Its shape is given by name.
 * @param {Mesh} mesh
 * @returns {Source}
 */
export declare function createDeformableSource(body: Body, mesh: Mesh): Source;
