export type ShapeObject = {
    type: 'sphere';
    radius: number;
} | {
    type: 'box';
    width: number;
    height: number;
    depth: number;
} | {
    type: 'capsule';
    radius: number;
    height: number;
} | {
    type: 'torus';
    radius: number;
    tube: number;
};
/**
 * Checks a shape object, and writes its dimensions to AT_SIZE.
 * @param {Float64Array} block
 * @param {ShapeObject} shape
 * @param {string} name
 * @returns {number} A PROBE_ constant, which is -1 minus the shape's kind.
 */
export declare function writeShapeObject(block: Float64Array, shape: ShapeObject, name: string): number;
