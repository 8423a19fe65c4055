import { Vector2 } from 'three';
export type Press = {
    first: PointerEvent;
    last: PointerEvent;
    isStick: boolean;
    hasMoved: boolean;
};
/**
 * @typedef {object} Press
 * @property {PointerEvent} first
 * @property {PointerEvent} last
 * @property {boolean} isStick
 * @property {boolean} hasMoved
 */
/** The mouse, locked or dragged, and fingers: one on the left half is a stick, and others look. */
export declare class Pointers {
    #private;
    /** Radians to the right and down, summed until the reader clears them. */
    look: Vector2;
    /** Right and forward, in radii of the stick. */
    stick: Vector2;
    wantsJump: boolean;
    /** @param {{ enabled: boolean }} controls */
    constructor(controls: {
        enabled: boolean;
    });
    /**
     * @param {HTMLElement} element
     * @param {AbortSignal} signal
     */
    listen(element: HTMLElement, signal: AbortSignal): void;
    reset(): void;
}
