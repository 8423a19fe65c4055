/**
 * Calls `free` once `target` has been collected, unless `free` has been too.
 * @param {object} target
 * @param {() => void} free
 */
export declare function freeWhenCollected(target: object, free: () => void): void;
/** @param {() => void} free */
export declare function cancelFreeing(free: () => void): void;
