// Walks a scene as THREE.Raycaster does, and picks the way to cast at each kind of object.

import { BatchedMesh, InstancedMesh, LOD, Mesh, Object3D, SkinnedMesh, Vector3 } from 'three';
import { isMorphed } from './deformed.js';
import { castAtInstances } from './instances.js';
import { castAtSurface } from './surface.js';

/** @import { Cast } from './cast.js' */

const center = /* @__PURE__ */ new Vector3();

/** Asking a class for its prototype at every object took a tenth of a cast. */
const STOCK = /* @__PURE__ */ (() => ({
  object: Object3D.prototype,
  mesh: Mesh.prototype,
  skinned: SkinnedMesh.prototype,
  instanced: InstancedMesh.prototype,
  batched: BatchedMesh.prototype,
  lod: LOD.prototype,
}))();

/**
 * Whether three.js would read its vertices in the usual way, through a matrix with no perspective.
 * @param {Object3D} object
 * @param {any} [stock]
 */
function isOrdinary(object, stock = STOCK.mesh) {
  const mesh = /** @type {any} */ (object);
  const matrix = object.matrixWorld.elements;
  return (
    mesh.getVertexAttribute === stock.getVertexAttribute &&
    mesh.getVertexPosition === stock.getVertexPosition &&
    matrix[3] === 0 &&
    matrix[7] === 0 &&
    matrix[11] === 0 &&
    matrix[15] === 1
  );
}

/**
 * @param {Cast} cast
 * @param {Mesh} mesh
 */
function castAtMesh(cast, mesh) {
  const extent = cast.trees.extentOf(mesh.geometry);
  if (extent === null) {
    cast.delegate(mesh);
  } else if (cast.beam.reaches(extent, mesh.matrixWorld.elements, 0)) {
    castAtSurface(cast, mesh, mesh.matrixWorld, extent, mesh.geometry.drawRange, -1);
  }
}

/**
 * @param {Cast} cast
 * @param {Mesh} mesh
 */
function castAtDeformed(cast, mesh) {
  if (cast.trees.extentOf(mesh.geometry) === null) cast.delegate(mesh);
  else castAtSurface(cast, mesh, mesh.matrixWorld, null, mesh.geometry.drawRange, -1);
}

/**
 * Whether `castAtInstances` can stand in for its `raycast`.
 * @param {Object3D} object
 * @returns {object is InstancedMesh | BatchedMesh}
 */
export function hasStockInstances(object) {
  const { raycast } = object;
  const isStock = raycast === STOCK.instanced.raycast || raycast === STOCK.batched.raycast;
  return isStock && isOrdinary(object);
}

/**
 * Casts at an object but not at its children.
 * @param {Cast} cast
 * @param {Object3D} object
 * @returns {boolean} Whether its children are to be tested.
 */
export function castAtObject(cast, object) {
  const { raycast } = object;
  const mesh = /** @type {Mesh} */ (object);
  if (raycast === STOCK.mesh.raycast && isOrdinary(object)) {
    if (isMorphed(mesh)) castAtDeformed(cast, mesh);
    else castAtMesh(cast, mesh);
  } else if (raycast === STOCK.object.raycast) {
    return true;
  } else if (raycast === STOCK.skinned.raycast && isOrdinary(object, STOCK.skinned)) {
    castAtDeformed(cast, mesh);
  } else if (hasStockInstances(object)) {
    castAtInstances(cast, object, 0, Infinity);
  } else {
    return cast.delegate(object);
  }
  return true;
}

/**
 * Casts at the one level that suits the distance. three.js goes on to hit every level as a child.
 * @param {Cast} cast
 * @param {LOD} lod
 * @param {boolean} isRecursive
 */
function castAtLevels(cast, lod, isRecursive) {
  const { ray, layers } = cast.raycaster;
  const distance = ray.origin.distanceTo(center.setFromMatrixPosition(lod.matrixWorld));
  const chosen = lod.getObjectForDistance(distance);
  if (chosen !== null) {
    const isTested = lod.layers.test(layers) || (isRecursive && chosen.layers.test(layers));
    castAtTree(cast, chosen, isRecursive, isTested);
  }
  if (!isRecursive) return;
  for (const child of lod.children) {
    if (!lod.levels.some((level) => level.object === child)) castAtTree(cast, child, true);
  }
}

/**
 * @param {Cast} cast
 * @param {Object3D} object
 * @param {boolean} isRecursive
 * @param {boolean} [isTested] Whether the object itself is, apart from its children.
 */
export function castAtTree(
  cast,
  object,
  isRecursive,
  isTested = object.layers.test(cast.raycaster.layers),
) {
  if (object.raycast === STOCK.lod.raycast) {
    castAtLevels(cast, /** @type {LOD} */ (object), isRecursive);
  } else if ((!isTested || castAtObject(cast, object)) && isRecursive) {
    const { children } = object;
    for (let i = 0; i < children.length; i++) castAtTree(cast, children[i], true);
  }
}
