import * as THREE from 'three';
import { ball, block, COLORS, cushion, drum, group, named, paint, range, solid } from './parts.js';
import { paving } from './surfaces.js';

const { chalk, sand, clay, coral, gold, teal, blue, navy, wood, leaf } = COLORS;
const corners = (x, z) =>
  [-x, x].flatMap((across) => [
    [across, 0, z],
    [across, 0, -z],
  ]);

function table(position) {
  const legs = corners(0.8, 0.42).map((foot) => drum(0.03, 0.72, wood, foot, 0.045));
  return group('table', [cushion([1.8, 0.05, 1], chalk, [0, 0.72, 0]), ...legs], position);
}

function chair(color, position, turn) {
  const legs = corners(0.19, 0.19).map((foot) => drum(0.022, foot[2] > 0 ? 0.9 : 0.43, wood, foot));
  const seat = cushion([0.46, 0.06, 0.46], color, [0, 0.42, 0]);
  const back = cushion([0.46, 0.24, 0.06], color, [0, 0.7, 0.19]);
  return group('chair', [seat, back, ...legs], position).rotateY(turn);
}

function sofa(position) {
  const parts = [
    ...corners(0.9, 0.33).map((foot) => drum(0.035, 0.14, wood, foot)),
    cushion([2, 0.2, 0.86], teal, [0, 0.12, 0]),
    cushion([2, 0.6, 0.2], teal, [0, 0.28, -0.33]),
    ...[-0.95, 0.95].map((x) => cushion([0.2, 0.5, 0.88], teal, [x, 0.14, 0])),
    ...[-0.42, 0.42].map((x) => cushion([0.82, 0.16, 0.66], 0x4cc2ba, [x, 0.31, 0.1])),
    cushion([0.38, 0.36, 0.14], gold, [-0.58, 0.46, -0.14]).rotateX(-0.25),
  ];
  return group('sofa', parts, position);
}

function bookcase(position) {
  const books = range(21, (i) => {
    const spot = [
      0.085 * (i % 7) - 0.42 + 0.3 * (Math.floor(i / 7) % 2),
      0.48 + 0.44 * Math.floor(i / 7),
      0,
    ];
    return block(
      [0.075, 0.24 + 0.03 * ((i * 5) % 4), 0.22],
      [coral, navy, gold, teal, chalk][i % 5],
      spot,
    );
  });
  const shelves = range(5, (i) => block([1, 0.04, 0.34], wood, [0, 0.44 * i, 0]));
  const sides = [-0.52, 0.52].map((x) => block([0.04, 1.8, 0.34], wood, [x, 0, 0]));
  return group('bookcase', [...shelves, ...sides, ...books], position);
}

function lamp(position) {
  const shade = drum(0.26, 0.3, paint(gold, { emissive: 0x805010 }), [0, 1.4, 0], 0.16);
  return group('lamp', [drum(0.18, 0.04, navy), drum(0.018, 1.5, navy), shade], position);
}

function plant(position) {
  const leaves = range(7, (i) => {
    const blade = new THREE.SphereGeometry(1, 8, 6).scale(0.09, 0.45, 0.03).translate(0, 0.45, 0);
    return solid(blade.rotateX(0.2 + 0.04 * i).rotateY(2.4 * i), leaf, [0, 0.3, 0]);
  });
  return group('plant', [drum(0.16, 0.38, clay, [0, 0, 0], 0.22), ...leaves], position);
}

/** A room that is cut away towards the viewer, and what stands in it. */
export function room() {
  const boards = paving(0xe3bd8c, [2, 2], { columns: 2, rows: 12 });
  const walls = group('wall', [
    named('floor', block([7.4, 0.1, 6.4], boards, [0, -0.1, 0])),
    block([7.4, 2.6, 0.2], chalk, [0, 0, -3.1]),
    block([0.2, 2.6, 6], 0xe8a283, [3.6, 0, 0]),
    block([0.2, 0.25, 6], chalk, [-3.6, 0, 0]),
    block([7.4, 0.25, 0.2], chalk, [0, 0, 3.1]),
    named('pillar', drum(0.16, 2.6, chalk, [1.3, 0, -0.9])),
    block([1.5, 0.9, 0.04], navy, [-1.4, 1.3, -2.98]),
    block([1.4, 0.8, 0.05], sand, [-1.4, 1.35, -2.98]),
    block([1.4, 0.3, 0.06], blue, [-1.4, 1.35, -2.98]),
    ball(0.13, coral, [-1.1, 1.76, -3.02]),
  ]);
  const pieces = [
    table([-0.4, 0, 0.7]),
    chair(coral, [-0.4, 0, 2.1], 0),
    chair(blue, [-2, 0, 0.8], -1.3),
    chair(gold, [1.4, 0, 1.2], 1.1),
    sofa([-1.4, 0, -2.4]),
    bookcase([2.2, 0, -2.75]),
    lamp([0.2, 0, -2.5]),
    plant([2.85, 0, 2.2]),
  ];
  return { walls, pieces, backdrop: drum(600, 1, 0x8fc1cf, [0, -1.1, 0]) };
}
