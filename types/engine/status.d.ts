/** What each Status of src/core/status.h means, in their order. */
export declare const STATUS_MESSAGES: {
    OK: string;
    OUT_OF_MEMORY: string;
    INDEX_OUT_OF_RANGE: string;
    TOO_MANY_TRIANGLES: string;
    NOT_A_GRID: string;
    NOT_A_TORUS: string;
};
/**
 * @param {number} status Not zero.
 * @param {string} subject
 */
export declare function statusError(status: number, subject: string): RangeError;
/**
 * @param {number} status
 * @param {string} subject
 */
export declare function checkStatus(status: number, subject: string): void;
/** @param {string} subject */
export declare function outOfMemory(subject: string): RangeError;
