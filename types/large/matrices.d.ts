import type { Camera, Vector3Like } from 'three';
import type { Registry } from '../world/registry.js';
/**
 * @param {Registry} registry
 * @param {Float64Array} matrices
 * @param {Vector3Like} center
 * @param {Float32Array} target
 */
export declare function relativeMatrices(registry: Registry, matrices: Float64Array, center: Vector3Like, target: Float32Array): void;
/**
 * @param {Registry} registry
 * @param {Float64Array} matrices
 * @param {Camera} camera
 * @param {Float32Array} target
 */
export declare function modelViewMatrices(registry: Registry, matrices: Float64Array, camera: Camera, target: Float32Array): void;
