// Finds somewhere to stand in a model that says nothing about where that might be.
import { Matrix4, Triangle, Vector3 } from 'three';

const SAMPLES = 1500;
const CANDIDATES = 200;
const SIGHT = 30;
const PACES = 6;
const UP = new Vector3(0, 1, 0);
const DOWN = new Vector3(0, -1, 0);
const PERSON = { type: 'capsule', radius: 0.35, height: 1 };
const LENS = { type: 'sphere', radius: 0.25 };
const BOOM = 4.5;
const HEADINGS = Array.from({ length: 8 }, (_, i) =>
  new Vector3(0, 0, -1).applyAxisAngle(UP, (i * Math.PI) / 4),
);

const above = (point, height) => point.clone().addScaledVector(UP, height);
const faceCount = ({ geometry }) =>
  Math.floor((geometry.index ?? geometry.attributes.position).count / 3);

/** A face in world space, wound so that its normal is on its front. */
function faceOf(mesh, face, instanceId = 0) {
  const matrix = new Matrix4();
  if (mesh.isInstancedMesh) mesh.getMatrixAt(instanceId, matrix);
  matrix.premultiply(mesh.matrixWorld);
  const corners = [0, 1, 2].map((corner) => {
    const vertex = mesh.geometry.index?.getX(3 * face + corner) ?? 3 * face + corner;
    return mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(matrix);
  });
  return new Triangle(...(matrix.determinant() < 0 ? corners.reverse() : corners));
}

function isBack({ object, faceIndex, instanceId, normal }) {
  return faceOf(object, faceIndex, instanceId).getNormal(new Vector3()).dot(normal) < 0;
}

/** The middles of faces, evenly by count: they gather where the model has detail. */
function sampleFaces(object) {
  const meshes = object
    .getObjectsByProperty('isMesh', true)
    .filter((mesh) => mesh.geometry.attributes.position);
  const stride = Math.max(meshes.reduce((sum, mesh) => sum + faceCount(mesh), 0) / SAMPLES, 1);
  const points = [];
  let at = 0;
  for (const mesh of meshes) {
    for (; at < faceCount(mesh); at += stride) {
      points.push(faceOf(mesh, Math.floor(at)).getMidpoint(new Vector3()));
    }
    at -= faceCount(mesh);
  }
  return points;
}

function median(points) {
  const along = (axis) =>
    points.map((point) => point[axis]).sort((a, b) => a - b)[points.length >> 1];
  return new Vector3(along('x'), along('y'), along('z'));
}

class Survey {
  /** `details` are points that gather where there is something to see. */
  constructor(world, exclude, details) {
    Object.assign(this, { world, exclude, details });
  }

  ray(from, direction, far) {
    return this.world.castRay(from, direction, { far, exclude: this.exclude });
  }

  floorUnder(point, far) {
    const hit = this.ray(point, DOWN, far);
    return hit && hit.normal.y > 0.85 ? hit : null;
  }

  hasRoom(feet) {
    return this.world.overlap(PERSON, above(feet, 1), { exclude: this.exclude }).length === 0;
  }

  /** How many metres can be walked straight ahead, up to PACES. */
  paces(feet, heading) {
    let at = feet;
    for (let paces = 0; paces < PACES; paces++) {
      const waist = above(at, 0.6);
      if (this.ray(waist, heading, 1.3)) return paces;
      at = this.floorUnder(waist.add(heading), 1.2)?.point;
      if (!at) return paces;
    }
    return PACES;
  }

  /** How far back the third-person camera can go. */
  roomBehind(eye, heading) {
    const boom = heading.clone().setY(-0.15).setLength(-BOOM);
    return this.world.castShape(LENS, eye, boom, { exclude: this.exclude })?.distance ?? BOOM;
  }

  /** The share of the model's detail that lies ahead. */
  shareAhead(eye, heading) {
    const toward = new Vector3();
    const isAhead = (point) => toward.subVectors(point, eye).normalize().dot(heading) > 0.8;
    return this.details.filter(isAhead).length / this.details.length;
  }

  view(feet, heading) {
    const eye = above(feet, 1.6);
    const wall = this.ray(eye, heading, SIGHT);
    const sight = wall?.distance ?? SIGHT / 4;
    const paces = this.paces(feet, heading);
    const room = 4 * paces + sight + 6 * this.roomBehind(eye, heading);
    return {
      heading,
      paces,
      walls: wall ? 1 : 0,
      scenery: !wall ? 0 : isBack(wall) ? -4 : 3,
      appeal: room + 20 * this.shareAhead(eye, heading),
    };
  }

  /** Open floor scores well, and more so among walls. Seeing backs of faces means being outside. */
  rate(floor) {
    const views = HEADINGS.map((heading) => this.view(floor.point, heading));
    const sum = (key) => views.reduce((total, view) => total + view[key], 0);
    const best = views.reduce((most, view) => (view.appeal > most.appeal ? view : most));
    const score = (sum('paces') + sum('scenery') + best.appeal / 2) / (isBack(floor) ? 4 : 1);
    // A small floor will do in a room, but in the open it is the top of a tower or a statue.
    const isWalkable = sum('paces') >= (sum('walls') >= 4 ? 10 : 24);
    return { feet: floor.point, heading: best.heading, isWalkable, score };
  }
}

/** Returns `{ feet, heading }`, or `null` if `object` has no floor with room to walk. */
export function findSpawn(world, object, exclude) {
  const points = sampleFaces(object);
  const survey = new Survey(world, exclude, points);
  const middle = median(points);
  const floors = points
    .map((point, i) => {
      // A face's middle is often on a wall, so look a few steps to one side of it.
      const beside = above(point, 0.5).addScaledVector(HEADINGS[i % 8], 1.5 * (i % 3));
      return survey.floorUnder(beside, SIGHT);
    })
    .filter((floor) => floor && survey.hasRoom(floor.point))
    .sort((a, b) => a.point.distanceTo(middle) - b.point.distanceTo(middle));
  const stride = Math.ceil(floors.length / CANDIDATES);
  const spots = floors.filter((_, i) => i % stride === 0).map((floor) => survey.rate(floor));
  const walkable = spots.filter(({ isWalkable }) => isWalkable);
  return (
    walkable.reduce((best, spot) => (spot.score > best.score ? spot : best), walkable[0]) ?? null
  );
}
