// Random bodies of every kind of shape, each with the figure that the oracle knows it by.
import { ConeGeometry, Group, IcosahedronGeometry, Matrix4, Quaternion, Vector3 } from 'three';
import { Figure } from './oracle.js';
import { box, group, mesh, terrain, triangleMesh } from './scenes.js';

/** Stretches a part along its own axes, with a mirror half of the time. */
function stretch(part, random) {
  part.scale.copy(random.vector(0.4, 1.5));
  if (random.chance(0.5)) part.scale.x *= -1;
  return part;
}

function turn(part, random) {
  part.quaternion.copy(random.quaternion());
  part.position.copy(random.vector(-0.2, 0.2));
  return part;
}

function shear(part, random) {
  return stretch(group(turn(part, random)), random);
}

function given(shape, random) {
  const object = new Group();
  object.scale.setScalar(random.between(0.5, 2));
  return { object, shape, figure: Figure.ofShape(shape) };
}

function fitted(shape, part, solid) {
  const object = group(part);
  return { object, shape, figure: Figure.of(object, { solid }) };
}

function soup(random) {
  const corners = Array.from({ length: 12 }, () => {
    const center = random.vector(-0.6, 0.6);
    return [0, 1, 2].map(() => random.vector(-0.4, 0.4).add(center).toArray());
  });
  return triangleMesh(corners.flat());
}

const MAKERS = {
  sphere: (random) => given({ type: 'sphere', radius: random.magnitude(0.05, 1) }, random),
  capsule(random) {
    const [radius, height] = [random.magnitude(0.02, 0.5), random.between(0.1, 2)];
    return given({ type: 'capsule', radius, height }, random);
  },
  box(random) {
    const [width, height, depth] = [0, 1, 2].map(() => random.magnitude(0.05, 2));
    return given({ type: 'box', width, height, depth }, random);
  },
  torus(random) {
    const [radius, tube] = [random.between(0.4, 1), random.magnitude(0.03, 0.3)];
    return given({ type: 'torus', radius, tube }, random);
  },
  'fitted box': (random) => fitted('box', stretch(turn(box([1, 0.6, 1.4]), random), random), true),
  convex(random) {
    const geometry = random.pick([new IcosahedronGeometry(0.7), new ConeGeometry(0.6, 1.5, 5)]);
    return fitted('convex', shear(mesh(geometry), random), true);
  },
  mesh: (random) => fitted('mesh', shear(soup(random), random), false),
  terrain(random) {
    const ground = terrain(2, 4, () => random.between(-0.3, 0.3));
    return fitted('terrain', shear(ground, random), false);
  },
};

export const KINDS = Object.keys(MAKERS);
export const PAIRS = KINDS.flatMap((a) => KINDS.map((b) => [a, b]));

/** Adds one to the stage, at `position` and turned at random. */
export function addSpecimen(stage, kind, random, position, options) {
  const { object, shape, figure } = MAKERS[kind](random);
  object.position.copy(position);
  object.quaternion.copy(random.quaternion());
  const body = stage.add(object, { shape, ...options });
  /** The figure at a pose, in the stage's coordinates. */
  const figureAt = (at = object.position, quaternion = object.quaternion) =>
    figure.transformed(new Matrix4().compose(at, quaternion, new Vector3(1, 1, 1)));
  const corners = figure.pieces.flatMap((piece) => piece.points);
  const reach = Math.max(...corners.map((corner) => corner.length()));
  return { object, body, figureAt, reach };
}

/** The pose after a `fraction` of a move by `displacement` and the rotation vector `rotation`. */
export function poseAlong({ position, quaternion, displacement, rotation }, fraction) {
  const axis = rotation.clone().normalize();
  const turned = new Quaternion().setFromAxisAngle(axis, rotation.length() * fraction);
  return [position.clone().addScaledVector(displacement, fraction), turned.multiply(quaternion)];
}

/**
 * The least gap over a motion up to the fraction `end`. Samples are 2 mm of travel apart, except
 * where the gap itself shows that nothing can be met sooner.
 */
export function leastGapAlong(specimen, motion, end, obstacle) {
  const speed = motion.displacement.length() + motion.rotation.length() * specimen.reach;
  let least = Infinity;
  for (let fraction = 0; fraction < end; ) {
    const gap = specimen.figureAt(...poseAlong(motion, fraction)).clearance(obstacle);
    least = Math.min(least, gap);
    fraction += Math.max(gap, 0.002) / speed;
  }
  return least;
}
