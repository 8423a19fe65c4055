// Decides and describes hits. It takes the steps that three.js takes, so that even a ray through an
// edge gets the same hits.

import { BackSide, FrontSide, Matrix4, Ray, Triangle, Vector2, Vector3 } from 'three';
import { readPosedVertex } from '../skin/vertices.js';
import { blendPairs, blendTriples, isPlain } from './attributes.js';

/** @import { Intersection, Mesh } from 'three' */
/** @import { Cast } from './cast.js' */

const inverse = /* @__PURE__ */ new Matrix4();
const triangle = /* @__PURE__ */ new Triangle();
const placed = /* @__PURE__ */ new Triangle();
const localPoint = /* @__PURE__ */ new Vector3();
const point = /* @__PURE__ */ new Vector3();

/** @typedef {NonNullable<Intersection['face']>} Face */

/**
 * @template {Vector2 | Vector3} Vector
 * @param {any} mesh
 * @param {string} name
 * @param {Face} face
 * @param {Vector3} weights
 * @param {Vector} sum Zero.
 */
function blendDeformed(mesh, name, { a, b, c }, weights, sum) {
  for (const [corner, vertex] of [a, b, c].entries()) {
    const value = mesh.getVertexAttribute(name, vertex, sum.clone());
    sum.addScaledVector(value, weights.getComponent(corner));
  }
  return sum;
}

/**
 * @param {Ray} ray
 * @param {Triangle} corners
 * @param {number} side
 * @param {Vector3} result
 */
function intersect(ray, { a, b, c }, side, result) {
  if (side === BackSide) return ray.intersectTriangle(c, b, a, true, result) !== null;
  return ray.intersectTriangle(a, b, c, side === FrontSide, result) !== null;
}

/**
 * Whether a matrix squeezes space flat, or so nearly that its inverse would be mere rounding.
 * @param {number[]} e
 */
function isFlattening(e) {
  const plus = e[0] * e[5] * e[10] + e[4] * e[9] * e[2] + e[8] * e[1] * e[6];
  const minus = e[8] * e[5] * e[2] + e[0] * e[9] * e[6] + e[4] * e[1] * e[10];
  const squares =
    (e[0] ** 2 + e[1] ** 2 + e[2] ** 2) *
    (e[4] ** 2 + e[5] ** 2 + e[6] ** 2) *
    (e[8] ** 2 + e[9] ** 2 + e[10] ** 2);
  return (plus - minus) ** 2 <= 1e-20 * squares;
}

/** A mesh or an instance, with a ray in its geometry's space. */
export class Target {
  ray = new Ray();
  /** The length in the world of a unit along `ray`. */
  scale = 1;
  /** Whether the matrix has no inverse. Then `ray` stays in the world, and triangles go there. */
  isFlattened = false;
  mesh = /** @type {Mesh} */ (/** @type {unknown} */ (null));

  #matrix = inverse;
  #instance = -1;
  #isDeformed = false;

  /**
   * @param {Ray} ray
   * @param {Mesh} mesh
   * @param {Matrix4} matrix
   * @param {number} instance Or -1.
   * @param {boolean} isDeformed
   */
  aim(ray, mesh, matrix, instance, isDeformed) {
    this.#isDeformed = isDeformed;
    this.mesh = mesh;
    this.#matrix = matrix;
    this.#instance = instance;
    this.ray.copy(ray);
    this.isFlattened = isFlattening(matrix.elements);
    if (this.isFlattened) return;
    const { x, y, z } = this.ray.applyMatrix4(inverse.copy(matrix).invert()).direction;
    const e = matrix.elements;
    point.set(
      e[0] * x + e[4] * y + e[8] * z,
      e[1] * x + e[5] * y + e[9] * z,
      e[2] * x + e[6] * y + e[10] * z,
    );
    this.scale = point.length();
  }

  /** Lets the mesh be collected. */
  clear() {
    this.mesh = /** @type {Mesh} */ (/** @type {unknown} */ (null));
  }

  /**
   * Gives the cast the hit, if there is one, on the triangle that starts at a corner.
   * @param {Cast} cast
   * @param {number} corner
   * @param {number} side
   * @param {number} materialIndex
   */
  test(cast, corner, side, materialIndex) {
    const { index, attributes } = this.mesh.geometry;
    const a = index === null ? corner : index.array[corner];
    const b = index === null ? corner + 1 : index.array[corner + 1];
    const c = index === null ? corner + 2 : index.array[corner + 2];
    if (this.#isDeformed) {
      readPosedVertex(this.mesh, a, triangle.a);
      readPosedVertex(this.mesh, b, triangle.b);
      readPosedVertex(this.mesh, c, triangle.c);
    } else if (isPlain(attributes.position)) {
      const { array, itemSize } = attributes.position;
      triangle.a.fromArray(array, a * itemSize);
      triangle.b.fromArray(array, b * itemSize);
      triangle.c.fromArray(array, c * itemSize);
    } else {
      triangle.setFromAttributeAndIndices(attributes.position, a, b, c);
    }
    if (this.isFlattened) {
      placed.copy(triangle);
      for (const vertex of [placed.a, placed.b, placed.c]) vertex.applyMatrix4(this.#matrix);
      if (!intersect(this.ray, placed, side, point)) return;
    } else {
      if (!intersect(this.ray, triangle, side, localPoint)) return;
      point.copy(localPoint).applyMatrix4(this.#matrix);
    }
    const distance = cast.raycaster.ray.origin.distanceTo(point);
    if (!cast.wants(distance)) return;
    const face = { a, b, c, normal: triangle.getNormal(new Vector3()), materialIndex };
    cast.add(this.#describe(distance, face, Math.floor(corner / 3)));
  }

  /**
   * @param {number} distance
   * @param {Face} face
   * @param {number} faceIndex
   */
  #describe(distance, face, faceIndex) {
    const { mesh } = this;
    const { uv, uv1, normal } = mesh.geometry.attributes;
    const barycoord = new Vector3();
    if (this.isFlattened) placed.getBarycoord(point, barycoord);
    else triangle.getBarycoord(localPoint, barycoord);
    /** @type {Intersection} */
    const hit = {
      distance,
      point: new Vector3(point.x, point.y, point.z),
      object: mesh,
      face,
      barycoord,
      faceIndex,
    };
    // Before it had getVertexAttribute, three.js deformed only the positions.
    if (this.#isDeformed && 'getVertexAttribute' in mesh) {
      if (uv) hit.uv = blendDeformed(mesh, 'uv', face, barycoord, new Vector2());
      if (uv1) hit.uv1 = blendDeformed(mesh, 'uv1', face, barycoord, new Vector2());
      if (normal) hit.normal = blendDeformed(mesh, 'normal', face, barycoord, new Vector3());
    } else {
      if (uv) hit.uv = blendPairs(uv, face, barycoord);
      if (uv1) hit.uv1 = blendPairs(uv1, face, barycoord);
      if (normal) hit.normal = blendTriples(normal, face, barycoord);
    }
    if (hit.normal) this.#turnToRay(hit.normal, face);
    if (this.#instance < 0) return hit;
    if ('isBatchedMesh' in mesh) hit.batchId = this.#instance;
    else hit.instanceId = this.#instance;
    return hit;
  }

  /**
   * @param {Vector3} normal
   * @param {Face} face
   */
  #turnToRay(normal, face) {
    const { direction } = this.ray;
    const along = this.isFlattened
      ? normal.dot(face.normal) * placed.getNormal(localPoint).dot(direction)
      : normal.dot(direction);
    return along > 0 ? normal.negate() : normal;
  }
}
