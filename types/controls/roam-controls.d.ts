import { Controls } from 'three';
import { CharacterController } from '../controllers/character-controller.js';
export type RoamOptions = {
    /**
     * `'first'` by default.
     */
    view?: 'first' | 'third';
    /**
     * 3 m/s by default.
     */
    walkSpeed?: number;
    /**
     * 6 m/s by default.
     */
    runSpeed?: number;
    /**
     * 5 m/s by default. Zero forbids jumping.
     */
    jumpSpeed?: number;
    /**
     * Above the feet, when standing. 90% of the height by default.
     */
    eyeHeight?: number;
    /**
     * Of the third-person camera. 2.5 times the height by default.
     */
    distance?: number;
};
/**
 * First- and third-person roaming by keyboard, mouse and touch.
 * @extends {Controls<{}>}
 */
export declare class RoamControls extends Controls<{}> {
    #private;
    /**
     * The character that they steer.
     * @readonly
     */
    readonly character: CharacterController;
    /** Whose eyes the camera has. Like the other options, it may be changed at any time. */
    view: "first" | "third";
    /** In metres a second. */
    walkSpeed: number;
    /** With a run key held, or the touch stick pushed far. */
    runSpeed: number;
    /** Zero forbids jumping. */
    jumpSpeed: number;
    /** Above the feet, when standing. */
    eyeHeight: number;
    /** From the eye to the third-person camera. */
    distance: number;
    /**
     * The `KeyboardEvent.code`s of each action.
     * @type {import('./keyboard.js').RoamKeys}
     */
    keys: import('./keyboard.js').RoamKeys;
    /**
     * @param {CharacterController} character
     * @param {import('three').Camera} camera
     * @param {HTMLElement | null} [domElement] Without one, call `connect` later.
     * @param {RoamOptions} [options]
     */
    constructor(character: CharacterController, camera: import('three').Camera, domElement?: HTMLElement | null, options?: RoamOptions);
    /**
     * Starts listening.
     * @param {HTMLElement} element Takes the mouse and touches. Keys are read from its window.
     */
    connect(element: HTMLElement): void;
    /** Stops listening, and stops the character. */
    disconnect(): void;
    /** Disconnects for good, and leaves the character in the world. It is safe to call twice. */
    dispose(): void;
    /**
     * Steers the character and places the camera. Call it before `world.step`.
     * @param {number} delta Seconds since the last frame.
     */
    update(delta: number): void;
}
