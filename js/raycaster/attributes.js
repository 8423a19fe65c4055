// Interpolates attributes across a face. Adding zero turns -0 into 0, as three.js's sums do.

import { BufferAttribute, Vector2, Vector3 } from 'three';

/** @import { Face } from 'three' */
/** @import { Attribute } from '../colliders/geometry.js' */

/**
 * Whether its array holds its very values. Reading that is several times as fast as `getX`.
 * @param {Attribute} attribute
 */
export function isPlain(attribute) {
  return attribute.getX === BufferAttribute.prototype.getX && !attribute.normalized;
}

/**
 * @param {Attribute} attribute
 * @param {Face} face
 * @param {Vector3} weights
 */
export function blendPairs(attribute, { a, b, c }, { x, y, z }) {
  if (!isPlain(attribute))
    return new Vector2(
      attribute.getX(a) * x + attribute.getX(b) * y + attribute.getX(c) * z + 0,
      attribute.getY(a) * x + attribute.getY(b) * y + attribute.getY(c) * z + 0,
    );
  const { array, itemSize } = attribute;
  const i = a * itemSize;
  const j = b * itemSize;
  const k = c * itemSize;
  return new Vector2(
    array[i] * x + array[j] * y + array[k] * z + 0,
    array[i + 1] * x + array[j + 1] * y + array[k + 1] * z + 0,
  );
}

/**
 * @param {Attribute} attribute
 * @param {Face} face
 * @param {Vector3} weights
 */
export function blendTriples(attribute, { a, b, c }, { x, y, z }) {
  if (!isPlain(attribute))
    return new Vector3(
      attribute.getX(a) * x + attribute.getX(b) * y + attribute.getX(c) * z + 0,
      attribute.getY(a) * x + attribute.getY(b) * y + attribute.getY(c) * z + 0,
      attribute.getZ(a) * x + attribute.getZ(b) * y + attribute.getZ(c) * z + 0,
    );
  const { array, itemSize } = attribute;
  const i = a * itemSize;
  const j = b * itemSize;
  const k = c * itemSize;
  return new Vector3(
    array[i] * x + array[j] * y + array[k] * z + 0,
    array[i + 1] * x + array[j + 1] * y + array[k + 1] * z + 0,
    array[i + 2] * x + array[j + 2] * y + array[k + 2] * z + 0,
  );
}
