// The colours and simple solids from which the scenes are built.
import * as THREE from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';

export const COLORS = {
  chalk: 0xf7efe2,
  sand: 0xe9d3b0,
  clay: 0xd9784f,
  coral: 0xee6352,
  gold: 0xf7b844,
  teal: 0x23a6a0,
  blue: 0x2f6db5,
  navy: 0x263850,
  leaf: 0x4f8f52,
  pine: 0x35704f,
  wood: 0xb9834f,
  rock: 0xb3a08c,
};

export function paint(color, options) {
  return new THREE.MeshStandardMaterial({ color, roughness: 0.8, ...options });
}

export const facets = (color) => paint(color, { flatShading: true });

/** A mesh that casts and takes shadows. `look` is a colour or a material. */
export function solid(geometry, look, position = [0, 0, 0]) {
  const mesh = new THREE.Mesh(geometry, look.isMaterial ? look : paint(look));
  mesh.position.set(...position);
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

/** Here and below, `[x, y, z]` is the middle of the underside. */
export function block([width, height, depth], look, [x, y, z] = [0, 0, 0]) {
  return solid(new THREE.BoxGeometry(width, height, depth), look, [x, y + height / 2, z]);
}

export function cushion([width, height, depth], look, [x, y, z] = [0, 0, 0]) {
  const radius = Math.min(width, height, depth, 0.5) / 5;
  const geometry = new RoundedBoxGeometry(width, height, depth, 2, radius);
  return solid(geometry, look, [x, y + height / 2, z]);
}

export function drum(radius, height, look, [x, y, z] = [0, 0, 0], topRadius = radius) {
  const geometry = new THREE.CylinderGeometry(topRadius, radius, height, radius > 0.5 ? 40 : 14);
  return solid(geometry, look, [x, y + height / 2, z]);
}

export function ball(radius, color, [x, y, z] = [0, 0, 0]) {
  const material = paint(color, { roughness: 0.35 });
  return solid(new THREE.SphereGeometry(radius, 24, 16), material, [x, y + radius, z]);
}

/** A wedge that starts at `[x, y, z]` and rises towards -Z. */
export function ramp([width, height, length], look, position) {
  const profile = new THREE.Shape().lineTo(length, 0).lineTo(length, height);
  const geometry = new THREE.ExtrudeGeometry(profile, { depth: width, bevelEnabled: false });
  return solid(geometry.translate(0, 0, -width / 2).rotateY(Math.PI / 2), look, position);
}

export function group(name, children, position = [0, 0, 0]) {
  const made = new THREE.Group();
  for (const child of children) made.add(child);
  made.name = name;
  made.position.set(...position);
  return made;
}

export function named(name, object) {
  return Object.assign(object, { name });
}

/** Copies of one geometry, each `{ position, color?, scale?, turn? }`. */
export function copies(geometry, material, list) {
  const mesh = new THREE.InstancedMesh(geometry, material, list.length);
  const place = new THREE.Object3D();
  list.forEach(({ position, color, scale = [1, 1, 1], turn = 0 }, i) => {
    place.position.set(...position);
    place.scale.set(...scale);
    place.rotation.y = turn;
    place.updateMatrix();
    mesh.setMatrixAt(i, place.matrix);
    if (color !== undefined) mesh.setColorAt(i, new THREE.Color(color));
  });
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

export function range(count, make) {
  return Array.from({ length: count }, (_, i) => make(i));
}

/** Numbers from 0 to 1 that are the same on every visit. */
export function seededRandom(seed) {
  THREE.MathUtils.seededRandom(seed);
  return () => THREE.MathUtils.seededRandom();
}
