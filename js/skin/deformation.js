// Reads what deforms a geometry: its bones' indices and weights, and its morph targets.

import { describe } from '../checks.js';
import { checkAttribute, copyVertices } from '../colliders/geometry.js';

/** @import { Mesh } from 'three' */
/** @import { Attribute, Triangles } from '../colliders/geometry.js' */

/** C numbers the bones of a rig in 16 bits. */
const MOST_BONES = 65_536;

/** @type {Attribute[]} */
const NO_MORPHS = [];

/** @param {Mesh} mesh */
export function isSkinned(mesh) {
  return 'isSkinnedMesh' in mesh;
}

/**
 * The morph targets that three.js applies to a mesh's positions.
 * @param {Mesh} mesh
 */
export function morphsOf({ geometry, morphTargetInfluences }) {
  return (morphTargetInfluences && geometry?.morphAttributes?.position) || NO_MORPHS;
}

/**
 * Whether a mesh may be drawn elsewhere than its position attribute says.
 * @param {Mesh} mesh
 */
export function isDeformable(mesh) {
  return isSkinned(mesh) || morphsOf(mesh).length > 0;
}

/**
 * @param {Attribute | undefined} attribute
 * @param {string} name
 * @param {Triangles} triangles
 * @param {Mesh} mesh
 */
function checkCovers(attribute, name, { firstVertex, vertexCount }, mesh) {
  if (!attribute) throw new TypeError(`${describe(mesh)}: the geometry has no ${name}.`);
  checkAttribute(attribute, name, 1, mesh);
  if (attribute.count < firstVertex + vertexCount) {
    throw new RangeError(
      `${describe(mesh)}: the geometry's ${name} is shorter than its positions.`,
    );
  }
  return attribute;
}

/**
 * Copies four bones and weights for each vertex. Only bones that have weight get a number.
 * @param {Mesh} mesh
 * @param {Triangles} triangles
 * @param {Uint32Array} bones
 * @param {Float32Array} weights
 * @returns {number[]} For each of those numbers, the bone's index in the skeleton.
 */
export function copyWeights(mesh, triangles, bones, weights) {
  const { firstVertex, vertexCount } = triangles;
  if (vertexCount === 0) return [];
  const { attributes } = mesh.geometry;
  const skinIndex = checkCovers(attributes.skinIndex, 'skinIndex attribute', triangles, mesh);
  const skinWeight = checkCovers(attributes.skinWeight, 'skinWeight attribute', triangles, mesh);
  const size = Math.min(4, skinIndex.itemSize, skinWeight.itemSize);
  const getters = /** @type {const} */ (['getX', 'getY', 'getZ', 'getW']);
  /** @type {Map<number, number>} */
  const numbers = new Map();
  bones.fill(0);
  weights.fill(0);
  for (let k = 0; k < size; k++) {
    const getIndex = skinIndex[getters[k]].bind(skinIndex);
    const getWeight = skinWeight[getters[k]].bind(skinWeight);
    for (let i = 0; i < vertexCount; i++) {
      const weight = getWeight(firstVertex + i);
      if (weight === 0) continue;
      const index = getIndex(firstVertex + i);
      if (!numbers.has(index)) numbers.set(index, numbers.size);
      bones[4 * i + k] = /** @type {number} */ (numbers.get(index));
      weights[4 * i + k] = weight;
    }
  }
  if (numbers.size > MOST_BONES) {
    throw new RangeError(`${describe(mesh)}: the geometry uses over ${MOST_BONES} bones.`);
  }
  return [...numbers.keys()];
}

/**
 * Copies how far each morph moves each vertex, whether its targets are relative or absolute.
 * @param {Mesh} mesh
 * @param {Triangles} triangles
 * @param {Float32Array} positions As `copyVertices` gave them.
 * @param {Float32Array} shifts
 */
export function copyMorphs(mesh, triangles, positions, shifts) {
  for (const [index, morph] of morphsOf(mesh).entries()) {
    const position = checkCovers(morph, `morph target ${index}`, triangles, mesh);
    const target = shifts.subarray(index * positions.length);
    copyVertices({ ...triangles, position }, target);
    if (mesh.geometry.morphTargetsRelative) continue;
    for (let i = 0; i < positions.length; i++) target[i] -= positions[i];
  }
}
