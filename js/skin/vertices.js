// One vertex of a deformed mesh, in doubles and in the mesh's own space.

import { Matrix4, Vector3, Vector4 } from 'three';
import { isSkinned, morphsOf } from './deformation.js';
import { isAttached } from './rig.js';

/** @import { BufferAttribute, Mesh, SkinnedMesh } from 'three' */

/** How far, in metres, three.js's own vertex may be off and still be taken. C allows for this. */
const AGREEMENT = 2e-6;

/** Weights whose sum is this near to 1 are off only by their rounding. */
const ROUNDED_SUM = 1e-6;

const unbind = /* @__PURE__ */ new Matrix4();
const base = /* @__PURE__ */ new Vector3();
const part = /* @__PURE__ */ new Vector3();
const exact = /* @__PURE__ */ new Vector3();
const indices = /* @__PURE__ */ new Vector4();
const weights = /* @__PURE__ */ new Vector4();

/**
 * @param {Mesh} mesh
 * @param {number} index
 * @param {Vector3} target
 */
function readMorphed(mesh, index, target) {
  const { attributes, morphTargetsRelative } = mesh.geometry;
  const morphs = morphsOf(mesh);
  target.copy(base.fromBufferAttribute(attributes.position, index));
  for (let i = 0; i < morphs.length; i++) {
    const influence = mesh.morphTargetInfluences?.[i];
    if (!influence) continue;
    part.fromBufferAttribute(morphs[i], index);
    target.addScaledVector(morphTargetsRelative ? part : part.sub(base), influence);
  }
  return target;
}

/**
 * three.js weights positions in the world, so a float's rounding costs it 0.3 m at Earth's radius.
 * @param {SkinnedMesh} mesh
 * @param {number} index
 */
function skinExactly(mesh, index) {
  const { skeleton, bindMatrix, geometry } = mesh;
  const { skinIndex, skinWeight } = geometry.attributes;
  indices.fromBufferAttribute(/** @type {BufferAttribute} */ (skinIndex), index);
  weights.fromBufferAttribute(/** @type {BufferAttribute} */ (skinWeight), index);
  unbind.copy(isAttached(mesh) ? mesh.matrixWorld : bindMatrix).invert();
  base.copy(readMorphed(mesh, index, exact)).applyMatrix4(bindMatrix);
  exact.set(0, 0, 0);
  let sum = 0;
  for (let i = 0; i < Math.min(4, skinIndex.itemSize, skinWeight.itemSize); i++) {
    const weight = weights.getComponent(i);
    if (weight === 0) continue;
    const bone = indices.getComponent(i);
    part.copy(base).applyMatrix4(skeleton.boneInverses[bone]);
    part.applyMatrix4(skeleton.bones[bone].matrixWorld).applyMatrix4(unbind);
    exact.addScaledVector(part, weight);
    sum += weight;
  }
  return Math.abs(sum - 1) < ROUNDED_SUM ? exact.divideScalar(sum) : exact;
}

/**
 * Gives three.js's own numbers where they are right, so that a ray through an edge gets its hits.
 * @param {Mesh} mesh
 * @param {number} index
 * @param {Vector3} target
 */
export function readPosedVertex(mesh, index, target) {
  mesh.getVertexPosition(index, target);
  if (!isSkinned(mesh)) return;
  const vertex = skinExactly(/** @type {SkinnedMesh} */ (mesh), index);
  const error = vertex.distanceTo(target) * mesh.matrixWorld.getMaxScaleOnAxis();
  if (!(error <= AGREEMENT)) target.copy(vertex);
}
