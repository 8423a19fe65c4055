// Slow, obvious answers in doubles. Nothing here uses the library.
import { Box3, BoxGeometry, Matrix4, Mesh, Quaternion, Triangle, Vector3 } from 'three';
import { crossingDepth, crossingFraction, simplexDistance } from './simplex.js';

function instanceMatrices(mesh) {
  if (!mesh.isInstancedMesh) return [mesh.matrixWorld];
  return Array.from({ length: mesh.count }, (_, index) => {
    const matrix = new Matrix4();
    mesh.getMatrixAt(index, matrix);
    return matrix.premultiply(mesh.matrixWorld);
  });
}

/** The triangles under `root` that have an area: `{ points, object, faceIndex, instanceId }`. */
export function worldTriangles(root) {
  const triangles = [];
  root.updateWorldMatrix(true, false);
  root.updateMatrixWorld(true);
  root.traverse((object) => {
    if (!object.isMesh) return;
    const { index, attributes, drawRange } = object.geometry;
    const end = Math.min((index ?? attributes.position).count, drawRange.start + drawRange.count);
    instanceMatrices(object).forEach((matrix, instance) => {
      const instanceId = object.isInstancedMesh ? instance : undefined;
      const corner = (at) =>
        object.getVertexPosition(index ? index.getX(at) : at, new Vector3()).applyMatrix4(matrix);
      for (let first = drawRange.start; first + 3 <= end; first += 3) {
        const points = [corner(first), corner(first + 1), corner(first + 2)];
        if (!(new Triangle(...points).getArea() > 0)) continue;
        triangles.push({ points, object, faceIndex: Math.floor(first / 3), instanceId });
      }
    });
  });
  return triangles;
}

function leaf(piece) {
  return { bounds: new Box3().setFromPoints(piece?.points ?? []), piece, halves: [] };
}

function join(first, second) {
  return { bounds: first.bounds.clone().union(second.bounds), halves: [first, second] };
}

/** Halves the leaves again and again, only so that a level need not be searched whole. */
function divide(leaves) {
  if (leaves.length <= 1) return leaves[0] ?? leaf();
  const spread = new Box3();
  for (const { bounds } of leaves) spread.expandByPoint(bounds.min);
  const size = spread.getSize(new Vector3()).toArray();
  const axis = size.indexOf(Math.max(...size));
  const middle = (spread.min.getComponent(axis) + spread.max.getComponent(axis)) / 2;
  const sides = [[], []];
  leaves.forEach((node, at) => {
    const isLow = size[axis] > 1e-6 ? node.bounds.min.getComponent(axis) < middle : at % 2;
    sides[isLow ? 0 : 1].push(node);
  });
  return join(divide(sides[0]), divide(sides[1]));
}

function boundsDistance(a, b) {
  const x = Math.max(0, a.min.x - b.max.x, b.min.x - a.max.x);
  const y = Math.max(0, a.min.y - b.max.y, b.min.y - a.max.y);
  const z = Math.max(0, a.min.z - b.max.z, b.min.z - a.max.z);
  return Math.sqrt(x * x + y * y + z * z);
}

function span({ bounds }) {
  return bounds.min.distanceToSquared(bounds.max);
}

function leastDistance(a, b, limit) {
  if (boundsDistance(a.bounds, b.bounds) >= limit) return limit;
  if (a.piece && b.piece) return Math.min(limit, simplexDistance(a.piece.points, b.piece.points));
  const keepsB = b.piece || (!a.piece && span(a) > span(b));
  const [whole, divided] = keepsB ? [b, a] : [a, b];
  const [first, second] = divided.halves;
  const inOrder =
    boundsDistance(whole.bounds, first.bounds) <= boundsDistance(whole.bounds, second.bounds);
  const least = leastDistance(inOrder ? first : second, whole, limit);
  return leastDistance(inOrder ? second : first, whole, least);
}

function deepestCrossing(a, b) {
  if (!a.bounds.intersectsBox(b.bounds)) return -Infinity;
  if (!a.piece) return Math.max(...a.halves.map((half) => deepestCrossing(b, half)));
  if (!b.piece) return deepestCrossing(b, a);
  const pair = [a.piece.points, b.piece.points];
  return simplexDistance(...pair) === 0 ? crossingDepth(...pair) : -Infinity;
}

/** All that is within `radius` of some simplices. A `solid` one is convex, and filled. */
export class Figure {
  constructor(pieces, { radius = 0, solid = false } = {}) {
    this.pieces = pieces;
    this.radius = radius;
    this.solid = solid;
    this.root = divide(pieces.map(leaf));
    this.bounds = this.root.bounds;
  }

  /** The triangles of an object and its descendants, where they now are. */
  static of(object, options) {
    return new Figure(worldTriangles(object), options);
  }

  /** A point, a segment or a triangle, rounded by `radius`. */
  static around(points, radius = 0) {
    return new Figure([{ points }], { radius });
  }

  /** One of the library's shape objects. A torus is true to 1/50,000 of its radius. */
  static ofShape(shape, position = new Vector3(), quaternion = new Quaternion()) {
    const matrix = new Matrix4().compose(position, quaternion, new Vector3(1, 1, 1));
    return centredFigure(shape).transformed(matrix);
  }

  transformed(matrix) {
    const move = (point) => point.clone().applyMatrix4(matrix);
    const pieces = this.pieces.map((piece) => ({ ...piece, points: piece.points.map(move) }));
    return new Figure(pieces, this);
  }

  /** All that the figure's surface passes through on a straight move. */
  swept(displacement) {
    const moved = (point) => point.clone().add(displacement);
    const pieces = this.pieces.flatMap(({ points }) => {
      const sides = points.slice(0, points.length === 3 ? 3 : 1).flatMap((start, index) => {
        const end = points[(index + 1) % points.length];
        if (start === end) return [[start, moved(start)]];
        return [
          [start, end, moved(end)],
          [start, moved(end), moved(start)],
        ];
      });
      return points.length === 3 ? [points, points.map(moved), ...sides] : sides;
    });
    return new Figure(
      pieces.map((points) => ({ points })),
      { radius: this.radius },
    );
  }

  /** How far a point is inside a solid polyhedron; negative outside it. */
  depthOf(point) {
    if (!this.solid) return -Infinity;
    const corners = this.pieces.flatMap((piece) => piece.points);
    const center = corners.reduce((sum, corner) => sum.add(corner), new Vector3());
    center.divideScalar(corners.length);
    const depths = this.pieces.map(({ points }) => {
      const normal = new Triangle(...points).getNormal(new Vector3());
      const heightOf = (other) => other.clone().sub(points[0]).dot(normal);
      return heightOf(point) * Math.sign(heightOf(center));
    });
    return Math.min(...depths);
  }

  #holdsPartOf(other) {
    if (!this.solid) return false;
    const holds = (point) => this.bounds.containsPoint(point) && this.depthOf(point) > 0;
    return other.pieces.some((piece) => holds(piece.points[0]));
  }

  /** The gap to another figure, or `limit` if that is less. Only radii can make it negative. */
  gap(other, limit = Infinity) {
    const radii = this.radius + other.radius;
    if (this.#holdsPartOf(other) || other.#holdsPartOf(this)) return 0 - radii;
    return leastDistance(this.root, other.root, limit + radii) - radii;
  }

  /** The gap, or minus the depth where triangles cross; -Infinity if one has swallowed the other. */
  clearance(other, limit = Infinity) {
    const gap = this.gap(other, limit);
    if (gap !== 0 || this.radius + other.radius > 0) return gap;
    const depth = deepestCrossing(this.root, other.root);
    return depth > -Infinity ? -depth : depth;
  }

  /** The first triangle on a segment, with its `distance` from `from`, or null. */
  firstCrossing(from, to) {
    const reach = new Box3().setFromPoints([from, to]);
    let [least, first] = [Infinity, null];
    const visit = ({ bounds, piece, halves }) => {
      if (!bounds.intersectsBox(reach)) return;
      const fraction = piece ? crossingFraction(from, to, piece.points) : Infinity;
      if (fraction < least) [least, first] = [fraction, piece];
      halves.forEach(visit);
    };
    visit(this.root);
    return first && { ...first, distance: least * from.distanceTo(to) };
  }
}

function centredFigure({ type, radius, height, width, depth, tube }) {
  if (type === 'sphere') return Figure.around([new Vector3()], radius);
  if (type === 'capsule') {
    return Figure.around([new Vector3(0, -height / 2, 0), new Vector3(0, height / 2, 0)], radius);
  }
  if (type === 'box') {
    const cube = new Mesh(new BoxGeometry());
    cube.scale.set(width, height, depth);
    return Figure.of(cube, { solid: true });
  }
  const count = 512;
  const onRing = (index) =>
    new Vector3(radius, 0, 0).applyAxisAngle(new Vector3(0, 0, 1), (2 * Math.PI * index) / count);
  const ring = Array.from({ length: count }, (_, index) => [onRing(index), onRing(index + 1)]);
  return new Figure(
    ring.map((points) => ({ points })),
    { radius: tube },
  );
}
