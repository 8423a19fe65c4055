// Distances between simplices, in doubles. A simplex is an array of one, two or three Vector3s: a
// point, a segment or a triangle.
import { Line3, Triangle, Vector3 } from 'three';

const line = new Line3();
const triangle = new Triangle();
const [nearest, along, across, normal, offset, side] = Array.from(
  { length: 6 },
  () => new Vector3(),
);

function pointToSegment(point, start, end) {
  if (start.equals(end)) return point.distanceTo(start);
  return line.set(start, end).closestPointToPoint(point, true, nearest).distanceTo(point);
}

/** Whether `point`, seen along the triangle's `normal`, is within it. */
function isOver(point, corners) {
  for (let index = 0; index < 3; index++) {
    side.subVectors(corners[(index + 1) % 3], corners[index]);
    if (side.cross(offset.subVectors(point, corners[index])).dot(normal) < 0) return false;
  }
  return true;
}

function findNormal(corners) {
  return triangle.set(corners[0], corners[1], corners[2]).getNormal(normal).lengthSq() > 0;
}

function heightOver(point, corners) {
  return offset.subVectors(point, corners[0]).dot(normal);
}

function edgeCount(simplex) {
  return simplex.length === 3 ? 3 : 1;
}

function pointDistance(point, simplex) {
  if (simplex.length === 3 && findNormal(simplex) && isOver(point, simplex)) {
    return Math.abs(heightOver(point, simplex));
  }
  let least = Infinity;
  for (let edge = 0; edge < edgeCount(simplex); edge++) {
    const end = simplex[(edge + 1) % simplex.length];
    least = Math.min(least, pointToSegment(point, simplex[edge], end));
  }
  return least;
}

/** The fraction of the way from `from` to `to` at which a triangle is crossed, or Infinity. */
export function crossingFraction(from, to, corners) {
  if (!findNormal(corners)) return Infinity;
  const [before, after] = [heightOver(from, corners), heightOver(to, corners)];
  if (before * after > 0 || before === after) return Infinity;
  const fraction = before / (before - after);
  return isOver(nearest.lerpVectors(from, to, fraction), corners) ? fraction : Infinity;
}

/** The distance between two segments, unless it is least at an end of the first. */
function edgeToEdge(startA, endA, startB, endB) {
  along.subVectors(endA, startA);
  across.subVectors(endB, startB);
  side.crossVectors(along, across);
  const fraction = offset.subVectors(startB, startA).cross(across).dot(side) / side.lengthSq();
  if (!(fraction > 0 && fraction < 1)) return Infinity;
  return pointToSegment(along.multiplyScalar(fraction).add(startA), startB, endB);
}

function oneWayDistance(a, b) {
  let least = Infinity;
  for (const point of a) least = Math.min(least, pointDistance(point, b));
  if (a.length === 1 || b.length < 3) return least;
  for (let edge = 0; edge < edgeCount(a); edge++) {
    if (crossingFraction(a[edge], a[(edge + 1) % a.length], b) <= 1) return 0;
  }
  return least;
}

export function simplexDistance(a, b) {
  if (a.length === 1) return pointDistance(a[0], b);
  if (b.length === 1) return pointDistance(b[0], a);
  let least = Math.min(oneWayDistance(a, b), oneWayDistance(b, a));
  for (let i = 0; i < edgeCount(a); i++) {
    for (let j = 0; j < edgeCount(b); j++) {
      least = Math.min(least, edgeToEdge(a[i], a[(i + 1) % a.length], b[j], b[(j + 1) % b.length]));
    }
  }
  return least;
}

/** The shortest move that parts two triangles that touch. */
export function crossingDepth(a, b) {
  const edges = (corners) => corners.map((corner, at) => corners[(at + 1) % 3].clone().sub(corner));
  const all = [...edges(a), ...edges(b)];
  const axes = all.flatMap((edge, at) =>
    all.slice(0, at).map((other) => edge.clone().cross(other)),
  );
  const overlaps = axes
    .filter((axis) => axis.lengthSq() > 0)
    .map((axis) => {
      axis.normalize();
      const heights = (corners) => corners.map((corner) => corner.clone().sub(a[0]).dot(axis));
      const [first, second] = [heights(a), heights(b)];
      return Math.min(
        Math.max(...first) - Math.min(...second),
        Math.max(...second) - Math.min(...first),
      );
    });
  return Math.min(...overlaps);
}
