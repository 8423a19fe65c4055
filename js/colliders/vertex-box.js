import { Box3 } from 'three';

/** @import { Attribute } from './geometry.js' */

/**
 * Not by `getComponent`, which does not decode half floats.
 * @param {Attribute} position
 * @param {number} vertex
 * @param {number} axis
 */
function coordinateOf(position, vertex, axis) {
  if (axis >= position.itemSize) return 0;
  if (axis === 0) return position.getX(vertex);
  return axis === 1 ? position.getY(vertex) : position.getZ(vertex);
}

/**
 * The box of the finite coordinates of the vertices from `first` up to `end`.
 * @param {Attribute} position
 * @param {number} first
 * @param {number} end
 */
export function measureVertices(position, first, end) {
  const { array, itemSize } = position;
  const isPlain = array instanceof Float32Array && itemSize === 3 && !('data' in position);
  const box = new Box3();
  for (let axis = 0; axis < 3; axis++) {
    let least = Infinity;
    let greatest = -Infinity;
    for (let i = first; i < end; i++) {
      const value = isPlain ? array[3 * i + axis] : coordinateOf(position, i, axis);
      if (value < least && value > -Infinity) least = value;
      if (value > greatest && value < Infinity) greatest = value;
    }
    box.min.setComponent(axis, least);
    box.max.setComponent(axis, greatest);
  }
  return box;
}
