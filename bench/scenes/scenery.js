import * as THREE from 'three';
import { merge, toGeometry } from './mesh.js';
import { createRandom } from './random.js';

/** Props of four kinds, strewn one to every 25 square metres whatever their number. */
export function createScenery(count) {
  const meshes = [
    new THREE.BoxGeometry(2, 2, 2),
    new THREE.CylinderGeometry(0.5, 0.8, 3, 16),
    new THREE.SphereGeometry(1.2, 16, 8),
    new THREE.TorusGeometry(1.2, 0.3, 8, 24),
  ].map((geometry) => merge([geometry]));
  const { range, quaternion } = createRandom(81);
  const half = 2.5 * Math.sqrt(count);
  const placements = Array.from({ length: count }, (_, i) => ({
    kind: i % meshes.length,
    position: [range(-half, half), range(0, 10), range(-half, half)],
    quaternion: quaternion(),
  }));
  const bounds = new THREE.Box3().setFromArray([-half, 0, -half, half, 10, half]);
  return { meshes, placements, bounds };
}

export function toGroup(meshes, placements) {
  const geometries = meshes.map(toGeometry);
  const material = new THREE.MeshBasicMaterial();
  const group = new THREE.Group();
  for (const { kind, position, quaternion } of placements) {
    const mesh = new THREE.Mesh(geometries[kind], material);
    mesh.position.fromArray(position);
    mesh.quaternion.fromArray(quaternion);
    group.add(mesh);
  }
  return group;
}
