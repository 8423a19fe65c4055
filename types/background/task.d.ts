/**
 * Work that can be put down. A plain `yield` ends a slice of well under a millisecond; yielding a
 * promise waits for it. Its `finally` blocks free what it holds when it is cancelled.
 * @template Result
 * @typedef {Generator<Promise<unknown> | undefined, Result, any>} Work
 */
export type Work<Result> = Generator<Promise<unknown> | undefined, Result, any>;
/**
 * Runs work a slice at a time.
 * @template Result
 */
export declare class Task<Result> {
    #private;
    isDone: boolean;
    /**
     * What it is waiting for.
     * @type {Promise<void> | null}
     */
    awaited: Promise<void> | null;
    /** @type {Result | undefined} */
    result: Result | undefined;
    /** @param {Work<Result>} work The promises that it yields never reject. */
    constructor(work: Work<Result>);
    /**
     * Runs at least one slice, unless it is waiting, and starts none after the deadline. Throws what
     * the work throws, and is then done.
     * @param {number} deadline By `performance.now`.
     */
    run(deadline: number): void;
    cancel(): void;
    /** Goes on as if the promise had resolved to nothing. */
    stopWaiting(): void;
}
