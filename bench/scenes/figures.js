import * as THREE from 'three';
import { timeMs } from '../harness/timing.js';

const BONES = 32;
const HEIGHT = 2;

/** An upright tube whose vertices each follow four bones. It has 2 * around * along triangles. */
export function tubeGeometry(around, along) {
  const geometry = new THREE.CylinderGeometry(0.15, 0.15, HEIGHT, around, along, true);
  const { position } = geometry.translate(0, HEIGHT / 2, 0).attributes;
  const joints = [];
  const weights = [];
  for (let i = 0; i < position.count; i++) {
    const place = (Math.max(0, position.getY(i)) / HEIGHT) * (BONES - 3.001);
    const first = Math.floor(place);
    const past = place - first;
    joints.push(first, first + 1, first + 2, first + 3);
    weights.push((1 - past) / 4, (2 - past) / 4, (1 + past) / 4, past / 4);
  }
  return geometry
    .setAttribute('skinIndex', new THREE.Uint16BufferAttribute(joints, 4))
    .setAttribute('skinWeight', new THREE.Float32BufferAttribute(weights, 4));
}

export function createFigure(geometry, x = 0, z = 0) {
  const material = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
  const figure = new THREE.SkinnedMesh(geometry, material);
  const bones = Array.from({ length: BONES }, () => new THREE.Bone());
  bones.forEach((bone, i) => {
    (bones[i - 1] ?? figure).add(bone);
    bone.position.y = i ? HEIGHT / BONES : 0;
  });
  figure.bind(new THREE.Skeleton(bones));
  figure.boundingSphere = new THREE.Sphere(new THREE.Vector3(0, HEIGHT / 2, 0), 0.75 * HEIGHT);
  figure.position.set(x, 0, z);
  figure.updateMatrixWorld(true);
  return figure;
}

function bend({ skeleton }, frame) {
  skeleton.bones.forEach((bone, i) => {
    bone.rotation.z = 0.08 * Math.sin(0.1 * frame + 0.3 * i);
  });
}

/**
 * Returns a function that poses the figures for the next frame, and then times the update and a
 * ray outward from each of `probes`, which are bones. The rays force any work that was put off.
 */
export async function createPosedFrame(peer, figures, probes) {
  const posed = await peer.createFigures(figures);
  const ray = Float64Array.of(0, 0, 0, 0.01, 0.02, 1);
  new THREE.Vector3().fromArray(ray, 3).normalize().toArray(ray, 3);
  const distances = [];
  const work = () => {
    posed.update();
    probes.forEach(({ matrixWorld: { elements } }, i) => {
      for (let axis = 0; axis < 3; axis++) ray[axis] = elements[12 + axis];
      distances[i] = posed.castRay(ray, 0, 1);
    });
  };
  let frame = 0;
  const next = () => {
    frame++;
    for (const [i, figure] of figures.entries()) bend(figure, frame + 7 * i);
    return timeMs(work);
  };
  return { next, distances };
}
