import { Box3, BufferAttribute, BufferGeometry, Mesh, Vector3 } from 'three';
import { checkNumber, LIMIT, wrong } from '../checks.js';

/** @import { Material } from 'three' */

/** @param {ArrayLike<number>} positions */
function centerOf(positions) {
  const box = new Box3();
  const point = new Vector3();
  for (let i = 0; i < positions.length; i++) {
    if (typeof positions[i] !== 'number' || !(Math.abs(positions[i]) <= LIMIT)) {
      checkNumber(positions[i], `anchorMesh: positions[${i}]`);
    }
    if (i % 3 === 2) box.expandByPoint(point.fromArray(positions, i - 2));
  }
  return box.getCenter(point);
}

/**
 * @param {ArrayLike<number>} indices
 * @param {number} vertexCount
 */
function readIndices(indices, vertexCount) {
  if (!Array.isArray(indices) && !ArrayBuffer.isView(indices)) {
    throw wrong('anchorMesh: indices', 'an array or a typed array', indices);
  }
  // WebGL takes the greatest value of a type as a break between primitives.
  const copy = new (vertexCount > 0xffff ? Uint32Array : Uint16Array)(indices.length);
  for (let i = 0; i < indices.length; i++) {
    if (!(Number.isInteger(indices[i]) && indices[i] >= 0 && indices[i] < vertexCount)) {
      const wanted = `the index of one of the ${vertexCount} vertices`;
      throw wrong(`anchorMesh: indices[${i}]`, wanted, indices[i], typeof indices[i] === 'number');
    }
    copy[i] = indices[i];
  }
  return new BufferAttribute(copy, 1);
}

/**
 * Makes a mesh of vertices that floats would spoil. Its `position`, a double, is the centre of their
 * bounds, and its geometry holds only their offsets from there, with normals.
 * @param {Float64Array | number[]} positions Absolute x, y and z.
 * @param {ArrayLike<number> | null} [indices]
 * @param {Material | Material[]} [material]
 * @returns {Mesh}
 */
export function anchorMesh(positions, indices, material) {
  if (!Array.isArray(positions) && positions?.[Symbol.toStringTag] !== 'Float64Array') {
    throw wrong('anchorMesh: positions', 'a Float64Array', positions);
  }
  const cornerCount = indices?.length ?? positions.length / 3;
  if (positions.length % 3 !== 0 || cornerCount % 3 !== 0) {
    throw new RangeError(
      'anchorMesh: positions and indices must make whole vertices and triangles, but there are ' +
        `${positions.length} coordinates and ${cornerCount} corners.`,
    );
  }
  if (material !== undefined && ![material].flat().every((each) => each?.isMaterial)) {
    throw wrong('anchorMesh: material', 'a Material', material);
  }
  const center = centerOf(positions);
  const offsets = new Float32Array(positions.length);
  for (let i = 0; i < offsets.length; i++) offsets[i] = positions[i] - center.getComponent(i % 3);
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(offsets, 3));
  if (indices !== undefined && indices !== null) {
    geometry.setIndex(readIndices(indices, positions.length / 3));
  }
  geometry.computeVertexNormals();
  const mesh = new Mesh(geometry, material);
  mesh.position.copy(center);
  mesh.updateMatrixWorld();
  return mesh;
}
