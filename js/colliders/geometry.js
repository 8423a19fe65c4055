// Reads the triangles of a BufferGeometry, which it never changes.

import { describe } from '../checks.js';

/** @import { BufferAttribute, BufferGeometry, InterleavedBufferAttribute, Mesh, Object3D } from 'three' */
/** @import { Engine } from '../engine/engine.js' */

/** @typedef {BufferAttribute | InterleavedBufferAttribute} Attribute */

/**
 * Which corners are drawn: a start and an end for each run of whole triangles, in order of start.
 * @typedef {number[]} Ranges
 */

/**
 * The triangles that are drawn, ready to be copied. Those between two ranges are kept as points,
 * so that every triangle keeps its face index.
 * @typedef {object} Triangles
 * @property {Attribute | undefined} position
 * @property {BufferAttribute | null} index
 * @property {Ranges} ranges
 * @property {number} firstVertex Of the attribute. The copied indices count from here.
 * @property {number} vertexCount
 * @property {number} firstFace
 * @property {number} triangleCount With the fillers.
 * @property {number} fillerCount
 * @property {boolean} hasIndices
 */

/** The most triangles in one geometry. */
const MOST_TRIANGLES = 32_000_000;

/** For each triangle: its indices, its box and its sketch, and its share of the leaves and of two copies of the nodes. */
const BYTES_WHILE_BUILDING = 136;

/** @param {Attribute | null | undefined} attribute */
export function versionOf(attribute) {
  if (!attribute) return 0;
  return 'data' in attribute ? attribute.data.version : attribute.version;
}

/**
 * @param {Ranges} ranges
 * @param {number} start
 * @param {number} end
 */
function addRange(ranges, start, end) {
  const length = Math.floor((end - start) / 3) * 3;
  if (!(length > 0)) return;
  const last = ranges.length - 1;
  if (last > 0 && start <= ranges[last] && (ranges[last] - start) % 3 === 0) {
    ranges[last] = Math.max(ranges[last], start + length);
  } else {
    ranges.push(start, start + length);
  }
}

/**
 * The part of a geometry that lies in some runs of corners.
 * @param {BufferGeometry} geometry
 * @param {{ start: number, count: number }} outer
 * @param {{ start: number, count: number }[]} [groups]
 */
export function rangesWithin(geometry, outer, groups = [outer]) {
  const { position } = geometry.attributes;
  const count = position ? (geometry.index ?? position).count : 0;
  const first = Math.max(0, Math.ceil(outer.start));
  const end = Math.min(count, outer.start + outer.count);
  /** @type {Ranges} */
  const ranges = [];
  for (const group of [...groups].sort((a, b) => a.start - b.start)) {
    const start = Math.max(first, Math.ceil(group.start));
    addRange(ranges, start, Math.min(end, group.start + group.count));
  }
  return ranges;
}

/**
 * What three.js draws of a mesh: its draw range, cut by its groups if it has several materials.
 * @param {Mesh} mesh
 */
export function drawnRanges(mesh) {
  const { geometry, material } = mesh;
  if (!geometry?.isBufferGeometry) {
    throw new TypeError(`${describe(mesh)}: geometry must be a BufferGeometry.`);
  }
  const groups = Array.isArray(material) ? geometry.groups : undefined;
  return rangesWithin(geometry, geometry.drawRange, groups);
}

/**
 * Throws unless an attribute's numbers are there to be read.
 * @param {Attribute} attribute
 * @param {string} name
 * @param {number} leastItemSize
 * @param {Object3D} object
 */
export function checkAttribute(attribute, name, leastItemSize, object) {
  const { count, itemSize } = attribute;
  const array = 'data' in attribute ? attribute.data?.array : attribute.array;
  const stride = 'data' in attribute ? attribute.data?.stride : itemSize;
  const offset = 'data' in attribute ? attribute.offset : 0;
  let fault = '';
  if (!ArrayBuffer.isView(array)) {
    fault = 'has no array to read: it is only on the GPU, or was freed after upload';
  } else if (!(itemSize >= leastItemSize)) {
    fault = `has an itemSize of ${itemSize}`;
  } else if (count >= 1 && array.length < (Math.floor(count) - 1) * stride + offset + itemSize) {
    fault = 'has an array that is detached, or too short for its count';
  }
  if (fault) throw new TypeError(`${describe(object)}: the geometry's ${name} ${fault}.`);
}

/**
 * Narrows the vertices to those that the ranges use: a batch holds many geometries in one buffer.
 * @param {Triangles} triangles
 * @param {BufferAttribute} index
 * @param {Object3D} object
 */
function narrowToIndices(triangles, { array }, object) {
  const { ranges } = triangles;
  let least = Infinity;
  let greatest = 0;
  for (let range = 0; range < ranges.length; range += 2) {
    for (let corner = ranges[range]; corner < ranges[range + 1]; corner++) {
      least = Math.min(least, array[corner]);
      greatest = Math.max(greatest, array[corner]);
    }
  }
  if (!(least >= 0 && greatest < triangles.vertexCount)) {
    throw new RangeError(`${describe(object)}: geometry.index points past the last vertex.`);
  }
  triangles.firstVertex = least;
  triangles.vertexCount = greatest - least + 1;
}

/**
 * Checks a geometry, and measures what `copyVertices` and `copyIndices` will write.
 * @param {BufferGeometry} geometry
 * @param {Ranges} ranges
 * @param {Object3D} object Named in errors.
 * @returns {Triangles}
 */
export function measureTriangles({ attributes: { position }, index }, ranges, object) {
  if (position) checkAttribute(position, 'position attribute', 2, object);
  if (position && index) checkAttribute(index, 'index', 1, object);
  const start = ranges[0] ?? 0;
  let end = start;
  let drawnCount = 0;
  for (let range = 0; range < ranges.length; range += 2) {
    const from = Math.max(Math.floor(ranges[range] / 3), range > 0 ? Math.floor(end / 3) : 0);
    end = Math.max(end, ranges[range + 1]);
    drawnCount += Math.floor(end / 3) - from;
  }
  const firstFace = Math.floor(start / 3);
  const triangleCount = Math.floor(end / 3) - firstFace;
  if (triangleCount > MOST_TRIANGLES) {
    throw new RangeError(
      `${describe(object)}: the geometry has ${triangleCount} triangles; the limit is ${MOST_TRIANGLES}.`,
    );
  }
  const isIndexed = index !== null && triangleCount > 0;
  const triangles = {
    position,
    index,
    ranges,
    firstVertex: isIndexed ? 0 : start,
    vertexCount: isIndexed ? Math.floor(position.count) : end - start,
    firstFace,
    triangleCount,
    fillerCount: triangleCount - drawnCount,
    hasIndices: isIndexed || ranges.length > 2,
  };
  if (isIndexed && 3 * drawnCount < index.count) narrowToIndices(triangles, index, object);
  return triangles;
}

/**
 * Copies x, y and z of the vertices from `first` up to `end`, counted from `firstVertex`.
 * @param {Triangles} triangles
 * @param {Float32Array} target
 * @param {number} [first]
 * @param {number} [end]
 */
export function copyVertices(
  { position, firstVertex, vertexCount },
  target,
  first = 0,
  end = vertexCount,
) {
  if (!position) return;
  const { array, itemSize, normalized } = position;
  if (array instanceof Float32Array && itemSize === 3 && !normalized && !('data' in position)) {
    target.set(array.subarray(3 * (firstVertex + first), 3 * (firstVertex + end)), 3 * first);
    return;
  }
  for (let i = first; i < end; i++) {
    target[3 * i] = position.getX(firstVertex + i);
    target[3 * i + 1] = position.getY(firstVertex + i);
    target[3 * i + 2] = itemSize > 2 ? position.getZ(firstVertex + i) : 0;
  }
}

/**
 * Copies the corners from `first` up to `end`, counted from the first face.
 * @param {Triangles} triangles
 * @param {Uint32Array} target
 * @param {number} [first]
 * @param {number} [end]
 */
export function copyIndices(triangles, target, first = 0, end = 3 * triangles.triangleCount) {
  const { index, ranges, firstVertex, firstFace } = triangles;
  if (triangles.fillerCount > 0) target.fill(0, first, end);
  for (let range = 0; range < ranges.length; range += 2) {
    const shift = 3 * firstFace + (ranges[range] % 3);
    const from = Math.max(ranges[range], first + shift);
    const to = Math.min(ranges[range + 1], end + shift);
    if (index && firstVertex === 0 && from < to) {
      target.set(index.array.subarray(from, to), from - shift);
      continue;
    }
    for (let corner = from; corner < to; corner++) {
      target[corner - shift] = (index ? index.array[corner] : corner) - firstVertex;
    }
  }
}

/**
 * Each growth of the module's memory may set off a full collection, so this grows it once for all
 * that a build will take. If there is no room, the build says so.
 * @param {Engine} engine
 * @param {Triangles} triangles
 */
export function makeRoomForTree({ exports }, { vertexCount, triangleCount }) {
  const kilobytes = (12 * vertexCount + BYTES_WHILE_BUILDING * triangleCount) / 1024;
  exports.release(exports.allocate(kilobytes, 1024));
}

/**
 * Copies triangles into the module's memory for as long as `use` runs.
 * @template Result
 * @param {Engine} engine
 * @param {Triangles} triangles
 * @param {Object3D} object Named in errors.
 * @param {(...geometry: number[]) => Result} use Gets the fields of C's Geometry, in their order.
 */
export function withTriangles(engine, triangles, object, use) {
  const { vertexCount, triangleCount, firstFace, hasIndices } = triangles;
  const cornerCount = hasIndices ? 3 * triangleCount : 0;
  const positions = engine.allocate(3 * vertexCount + cornerCount + 4, 4, describe(object));
  const indices = hasIndices ? positions + 12 * vertexCount : 0;
  try {
    copyVertices(triangles, new Float32Array(engine.buffer, positions, 3 * vertexCount));
    if (hasIndices) copyIndices(triangles, new Uint32Array(engine.buffer, indices, cornerCount));
    return use(positions, indices, vertexCount, triangleCount, firstFace);
  } finally {
    engine.exports.release(positions);
  }
}
