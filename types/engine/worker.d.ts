export type Order = {
    kind: number;
    matrix: Float64Array;
    /**
     * The positions, then any indices.
     */
    data: ArrayBuffer;
    /**
     * Of the vertices and the triangles, and the first face.
     */
    counts: number[];
};
export type Delivery = {
    status: number;
    blocks: ArrayBuffer[];
};
/** Builds shapes on another thread. It keeps Node alive only while it has work. */
export declare class ShapeWorker {
    #private;
    /** Whether a worker could not be started, or has failed. None is tried again. */
    isBroken: boolean;
    /** Whether frames are being run in a loop that lets no message through. */
    isUnheard: boolean;
    /**
     * Resolves to null if there is no worker to be had. The order's data is given away.
     * @param {Order} order
     * @returns {Promise<Delivery | null>}
     */
    build(order: Order): Promise<Delivery | null>;
    /**
     * Gives delivered blocks back. Left to this thread's collector, they would set off full
     * collections, which take whole frames.
     * @param {ArrayBuffer[]} blocks
     */
    discard(blocks: ArrayBuffer[]): void;
    /**
     * Starting a worker takes milliseconds, so whoever has a budget keeps one running.
     * @param {1 | -1} change
     */
    keep(change: 1 | -1): void;
    countFrame(): void;
    stop(): void;
}
