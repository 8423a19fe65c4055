import * as THREE from 'three';
import { terrain } from '../../test/support/scenes.js';
import { merge } from './mesh.js';
import { flatten, loadModel } from './models.js';
import { createRandom } from './random.js';

export const heightField = (size, cells, heightAt) =>
  merge([terrain(size, cells, heightAt).geometry]);

export const terrainHeight = (x, z) =>
  6 * Math.sin(x * 0.031 + 1) * Math.cos(z * 0.027) +
  1.2 * Math.sin(x * 0.13 + z * 0.07) +
  0.25 * Math.sin(x * 0.53) * Math.sin(z * 0.61);

/** 250 m of rough hills in 500,000 triangles. */
function hills() {
  const random = createRandom(1);
  return heightField(250, 500, (x, z) => terrainHeight(x, z) + random.range(-0.04, 0.04));
}

/** 2,000 pipes and beams of 10 to 40 m, turned any way in a 100 m cube: all long slivers. */
function beams() {
  const random = createRandom(2);
  const up = new THREE.Vector3(0, 1, 0);
  const parts = Array.from({ length: 2000 }, (_, i) => {
    const length = random.range(10, 40);
    const radius = random.range(0.05, 0.2);
    const geometry =
      i % 2
        ? new THREE.CylinderGeometry(radius, radius, length, 16)
        : new THREE.BoxGeometry(2 * radius, length, 2 * radius);
    const axis = new THREE.Vector3(...random.direction());
    geometry.applyQuaternion(new THREE.Quaternion().setFromUnitVectors(up, axis));
    return geometry.translate(random.range(-50, 50), random.range(-50, 50), random.range(-50, 50));
  });
  return merge(parts);
}

/** A floor with twelve steps of 0.18 by 0.3 m up, a landing of 2 m, and twelve down. */
function stairs() {
  const rising = Array.from({ length: 24 }, (_, i) => [
    -4.6 + 0.3 * (i >> 1),
    0.18 * ((i + 1) >> 1),
  ]);
  const outline = [...rising, ...rising.map(([x, y]) => [-x, y]).reverse()];
  const shape = new THREE.Shape(outline.map((point) => new THREE.Vector2(...point)));
  return merge([
    new THREE.PlaneGeometry(16, 16, 8, 8).rotateX(-Math.PI / 2),
    new THREE.ExtrudeGeometry(shape, { depth: 4, bevelEnabled: false }).translate(0, 0, -2),
  ]);
}

const knot = (along, around) => merge([new THREE.TorusKnotGeometry(10, 3, along, around)]);

const PROCEDURAL = {
  cube: () => merge([new THREE.BoxGeometry(10, 10, 10)]), // shows the cost of a call
  knot100k: () => knot(500, 100),
  knot1m: () => knot(2000, 250),
  knot10m: () => knot(6250, 800),
  terrain: hills,
  beams,
  stairs,
};

const loaded = new Map();

/** A procedural mesh, or a model in MODELS_DIR. It is shared: copy it before a peer gets it. */
export async function loadMesh(name) {
  if (!loaded.has(name)) loaded.set(name, PROCEDURAL[name]?.() ?? flatten(await loadModel(name)));
  return loaded.get(name);
}
