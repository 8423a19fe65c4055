// Scene builders for the tests, the benchmarks and the demo. They need only three.js.
// Y is up, floors are at y = 0, and courses run along +X.
import {
  BoxGeometry,
  BufferGeometry,
  DoubleSide,
  Float32BufferAttribute,
  Group,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  SphereGeometry,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

export const DEGREE = Math.PI / 180;

const material = new MeshBasicMaterial({ side: DoubleSide });

export function mesh(geometry, position = [0, 0, 0]) {
  const result = new Mesh(geometry, material);
  result.position.set(...position);
  return result;
}

export function group(...children) {
  const result = new Group();
  for (const child of children) result.add(child);
  return result;
}

export function box(size, center) {
  return mesh(new BoxGeometry(...size), center);
}

/** A box from its least to its greatest corner. */
export function block(min, max) {
  return box(
    max.map((high, axis) => high - min[axis]),
    max.map((high, axis) => (high + min[axis]) / 2),
  );
}

export function ball(radius, center) {
  return mesh(new SphereGeometry(radius, 16, 12), center);
}

/** A mesh of loose triangles, from three [x, y, z] corners each. */
export function triangleMesh(corners) {
  const positions = new Float32BufferAttribute(corners.flat(), 3);
  return mesh(new BufferGeometry().setAttribute('position', positions));
}

export function floor(size = 100, segments = 1) {
  return mesh(new PlaneGeometry(size, size, segments, segments).rotateX(-Math.PI / 2));
}

/** A wall of no thickness in the plane of `x`. Its front looks along X times `facing`. */
export function wall(x, { size = 100, segments = 1, facing = -1 } = {}) {
  const geometry = new PlaneGeometry(size, size, segments, segments);
  return mesh(geometry.rotateY((facing * Math.PI) / 2), [x, 0, 0]);
}

/** The surface made by drawing the [x, y] points of `outline` out along Z. */
export function profile(outline, width = 100) {
  const z = width / 2;
  const corners = outline.slice(1).flatMap((to, index) => {
    const from = outline[index];
    const quad = [
      [...from, -z],
      [...from, z],
      [...to, z],
      [...to, -z],
    ];
    return [0, 1, 2, 0, 2, 3].map((corner) => quad[corner]);
  });
  return triangleMesh(corners);
}

/** A floor, stairs whose first riser is at x = `start`, and a landing. */
export function stairs({ count = 8, rise = 0.18, tread = 0.28, start = 1, width = 100 } = {}) {
  const outline = [[-50, 0]];
  for (let step = 0; step < count; step++) {
    const x = start + step * tread;
    outline.push([x, step * rise], [x, (step + 1) * rise]);
  }
  return profile([...outline, [start + count * tread + 50, count * rise]], width);
}

/** A floor, a slope from x = `start` that is `run` long on the map, and a landing. */
export function ramp(angle, { start = 1, run = 10, width = 100 } = {}) {
  const top = run * Math.tan(angle);
  const outline = [
    [start - 200, 0],
    [start, 0],
    [start + run, top],
    [start + run + 200, top],
  ];
  return profile(outline, width);
}

/** Separate floor tiles around the origin. Odd rows are shifted, which makes T-junctions. */
export function tiles({ count = 20, size = 1, thickness = 0.2, shift = 0.37 } = {}) {
  const geometry =
    thickness > 0
      ? new BoxGeometry(size, thickness, size)
      : new PlaneGeometry(size, size).rotateX(-Math.PI / 2);
  const result = new Group();
  for (let row = 0; row < count; row++) {
    for (let column = 0; column < count; column++) {
      const x = (column - count / 2 + (row % 2) * shift) * size;
      result.add(mesh(geometry, [x, -thickness / 2, (row - count / 2) * size]));
    }
  }
  return result;
}

/** A displaced PlaneGeometry, with the height `heightAt(x, z)`. */
export function terrain(size, segments, heightAt) {
  const result = floor(size, segments);
  const { position } = result.geometry.attributes;
  for (let vertex = 0; vertex < position.count; vertex++) {
    position.setY(vertex, heightAt(position.getX(vertex), position.getZ(vertex)));
  }
  return result;
}

/** One mesh with the triangles of all the given ones, where they stand. */
export function merge(...meshes) {
  const parts = meshes.map((part) => {
    part.updateMatrix();
    const { geometry } = part;
    const { position } = (geometry.index ? geometry.toNonIndexed() : geometry.clone()).attributes;
    return new BufferGeometry().setAttribute('position', position).applyMatrix4(part.matrix);
  });
  return mesh(mergeGeometries(parts));
}

/** The meshes of a 4 cm board on four 4 cm legs. `height` is that of its upper face. */
export function tableParts(width, height, depth) {
  const legs = [-1, 1].flatMap((x) =>
    [-1, 1].map((z) =>
      box(
        [0.04, height - 0.04, 0.04],
        [x * (width / 2 - 0.02), height / 2 - 0.02, z * (depth / 2 - 0.02)],
      ),
    ),
  );
  return [box([width, 0.04, depth], [0, height - 0.02, 0]), ...legs];
}

/** The meshes of a chair 0.4 m square that faces +X, with a seat at 0.45 m and a back to 1 m. */
export function chairParts() {
  return [...tableParts(0.4, 0.45, 0.4), block([-0.2, 0.45, -0.2], [-0.16, 1, 0.2])];
}

/** One mesh of long thin beams at all angles, in a cube of side `size`. */
export function beams(random, { count = 500, size = 20, thickness = 0.05 } = {}) {
  const parts = Array.from({ length: count }, () => {
    const beam = box([size, thickness, thickness], random.vector(-size / 4, size / 4).toArray());
    beam.quaternion.copy(random.quaternion());
    return beam;
  });
  return merge(...parts);
}
