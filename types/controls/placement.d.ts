import { Quaternion } from 'three';
import type { Object3D, Vector3 } from 'three';
/**
 * @param {Object3D} object
 * @param {Quaternion} quaternion
 */
export declare function setWorldQuaternion(object: Object3D, quaternion: Quaternion): void;
/**
 * @param {Object3D} object
 * @param {Vector3} position
 */
export declare function setWorldPosition(object: Object3D, position: Vector3): void;
