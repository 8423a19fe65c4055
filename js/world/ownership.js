// Who owns a mesh: the nearest ancestor that was added or given to a controller.

import { isSolidMesh } from '../colliders/sources.js';
import { updateMatrixChain, updateOwnMatrix } from './transforms.js';

/** @import { LOD, Object3D } from 'three' */
/** @import { Body } from './body.js' */

/**
 * Visits an object and its descendants, parents first, without recursion.
 * @param {Object3D} root
 * @param {(object: Object3D) => boolean} visit Returns whether to go on to the children.
 */
export function walk(root, visit) {
  const pending = [root];
  for (let object = pending.pop(); object; object = pending.pop()) {
    if (!visit(object)) continue;
    for (let i = object.children.length - 1; i >= 0; i--) pending.push(object.children[i]);
  }
}

/** @param {Object3D} object */
export function isCoarseLevel(object) {
  const lod = /** @type {LOD | null} */ (object.parent);
  return lod?.isLOD === true && lod.levels.findIndex((level) => level.object === object) > 0;
}

/**
 * Finds what a body's object gives it, and updates the world matrices on the way.
 * @param {Body} body
 */
export function survey({ object: root, settings: { shape, filter }, omitted, registry }) {
  /** @type {Object3D[]} */
  const colliding = typeof shape === 'string' || shape === null ? [] : [root];
  /** @type {Object3D[]} */
  const owned = [];
  /** @type {Object3D[]} */
  const stillOmitted = [];
  updateMatrixChain(root.parent);
  walk(root, (object) => {
    if (object !== root) {
      if (omitted?.has(object)) {
        stillOmitted.push(object);
        return false;
      }
      if (registry.roots.has(object) || registry.reserved.has(object)) return false;
      if (isCoarseLevel(object)) return false;
    }
    updateOwnMatrix(object);
    if (!isSolidMesh(object)) return true;
    owned.push(object);
    if (typeof shape === 'string' && (!filter || filter(object))) colliding.push(object);
    return true;
  });
  return { colliding, owned, stillOmitted };
}

/**
 * The body of the nearest ancestor that has one.
 * @param {Object3D} object
 * @param {Map<Object3D, Body>} roots
 */
export function bodyAbove(object, roots) {
  for (let above = object.parent; above; above = above.parent) {
    if (roots.has(above)) return roots.get(above);
  }
  return undefined;
}
