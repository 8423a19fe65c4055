/** @import { Raycaster } from 'three' */
/** @import { Extent } from './extent.js' */

/** Of the origin's coordinates: far more than doubles lose between here and the exact test. */
const SLACK = 1e-12;

/**
 * A ray as three planes through its origin: two that contain it, and one across it. A box that lies
 * to one side of any of them is missed. That test needs no inverse matrix, and holds under shear.
 */
export class Beam {
  /** A normal and an offset for each plane. The last measures distance along the ray. */
  planes = new Float64Array(12);
  near = 0;
  far = Infinity;
  slack = SLACK;

  /**
   * @param {Raycaster} raycaster
   * @returns {boolean} Whether its ray is finite and has a direction.
   */
  aim({ ray: { origin, direction }, near, far }) {
    const scale = 1 / direction.length();
    const x = direction.x * scale;
    const y = direction.y * scale;
    const z = direction.z * scale;
    // The first plane stands upright, where it rules out the most of a scene that is spread flat.
    const level = Math.sqrt(x * x + z * z);
    const sideX = level > 1e-100 ? z / level : 1;
    const sideZ = level > 1e-100 ? -x / level : 0;
    const { planes } = this;
    planes[0] = sideX;
    planes[2] = sideZ;
    planes[4] = y * sideZ;
    planes[5] = z * sideX - x * sideZ;
    planes[6] = -y * sideX;
    planes[8] = x;
    planes[9] = y;
    planes[10] = z;
    for (let at = 0; at < 12; at += 4) {
      planes[at + 3] = -(
        planes[at] * origin.x +
        planes[at + 1] * origin.y +
        planes[at + 2] * origin.z
      );
    }
    this.near = Math.max(near || 0, 0);
    this.far = Number.isNaN(+far) ? Infinity : far;
    this.slack = SLACK * (1 + origin.manhattanLength());
    return Number.isFinite(planes[11]) && scale > 0;
  }

  /**
   * Becomes `outer` as seen from within a matrix. Distances stay those of the world.
   * @param {Beam} outer
   * @param {number[]} matrix
   */
  enter(outer, matrix) {
    const { planes } = outer;
    for (let i = 0; i < 12; i++) {
      const at = i & 12;
      const column = 4 * (i & 3);
      this.planes[i] =
        planes[at] * matrix[column] +
        planes[at + 1] * matrix[column + 1] +
        planes[at + 2] * matrix[column + 2] +
        planes[at + 3] * matrix[column + 3];
    }
    this.near = outer.near;
    this.far = outer.far;
    this.slack = outer.slack;
  }

  /**
   * Whether it may meet a box under the matrix that starts at `from`. False for a NaN matrix.
   * @param {Extent} box
   * @param {ArrayLike<number>} matrix
   * @param {number} from
   */
  reaches(box, matrix, from) {
    const { planes } = this;
    for (let at = 0; ; at += 4) {
      const a = planes[at];
      const b = planes[at + 1];
      const c = planes[at + 2];
      const x = a * matrix[from] + b * matrix[from + 1] + c * matrix[from + 2];
      const y = a * matrix[from + 4] + b * matrix[from + 5] + c * matrix[from + 6];
      const z = a * matrix[from + 8] + b * matrix[from + 9] + c * matrix[from + 10];
      const origin = a * matrix[from + 12] + b * matrix[from + 13] + c * matrix[from + 14];
      const { values } = box;
      const middle = origin + planes[at + 3] + x * values[0] + y * values[1] + z * values[2];
      const radius =
        Math.abs(x) * values[3] + Math.abs(y) * values[4] + Math.abs(z) * values[5] + this.slack;
      if (at === 8) return middle + radius >= this.near && middle - radius <= this.far;
      if (!(Math.abs(middle) <= radius)) return false;
    }
  }
}
