import { Vector3 } from 'three';
import type { Camera } from 'three';
import type { CharacterController } from '../controllers/character-controller.js';
/**
 * Finds the camera's place by sweeping a sphere from the character's middle, which is always in the
 * open, up to the eye and then back along the line of sight.
 */
export declare class CameraArm {
    #private;
    eyeHeight: number;
    distance: number;
    delta: number;
    position: Vector3;
    /** @param {CharacterController} character */
    constructor(character: CharacterController);
    /**
     * @param {Camera} camera
     * @param {Vector3} feet
     * @param {Vector3} up
     * @param {Vector3} back
     */
    place(camera: Camera, feet: Vector3, up: Vector3, back: Vector3): void;
}
