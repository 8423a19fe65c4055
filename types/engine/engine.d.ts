export type Exports = Record<string, (...values: (number | boolean)[]) => number>;
/**
 * The functions of src/api, by their names there.
 * @typedef {Record<string, (...values: (number | boolean)[]) => number>} Exports
 */
/** One instance of the module, which holds one world. */
export declare class Engine {
    #private;
    /** @type {Exports} */
    exports: Exports;
    /**
     * The doubles shared with C; see layout.js. Growing memory replaces this view, so read the field
     * again after any call that may allocate.
     * @type {Float64Array}
     */
    block: Float64Array;
    static create(): Promise<Engine>;
    /** All of the memory. A view of it is good until the next call that may allocate. */
    get buffer(): ArrayBuffer;
    /**
     * Returns the unsigned address of room for `count` items. Free it with `exports.release`.
     * @param {number} count
     * @param {number} itemSize
     * @param {string} subject What the room is for, in an error.
     */
    allocate(count: number, itemSize: number, subject: string): number;
    /** Lets go of the instance, so that all of its memory can be collected. */
    dispose(): void;
}
