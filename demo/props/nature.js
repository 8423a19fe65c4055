import * as THREE from 'three';
import {
  block,
  COLORS,
  copies,
  drum,
  facets,
  group,
  paint,
  range,
  seededRandom,
  solid,
} from './parts.js';

export function cypress(position, height = 4.5) {
  const outline = [0.05, 0.5, 0.62, 0.56, 0.42, 0.24, 0];
  const points = outline.map((radius, i) => new THREE.Vector2(radius, 0.9 + (i * height) / 6));
  const crown = solid(new THREE.LatheGeometry(points, 7), facets(COLORS.pine));
  const planter = block([1.2, 0.5, 1.2], COLORS.chalk);
  return group('cypress', [planter, drum(0.1, 1.1, COLORS.wood), crown], position);
}

export function orangeTree(position) {
  const crown = solid(new THREE.IcosahedronGeometry(0.95, 1), facets(COLORS.leaf), [0, 2.5, 0]);
  const oranges = range(12, (i) => {
    const spot = new THREE.Vector3().setFromSphericalCoords(0.92, 0.8 + i * 0.13, i * 2.4);
    return { position: spot.add(crown.position).toArray() };
  });
  const fruit = copies(new THREE.IcosahedronGeometry(0.09, 1), paint(0xf79a2e), oranges);
  const pot = drum(0.35, 0.6, COLORS.clay, [0, 0, 0], 0.48);
  return group('orange tree', [pot, drum(0.07, 2, COLORS.wood), crown, fruit], position);
}

/** Sea, far islands and clouds: only to look at. */
export function seascape(level) {
  const random = seededRandom(7);
  const around = (angle, distance, y) => [
    distance * Math.sin(angle),
    y,
    distance * Math.cos(angle),
  ];
  const water = new THREE.RingGeometry(0, 900, 24, 12).rotateX(-Math.PI / 2);
  const sea = solid(water, paint(0x2ba3c4, { roughness: 0.45 }), [0, level, 0]);
  const islands = range(26, (i) => ({
    position: around(Math.floor(i / 2) * 0.49 + random() * 0.2, 190 + 90 * random(), level - 3),
    scale: [30 + 30 * random(), 10 + 24 * random(), 30 + 25 * random()],
    turn: 6 * random(),
  }));
  const puffs = range(60, (i) => {
    const cloud = Math.floor(i / 4);
    const size = (i % 4) % 3 ? 15 : 9;
    return {
      position: around(cloud * 2.4 + (i % 4) * 0.04, 330, 48 + ((cloud * 37) % 60) + size / 4),
      scale: [size, size * (0.3 + 0.2 * random()), size],
    };
  });
  const white = new THREE.MeshBasicMaterial({ fog: false, toneMapped: false, color: 0xf7fafc });
  const view = group('view', [
    sea,
    copies(new THREE.DodecahedronGeometry(1), facets(0x6f9f78), islands),
    copies(new THREE.IcosahedronGeometry(1, 2), white, puffs),
  ]);
  for (const part of view.children) part.castShadow = false;
  return view;
}
