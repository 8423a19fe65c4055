// How deep boxes and spheres lie in each other and in the ground, in doubles, for any peer's poses.
// A solid is { shape, size, centre: Vector3, axes: Vector3[] }, and size is half its width.
import { Plane, Quaternion, Vector3 } from 'three';

export function toSolid(shape, size, pose) {
  const turn = new Quaternion().fromArray(pose, 3).normalize();
  const axes = [0, 1, 2].map((i) => new Vector3().setComponent(i, 1).applyQuaternion(turn));
  return { shape, size, centre: new Vector3().fromArray(pose), axes };
}

function reachAlong({ shape, size, axes }, direction) {
  if (shape === 'sphere') return size;
  return size * axes.reduce((sum, axis) => sum + Math.abs(axis.dot(direction)), 0);
}

/** The directions among which the two overlap least. */
function candidateDirections(a, b, offset) {
  if (a.shape === 'sphere')
    return b.shape === 'sphere' ? [offset] : candidateDirections(b, a, offset);
  if (b.shape === 'box') {
    return [...a.axes, ...b.axes, ...a.axes.flatMap((u) => b.axes.map((v) => u.clone().cross(v)))];
  }
  const fromNearestPoint = offset.clone();
  for (const axis of a.axes) {
    fromNearestPoint.addScaledVector(axis, -Math.max(-a.size, Math.min(a.size, offset.dot(axis))));
  }
  return [...a.axes, fromNearestPoint];
}

function depthBetween(a, b) {
  const offset = b.centre.clone().sub(a.centre);
  const depths = candidateDirections(a, b, offset)
    .filter((direction) => direction.lengthSq() > 1e-12)
    .map((direction) => direction.clone().normalize())
    .map((unit) => reachAlong(a, unit) + reachAlong(b, unit) - Math.abs(offset.dot(unit)));
  return Math.min(...depths);
}

/** The planes of a bowl's triangles. It is convex, so what is inside it is above all of them. */
export function planesOf({ positions, indices }) {
  const corner = (i) => new Vector3().fromArray(positions, 3 * indices[i]);
  return Array.from({ length: indices.length / 3 }, (_, i) =>
    new Plane().setFromCoplanarPoints(corner(3 * i), corner(3 * i + 1), corner(3 * i + 2)),
  );
}

export function deepestPenetration(solids, planes) {
  let deepest = 0;
  for (const [i, solid] of solids.entries()) {
    for (const plane of planes) {
      const height = plane.distanceToPoint(solid.centre);
      if (height > 2 * solid.size) continue;
      deepest = Math.max(deepest, reachAlong(solid, plane.normal) - height);
    }
    for (let j = 0; j < i; j++) {
      if (solid.centre.distanceToSquared(solids[j].centre) > 12 * solid.size ** 2) continue;
      deepest = Math.max(deepest, depthBetween(solid, solids[j]));
    }
  }
  return deepest;
}
