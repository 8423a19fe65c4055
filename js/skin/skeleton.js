// Keeps the world matrices of bones current, wherever in the scene those hang.

import { AttachedBindMode } from 'three';
import { describe } from '../checks.js';
import { pathsTo, updateOwnMatrix } from '../world/transforms.js';

/** @import { Bone, Mesh, Object3D, Skeleton, SkinnedMesh } from 'three' */

/** The bones of a skeleton and all of their ancestors, parents first. */
class Lineage {
  /** The step in which they were last updated. */
  stamp = /** @type {unknown} */ (null);
  /** @type {Bone[]} */
  #bones = [];
  /** @type {Object3D[]} */
  #objects = [];
  /** @type {(Object3D | null)[]} */
  #parents = [];

  /** @param {Bone[]} bones */
  update(bones) {
    if (!this.#isCurrent(bones)) this.#trace(bones);
    const objects = this.#objects;
    for (let i = 0; i < objects.length; i++) updateOwnMatrix(objects[i]);
  }

  /** @param {Bone[]} bones */
  #isCurrent(bones) {
    const objects = this.#objects;
    for (let i = 0; i < bones.length; i++) if (bones[i] !== this.#bones[i]) return false;
    for (let i = 0; i < objects.length; i++)
      if (objects[i].parent !== this.#parents[i]) return false;
    return true;
  }

  /** @param {Bone[]} bones */
  #trace(bones) {
    this.#bones = [...bones];
    this.#objects = pathsTo(null, bones);
    this.#parents = this.#objects.map((object) => object.parent);
  }
}

/** @type {WeakMap<Skeleton, Lineage>} */
const lineages = /* @__PURE__ */ new WeakMap();

/** @param {Mesh} mesh */
export function skeletonOf(mesh) {
  const { skeleton } = /** @type {SkinnedMesh} */ (mesh);
  if (!Array.isArray(skeleton?.bones)) {
    throw new TypeError(`${describe(mesh)} has no skeleton: call its bind method first.`);
  }
  return skeleton;
}

/**
 * @param {Mesh} mesh
 * @param {number} [stamp] Names a step, in which a skeleton that meshes share is updated once.
 */
export function updateBones(mesh, stamp) {
  const skeleton = skeletonOf(mesh);
  let lineage = lineages.get(skeleton);
  if (!lineage) {
    lineage = new Lineage();
    lineages.set(skeleton, lineage);
  }
  if (stamp === undefined || stamp !== lineage.stamp) lineage.update(skeleton.bones);
  lineage.stamp = stamp;
  // As updateMatrixWorld would, or three.js would skin it by a world matrix that is gone.
  const { bindMode, bindMatrixInverse } = /** @type {SkinnedMesh} */ (mesh);
  if (bindMode === AttachedBindMode) bindMatrixInverse.copy(mesh.matrixWorld).invert();
}
