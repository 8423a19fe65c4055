import * as THREE from 'three';
import { bunting } from './courtyard.js';
import { cypress, orangeTree } from './nature.js';
import {
  block,
  COLORS,
  copies,
  drum,
  facets,
  group,
  named,
  paint,
  range,
  seededRandom,
  solid,
} from './parts.js';
import { houseFront, paving } from './surfaces.js';

const { chalk, sand, clay, gold, teal, blue } = COLORS;

function houses() {
  const random = seededRandom(5);
  const ring = (count, radius) =>
    range(count, (i) => {
      const turn = ((i + 0.5) * 2 * Math.PI) / count;
      return {
        position: [radius * Math.sin(turn), 0, radius * Math.cos(turn)],
        scale: [6, 6 + radius / 12 + 3 * random(), 6],
        color: [chalk, 0xf5c98a, 0xefa58b, chalk, 0xb5d8d2][i % 5],
        turn,
      };
    });
  const walls = [...ring(14, 21), ...ring(21, 34)];
  const roofs = walls.map(({ position: [x, , z], scale, turn }) => ({
    position: [x, scale[1], z],
    turn,
  }));
  const roof = new THREE.ConeGeometry(4.8, 2.2, 4).rotateY(Math.PI / 4).translate(0, 1.1, 0);
  return [
    named('house', copies(new THREE.BoxGeometry().translate(0, 0.5, 0), houseFront(), walls)),
    named('roof', copies(roof, facets(clay), roofs)),
  ];
}

/** A globe whose continents are noise, on a stepped plinth. */
function monument() {
  const geometry = new THREE.IcosahedronGeometry(1.5, 9);
  const { position } = geometry.attributes;
  const colors = range(position.count, (i) => {
    const { x, y, z } = new THREE.Vector3().fromBufferAttribute(position, i - (i % 3));
    const isLand = Math.sin(2.4 * x + 2 * Math.sin(2 * y)) + Math.cos(2.8 * z + 1.5 * y) > 0.45;
    return new THREE.Color(Math.abs(y) > 1.38 ? chalk : isLand ? 0x7dbb5f : blue).toArray();
  });
  geometry.setAttribute('color', new THREE.Float32BufferAttribute(colors.flat(), 3));
  return group('monument', [
    ...range(3, (i) => drum(4 - 0.6 * i, 0.18, i % 2 ? teal : chalk, [0, 0.18 * i, 0])),
    drum(0.7, 1.4, chalk, [0, 0.54, 0], 0.25),
    solid(geometry, paint(0xffffff, { vertexColors: true }), [0, 3.6, 0]).rotateZ(0.41),
    solid(new THREE.TorusGeometry(1.7, 0.06, 8, 48), gold, [0, 3.6, 0]).rotateY(0.5),
  ]);
}

/** A town around a square, with +Y up. */
export function town() {
  const around = (count, radius, make) =>
    range(count, (i) => {
      const angle = ((i + 0.5) * 2 * Math.PI) / count;
      return make([radius * Math.sin(angle), 0, radius * Math.cos(angle)]);
    });
  return group('town', [
    named('square', drum(44, 1, paving(sand, [22, 22]), [0, -1, 0])),
    named('meadow', block([900, 1, 900], 0x8dbb62, [0, -1.1, 0])),
    monument(),
    ...houses(),
    ...around(6, 14, cypress),
    ...around(4, 8, orangeTree),
    bunting([-17.5, 6.5, -4], [14, 6.5, -11]),
  ]);
}
