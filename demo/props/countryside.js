import * as THREE from 'three';
import { ImprovedNoise } from 'three/addons/math/ImprovedNoise.js';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { terrain } from '../../test/support/scenes.js';
import {
  block,
  COLORS,
  copies,
  facets,
  group,
  named,
  paint,
  ramp,
  range,
  seededRandom,
  solid,
} from './parts.js';
import { crateSides } from './surfaces.js';

const { smoothstep } = THREE.MathUtils;
const SIZE = 320;
const TRACK_RADIUS = 70;
const noise = new ImprovedNoise();

// The track is a ring, and the start lies on it, at the origin.
const fromCenter = (x, z) => Math.hypot(x - TRACK_RADIUS, z);
const fromTrack = (x, z) => Math.abs(fromCenter(x, z) - TRACK_RADIUS);

function heightAt(x, z) {
  const hills = 9 * noise.noise(x / 48, z / 48, 0.5) * smoothstep(Math.hypot(x, z + 15), 30, 70);
  const bumps = 2.6 * noise.noise(x / 13, z / 13, 3.5) * smoothstep(fromTrack(x, z), 5, 18);
  const rim = smoothstep(fromCenter(x, z), 105, 150) * (34 + 26 * noise.noise(x / 26, z / 26, 7.5));
  return hills + bumps + rim + 16 * (1 - smoothstep(fromCenter(x, z), 0, 50));
}

function colorAt(x, y, z) {
  return new THREE.Color(0x6fae55)
    .lerp(new THREE.Color(0xb2c760), 0.5 + noise.noise(x / 17, z / 17, 9.5))
    .lerp(new THREE.Color(COLORS.rock), smoothstep(y, 14, 24))
    .lerp(new THREE.Color(COLORS.chalk), smoothstep(y, 34, 40))
    .lerp(new THREE.Color(0xdfbf8c), 1 - smoothstep(fromTrack(x, z), 3.5, 6));
}

function land() {
  const { geometry } = terrain(SIZE, 128, (x, z) => heightAt(x + TRACK_RADIUS, z));
  const { position } = geometry.translate(TRACK_RADIUS, 0, 0).attributes;
  const colors = range(position.count, (i) =>
    colorAt(...new THREE.Vector3().fromBufferAttribute(position, i)).toArray(),
  );
  geometry.setAttribute('color', new THREE.Float32BufferAttribute(colors.flat(), 3));
  geometry.computeVertexNormals();
  const mesh = solid(geometry, paint(0xffffff, { vertexColors: true, flatShading: true }));
  return Object.assign(mesh, { name: 'terrain', castShadow: false });
}

function scatter(count, seed) {
  const random = seededRandom(seed);
  const spots = range(count, () => {
    const [x, z] = [TRACK_RADIUS + 240 * (random() - 0.5), 240 * (random() - 0.5)];
    const size = 0.7 + 0.8 * random();
    return {
      position: [x, heightAt(x, z) - 0.2, z],
      scale: [size, size, size],
      turn: 6 * random(),
    };
  });
  const isPastJump = (x, z) => Math.abs(x) < 9 && z < 0;
  return spots.filter(
    ({ position: [x, y, z] }) => fromTrack(x, z) > 8 && y < 15 && !isPastJump(x, z),
  );
}

function woods() {
  const tier = (i) => new THREE.ConeGeometry(1.9 - 0.45 * i, 2.6, 7).translate(0, 2.6 + 1.3 * i, 0);
  const trunk = new THREE.CylinderGeometry(0.2, 0.28, 1.6, 6).translate(0, 0.8, 0);
  const trees = scatter(420, 1);
  const greens = trees.map((tree, i) => ({ ...tree, color: i % 3 ? COLORS.pine : COLORS.leaf }));
  return group('woods', [
    named('tree', copies(mergeGeometries(range(3, tier)), facets(0xffffff), greens)),
    named('trunk', copies(trunk, paint(COLORS.wood), trees)),
    named('rock', copies(new THREE.DodecahedronGeometry(1.1), facets(COLORS.rock), scatter(90, 2))),
  ]);
}

function gate() {
  const posts = [-5.5, 5.5].map((x) => block([0.4, 5.5, 0.4], COLORS.chalk, [x, -0.5, 0]));
  const squares = range(38, (i) => ({
    position: [0.6 * (i % 19) - 5.4, 5.3 + 0.6 * Math.floor(i / 19), 0],
    color: i % 2 ? COLORS.navy : COLORS.chalk,
  }));
  const banner = copies(new THREE.BoxGeometry(0.6, 0.6, 0.4), paint(0xffffff), squares);
  return group('gate', [...posts, banner], [0.8, 0, -12]);
}

export function countryside() {
  const jump = named('ramp', ramp([4, 1.6, 8], COLORS.gold, [0.5, -0.05, -22]));
  const sides = crateSides(0xdca465);
  const crate = (x, y) => named('crate', block([1, 1, 1], sides, [5 + 1.1 * x, y + 0.02, -24]));
  return {
    ground: land(),
    obstacles: group('obstacles', [woods(), gate(), jump]),
    crates: [0, 1, 2].flatMap((row) => range(3 - row, (i) => crate(i + row / 2, row))),
  };
}
