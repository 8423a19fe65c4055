/** @import { Attribute } from '../colliders/geometry.js' */
/** @import { SharedShape } from '../colliders/shapes.js' */

/** Of a box's reach from its origin, so that rounding never culls a hit on its surface. */
const PADDING = 1e-6;

/**
 * Not by `getComponent`, which does not decode half floats.
 * @param {Attribute} position
 * @param {number} vertex
 * @param {number} axis
 */
function coordinateOf(position, vertex, axis) {
  if (axis === 0) return position.getX(vertex);
  return axis === 1 ? position.getY(vertex) : position.getZ(vertex);
}

/** Some vertices of a geometry: their box, and their tree once a ray has reached that box. */
export class Extent {
  /** The centre, then the half size. NaN around no vertices. */
  values = [NaN, NaN, NaN, NaN, NaN, NaN];
  /** @type {SharedShape | null} */
  shape = null;
  /** The corners that the shape was made from. */
  start = 0;
  end = 0;

  /**
   * @param {Attribute} position
   * @param {number} first
   * @param {number} end
   */
  measure(position, first, end) {
    const { values } = this;
    let reach = 0;
    for (let axis = 0; axis < 3; axis++) {
      let least = Infinity;
      let greatest = -Infinity;
      for (let vertex = first; vertex < end; vertex++) {
        const value = coordinateOf(position, vertex, axis);
        if (value < least && value > -Infinity) least = value;
        if (value > greatest && value < Infinity) greatest = value;
      }
      values[axis] = (least + greatest) / 2;
      values[axis + 3] = (greatest - least) / 2;
      reach = Math.max(reach, -least, greatest);
    }
    for (let axis = 3; axis < 6; axis++) values[axis] += PADDING * reach;
  }
}
