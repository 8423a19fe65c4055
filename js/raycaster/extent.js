import { measureVertices } from '../colliders/vertex-box.js';

/** @import { Attribute } from '../colliders/geometry.js' */
/** @import { SharedShape } from '../colliders/shapes.js' */

/** Of a box's reach from its origin, so that rounding never culls a hit on its surface. */
const PADDING = 1e-6;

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
    const { min, max } = measureVertices(position, first, end);
    const reach = Math.max(0, -min.x, -min.y, -min.z, max.x, max.y, max.z);
    for (let axis = 0; axis < 3; axis++) {
      const least = min.getComponent(axis);
      const greatest = max.getComponent(axis);
      this.values[axis] = (least + greatest) / 2;
      this.values[axis + 3] = (greatest - least) / 2 + PADDING * reach;
    }
  }
}
