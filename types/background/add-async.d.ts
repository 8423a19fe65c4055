import { Body } from '../world/body.js';
import type { Object3D } from 'three';
import type { BodyOptions } from '../world/options.js';
import type { Registry } from '../world/registry.js';
/**
 * @param {Registry} registry
 * @param {Object3D} object
 * @param {BodyOptions} [options]
 * @returns {Promise<Body>}
 */
export declare function addAsync(registry: Registry, object: Object3D, options?: BodyOptions): Promise<Body>;
