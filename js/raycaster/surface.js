// Casts at the triangles of one mesh or instance. A tree gives the candidates.

import { BackSide, FrontSide } from 'three';
import { describe } from '../checks.js';
import { AT_BATCH, AT_DISTANCE, AT_POSITION, AT_SCALAR, AT_VECTOR } from '../engine/layout.js';
import { outOfMemory } from '../engine/status.js';
import { Target } from './target.js';

/** @import { Material, Matrix4, Mesh } from 'three' */
/** @import { Cast } from './cast.js' */
/** @import { Extent } from './extent.js' */

// The sides of src/api/raycaster.c.
const FRONT = 1;
const BACK = 2;

/** No code of the application's runs while these are in use, so one of each serves all casts. */
const target = /* @__PURE__ */ new Target();
/** @type {number[]} */
const faces = [];

/** @param {Material | Material[]} material */
function sidesOf(material) {
  if (Array.isArray(material)) return FRONT | BACK;
  if (material.side === FrontSide) return FRONT;
  return material.side === BackSide ? BACK : FRONT | BACK;
}

/**
 * Puts the candidates in `faces`, and returns how many there are.
 * @param {Cast} cast
 * @param {number} tree
 * @param {boolean} stopsEarly Whether to look no further than the first that is hit.
 */
function findFaces(cast, tree, stopsEarly) {
  const { engine } = cast.trees.registry;
  const { block, exports } = engine;
  const { origin, direction } = target.ray;
  block[AT_POSITION] = origin.x;
  block[AT_POSITION + 1] = origin.y;
  block[AT_POSITION + 2] = origin.z;
  block[AT_VECTOR] = direction.x;
  block[AT_VECTOR + 1] = direction.y;
  block[AT_VECTOR + 2] = direction.z;
  block[AT_BATCH] = cast.beam.near / target.scale;
  block[AT_SCALAR] = (cast.beam.far + cast.beam.slack) / target.scale;
  const count = exports.raycaster_faces(tree, sidesOf(target.mesh.material), stopsEarly ? 1 : 0);
  if (count < 0) throw outOfMemory(describe(target.mesh));
  for (let i = 0; i < count; i++) faces[i] = exports.raycaster_candidate(i);
  return count;
}

/**
 * Tests the triangles that start at the corners from `start` up to `end`.
 * @param {Cast} cast
 * @param {number} faceCount Of `faces`, or -1 to try them all.
 * @param {number} start
 * @param {number} end
 * @param {Material | undefined} material
 * @param {number} materialIndex
 */
function testRun(cast, faceCount, start, end, material, materialIndex) {
  if (!material) return;
  // three.js counts triples from wherever a run starts, and finishes a last one that is cut short.
  let untried = start;
  if (faceCount >= 0 && start % 3 === 0) {
    untried = Math.max(start, end - (end % 3));
    for (let i = 0; i < faceCount; i++) {
      const corner = 3 * faces[i];
      if (corner >= start && corner < untried)
        target.test(cast, corner, material.side, materialIndex);
    }
  }
  for (let corner = untried; corner < end; corner += 3) {
    target.test(cast, corner, material.side, materialIndex);
  }
}

/**
 * @param {Cast} cast
 * @param {number} faceCount Of `faces`, or -1 to try them all.
 * @param {number} start
 * @param {number} end
 */
function testGroups(cast, faceCount, start, end) {
  const { material, geometry } = target.mesh;
  if (!Array.isArray(material)) {
    testRun(cast, faceCount, start, end, material, 0);
  } else if (!('isBatchedMesh' in target.mesh)) {
    for (const { start: from, count, materialIndex = 0 } of geometry.groups) {
      const to = Math.min(end, from + count);
      testRun(cast, faceCount, Math.max(start, from), to, material[materialIndex], materialIndex);
    }
  }
}

/**
 * @param {Cast} cast
 * @param {Mesh} mesh
 * @param {Matrix4} matrix From the geometry to the world.
 * @param {Extent | null} extent Null for a mesh that bones or morphs deform.
 * @param {{ start: number, count: number }} range Of the corners that are drawn.
 * @param {number} instance Or -1.
 */
export function castAtSurface(cast, mesh, matrix, extent, range, instance) {
  const { geometry, material } = mesh;
  const start = Math.max(0, range.start);
  const cornerCount = (geometry.index ?? geometry.attributes.position).count;
  const end = Math.min(cornerCount, range.start + range.count);
  if (!material || !(start < end)) return;
  target.aim(cast.raycaster.ray, mesh, matrix, instance, extent === null);
  if (target.isFlattened || start % 3 !== 0 || end - start < 3) {
    testGroups(cast, -1, start, end);
  } else if (extent === null) {
    const { skins, registry } = cast.trees;
    const faceCount = skins.findFaces(cast, mesh, start, end - (end % 3));
    for (let i = 0; i < faceCount; i++) faces[i] = registry.engine.exports.raycaster_candidate(i);
    testGroups(cast, faceCount, start, end);
  } else {
    const tree = cast.trees.treeOf(extent, geometry, start, end - (end % 3), mesh);
    const faceCount = findFaces(cast, tree, cast.isFirstOnly);
    const searched = cast.trees.registry.engine.block[AT_DISTANCE] * target.scale;
    testGroups(cast, faceCount, start, end);
    // The search ended at a hit that did not count, as in a group that faces the other way.
    if (searched < cast.beam.far) testGroups(cast, findFaces(cast, tree, false), start, end);
  }
  target.clear();
}
