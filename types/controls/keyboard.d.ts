/** @typedef {Record<'forward' | 'back' | 'left' | 'right' | 'run' | 'jump', string[]>} RoamKeys */
export type RoamKeys = Record<'forward' | 'back' | 'left' | 'right' | 'run' | 'jump', string[]>;
/** The keys held, by their place on the keyboard, so that W, A, S, D work in every layout. */
export declare class Keyboard {
    #private;
    right: number;
    forward: number;
    isRunning: boolean;
    /** Stays set until the reader clears it, so that a tap between two frames is not lost. */
    wantsJump: boolean;
    /** @param {{ enabled: boolean, keys: RoamKeys }} controls */
    constructor(controls: {
        enabled: boolean;
        keys: RoamKeys;
    });
    /**
     * @param {Window} window
     * @param {AbortSignal} signal
     */
    listen(window: Window, signal: AbortSignal): void;
    reset(): void;
}
