// Casts at the instances of an InstancedMesh or a BatchedMesh.

import { Matrix4, Mesh } from 'three';
import { Beam } from './beam.js';
import { Extent } from './extent.js';
import { castAtSurface } from './surface.js';

/** @import { BatchedMesh, InstancedMesh, Intersection } from 'three' */
/** @import { Cast } from './cast.js' */

/** The cast's beam, in the space that the instances' matrices lead to. */
const beam = /* @__PURE__ */ new Beam();
const matrix = /* @__PURE__ */ new Matrix4();

/**
 * Each instance has a shape of its own, so no tree helps.
 * @param {Cast} cast
 * @param {InstancedMesh} mesh
 * @param {number} first
 * @param {number} end
 */
function castAtMorphedInstances(cast, mesh, first, end) {
  const standIn = new Mesh(mesh.geometry, mesh.material);
  for (let instanceId = first; instanceId < end; instanceId++) {
    /** @type {Intersection[]} */
    const hits = [];
    mesh.getMorphAt(instanceId, standIn);
    mesh.getMatrixAt(instanceId, standIn.matrixWorld);
    standIn.matrixWorld.premultiply(mesh.matrixWorld);
    standIn.raycast(cast.raycaster, hits);
    for (const hit of hits) cast.add({ ...hit, object: mesh, instanceId });
  }
}

/**
 * @param {Cast} cast
 * @param {InstancedMesh} mesh
 * @param {Extent} extent
 * @param {number} first
 * @param {number} end
 */
function castAtCopies(cast, mesh, extent, first, end) {
  const matrices = mesh.instanceMatrix.array;
  for (let id = first; id < end; id++) {
    if (!beam.reaches(extent, matrices, 16 * id)) continue;
    matrix.fromArray(matrices, 16 * id).premultiply(mesh.matrixWorld);
    castAtSurface(cast, mesh, matrix, extent, mesh.geometry.drawRange, id);
    beam.far = cast.beam.far;
  }
}

/**
 * three.js has no public way to list a batch's instances, so this reads its fields.
 * @param {Cast} cast
 * @param {BatchedMesh} batch
 * @param {number} first
 * @param {number} end
 */
function castAtBatch(cast, batch, first, end) {
  const { _instanceInfo: instances, _matricesTexture } = /** @type {any} */ (batch);
  const matrices = _matricesTexture?.image.data;
  const parts = cast.trees.partsOf(batch);
  for (let id = first; matrices && id < Math.min(end, instances.length); id++) {
    const { active, visible, geometryIndex } = instances[id];
    if (!active || !visible) continue;
    parts[geometryIndex] ??= measurePart(batch, geometryIndex);
    if (!beam.reaches(parts[geometryIndex], matrices, 16 * id)) continue;
    matrix.fromArray(matrices, 16 * id).premultiply(batch.matrixWorld);
    castAtSurface(cast, batch, matrix, parts[geometryIndex], rangeOf(batch, geometryIndex), id);
    beam.far = cast.beam.far;
  }
}

/**
 * @param {BatchedMesh} batch
 * @param {number} geometryId
 */
function rangeOf(batch, geometryId) {
  const range = batch.getGeometryRangeAt(geometryId);
  return /** @type {NonNullable<typeof range>} */ (range);
}

/**
 * @param {BatchedMesh} batch
 * @param {number} geometryId
 */
function measurePart(batch, geometryId) {
  const { vertexStart, vertexCount } = rangeOf(batch, geometryId);
  const extent = new Extent();
  extent.measure(batch.geometry.attributes.position, vertexStart, vertexStart + vertexCount);
  return extent;
}

/**
 * Casts at those of the ids from `first` up to `end` that exist.
 * @param {Cast} cast
 * @param {InstancedMesh | BatchedMesh} mesh
 * @param {number} first
 * @param {number} end
 */
export function castAtInstances(cast, mesh, first, end) {
  const extent = cast.trees.extentOf(mesh.geometry);
  beam.enter(cast.beam, mesh.matrixWorld.elements);
  if (extent === null) {
    cast.delegate(mesh);
  } else if ('isBatchedMesh' in mesh) {
    castAtBatch(cast, mesh, first, end);
  } else if (mesh.morphTexture && mesh.geometry.morphAttributes.position) {
    castAtMorphedInstances(cast, mesh, first, Math.min(end, mesh.count));
  } else {
    castAtCopies(cast, mesh, extent, first, Math.min(end, mesh.count));
  }
}
