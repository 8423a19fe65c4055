// The roaming scene's villa. The yard is at height 0, and the terrace lies along its far side.
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { cypress, orangeTree } from './nature.js';
import {
  ball,
  block,
  COLORS,
  copies,
  drum,
  group,
  named,
  paint,
  ramp,
  range,
  solid,
} from './parts.js';
import { crateSides, paving } from './surfaces.js';

const { chalk, sand, clay, coral, gold, teal, blue, navy, wood } = COLORS;
const TERRACE = 3.24;
export const LOOKOUT = 6.5;

/** A wall along X, with round arches `opening` wide at each of `centers`. */
function archedWall([width, height], centers, opening, color, position) {
  const outline = new THREE.Shape().moveTo(-width / 2, 0);
  for (const x of centers) {
    outline.lineTo(x - opening / 2, 0).absarc(x, 1.9, opening / 2, Math.PI, 0, true);
    outline.lineTo(x + opening / 2, 0);
  }
  outline
    .lineTo(width / 2, 0)
    .lineTo(width / 2, height)
    .lineTo(-width / 2, height);
  const geometry = new THREE.ExtrudeGeometry(outline, { depth: 0.4, bevelEnabled: false });
  return solid(geometry.translate(0, 0, -0.2), color, position);
}

function parapet([width, depth], [x, y, z]) {
  const coping = block([width + 0.12, 0.1, depth + 0.12], clay, [0, 0.85, 0]);
  return group('parapet', [block([width, 0.85, depth], chalk), coping], [x, y, z]);
}

function yard() {
  return group('yard', [
    named('paving', block([28, 4, 28], paving(sand, [7, 7]), [0, -4, 0])),
    parapet([28, 0.4], [0, 0, 13.8]),
    parapet([0.4, 20.6], [-13.8, 0, 3.2]),
    parapet([0.4, 20.6], [13.8, 0, 3.2]),
    ...[-12, 12].flatMap((x) => [cypress([x, 0, 12]), cypress([x, 0, 8], 3.8)]),
    cypress([12, 0, 1]),
    cypress([12, 0, -2], 5.2),
    orangeTree([0.2, 0, -5.8]),
    orangeTree([4.8, 0, -5.8]),
    wigwam([-7, 0, 3.5]),
    named('dais', drum(1.5, 0.18, teal, [-3.4, 0, 3.2])),
  ]);
}

function hall() {
  const under = TERRACE - 0.24;
  return group('hall', [
    archedWall([10, under], [0], 1.8, clay, [2.5, 0, -7.2]),
    archedWall([11.5, under], [-0.6, 1.9], 1.8, chalk, [-8.25, 0, -7.2]),
    archedWall([6.5, under], [1.4], 1.8, chalk, [10.75, 0, -7.2]),
    archedWall(
      [28, under],
      range(9, (i) => 3 * i - 12.5),
      1.8,
      chalk,
      [0, 0, -13.8],
    ),
    block([27.6, 0.9, 0.2], chalk, [0, 0, -13.8]),
    ...[-13.8, -2.3, 7.3, 13.8].map((x) => block([0.4, under, 6.2], chalk, [x, 0, -10.5])),
    named('terrace', block([28.3, 0.24, 7.3], paving(0xf3e3c8, [7, 2]), [0, under, -10.5])),
    parapet([28, 0.3], [0, TERRACE, -13.85]),
    ...[-13.85, 13.85].map((x) => parapet([0.3, 6.4], [x, TERRACE, -10.35])),
    parapet([9.8, 0.3], [2.5, TERRACE, -7.1]),
    parapet([5, 0.3], [-8.3, TERRACE, -7.1]),
    ...[0, 5].map((x) => block([1, 1.2, 0.5], blue, [x, 1.2, -7.2])),
    orangeTree([-1.2, TERRACE, -8]),
  ]);
}

/** Four arched walls under a dome. */
function pavilion(size, color, position) {
  const walls = range(4, (i) => {
    const wall = archedWall([size - 0.4, 3.3], [-0.2], 2, chalk, [0, 0, 0]);
    wall.geometry.translate(0.2, 0, size / 2 - 0.2).rotateY((i * Math.PI) / 2);
    return wall;
  });
  const shell = new THREE.SphereGeometry(size * 0.42, 28, 12, 0, 2 * Math.PI, 0, Math.PI / 2);
  const dome = solid(shell, paint(color, { roughness: 0.4 }), [0, 3.5, 0]);
  const cornice = block([size + 0.3, 0.2, size + 0.3], sand, [0, 3.3, 0]);
  const finial = ball(0.2, gold, [0, 3.48 + size * 0.42, 0]);
  return group('pavilion', [...walls, cornice, dome, finial], position);
}

function tower() {
  return group('tower', [
    block([4, LOOKOUT - TERRACE - 0.2, 4], coral, [9, TERRACE, -11]),
    named('lookout', block([4.3, 0.2, 6.15], sand, [9, LOOKOUT - 0.2, -10.075])),
    pavilion(4, teal, [9, LOOKOUT, -11]),
    ...[7.75, 10.25].map((x) => drum(0.08, LOOKOUT + 1.2, navy, [x, 0, -5.7])),
    ...[7.75, 10.25].map((x) => ball(0.16, gold, [x, LOOKOUT + 1.2, -5.7])),
  ]);
}

function climbs() {
  const steps = range(18, (i) => {
    const depth = 0.3 * (18 - i);
    return block([3, 0.18, depth], i % 2 ? chalk : sand, [-4.1, 0.18 * i, -6.85 + depth / 2]);
  });
  return [
    group('stairs', steps),
    named('ramp', ramp([2.4, TERRACE, 11], 0xf2cd8b, [-12.2, 0, 4.15])),
    named('steep ramp', ramp([1.4, TERRACE, 2.2], coral, [-10.2, 0, -4.65])),
  ];
}

/** Slanting poles in one mesh, whose tree therefore has OBBs to show. */
function wigwam(position) {
  const poles = range(9, (i) =>
    new THREE.CylinderGeometry(0.03, 0.045, 3.8, 8)
      .translate(0, -1.3, 0.12)
      .rotateZ(0.5)
      .rotateY((i * 2 * Math.PI) / 9)
      .translate(0, 2.78, 0),
  );
  return named('wigwam', solid(mergeGeometries(poles), wood, position));
}

/** Pennants on a sagging line. */
export function bunting(from, to) {
  const [start, end] = [from, to].map((point) => new THREE.Vector3(...point));
  const middle = start.clone().lerp(end, 0.5).add({ x: 0, y: -1.2, z: 0 });
  const line = new THREE.QuadraticBezierCurve3(start, middle, end);
  const flags = line.getSpacedPoints(Math.round(line.getLength() / 0.55)).map((point, i) => ({
    position: point.toArray(),
    color: [coral, gold, teal, chalk][i % 4],
    turn: Math.atan2(start.z - end.z, end.x - start.x),
  }));
  const pennant = new THREE.CircleGeometry(0.24, 3, -Math.PI / 2).translate(0, -0.12, 0);
  return group('bunting', [
    solid(new THREE.TubeGeometry(line, 16, 0.012, 4), navy),
    copies(pennant, paint(0xffffff, { side: THREE.DoubleSide }), flags.slice(1, -1)),
  ]);
}

export function courtyard() {
  const domed = pavilion(4.6, blue, [-6.5, TERRACE, -11.2]);
  const sides = crateSides(0xdca465);
  const crate = (x, y, z) => named('crate', block([0.7, 0.7, 0.7], sides, [3.4 + x, y, 2 + z]));
  const handle = ball(0.06, gold, [1.55, 1, 0.08]);
  return {
    villa: group('villa', [yard(), hall(), tower(), domed, ...climbs()]),
    flags: bunting([-4.2, TERRACE + 3.3, -9], [7.75, LOOKOUT + 1.1, -5.7]),
    lift: group('lift', [block([2.2, 0.15, 2.2], teal)], [9, 0, -5.7]),
    // The door's origin is its hinge.
    door: group('door', [block([1.8, 2.8, 0.1], blue, [0.9, 0.02, 0]), handle], [1.6, 0, -7.46]),
    porch: group('porch', [], [2.5, 1, -7.4]),
    turntable: group(
      'turntable',
      [drum(2, 0.16, paving(coral, [1, 1])), drum(0.12, 1.1, wood), ball(0.2, gold, [0, 1.05, 0])],
      [8, 0, 6],
    ),
    crates: [0, 1, 2].flatMap((row) =>
      range(3 - row, (i) => crate(0.76 * (i + row / 2), 0.7 * row, 0)),
    ),
    balls: [coral, blue, gold].map((color, i) =>
      named('ball', ball(0.45 - 0.08 * i, color, [1.9 + 1.3 * i, 0, 4.4 + 0.7 * (i % 2)])),
    ),
  };
}
