import { EventQueue } from './events.js';
import type { Object3D } from 'three';
import type { Body } from './body.js';
import type { ContactEvent } from './events.js';
import type { Registry } from './registry.js';
export type StepResult = {
    /**
     * In order of time.
     */
    events: ContactEvent[];
    /**
     * The bodies whose pose was written.
     */
    moved: Body[];
};
/** The order of a step: read the objects, run C, write the poses, deliver the events. */
export declare class Stepper {
    #private;
    queue: EventQueue;
    isRunning: boolean;
    /** While it writes poses, no code of the application's runs. */
    isWriting: boolean;
    /**
     * What listeners have removed in this step. One body may have several events in a step, so
     * removing it again there is no fault.
     * @type {Set<unknown>}
     */
    removed: Set<unknown>;
    /** @param {Registry} registry */
    constructor(registry: Registry);
    /** @param {number} delta */
    step(delta: number): StepResult;
    /**
     * Raises the world's 'error' event: after the step if one is running, and otherwise at once.
     * @param {unknown} error
     * @param {Object3D | undefined} object
     */
    report(error: unknown, object: Object3D | undefined): void;
}
