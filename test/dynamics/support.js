// Dynamic bodies on a stage.
import { InstancedMesh, Matrix4, MeshBasicMaterial, Object3D } from 'three';
import { Random } from '../support/random.js';
import { createStage } from '../support/stage.js';

export const G = 9.81;

export const cube = (size) => ({ type: 'box', width: size, height: size, depth: size });
export const slab = (width, height, depth) => ({ type: 'box', width, height, depth });
export const sphere = (radius) => ({ type: 'sphere', radius });

/** A stage without gravity. */
export async function space(place) {
  const stage = await createStage(place);
  stage.world.gravity.set(0, 0, 0);
  return stage;
}

/** Adds a dynamic body of a shape object. `velocity` and `spin` are in the stage's axes. */
export function drop(stage, shape, position, { velocity, spin, quaternion, ...options } = {}) {
  const object = new Object3D();
  object.position.set(...position);
  if (quaternion) object.quaternion.copy(quaternion);
  const body = stage.add(object, { type: 'dynamic', shape, ...options });
  if (velocity) body.velocity.copy(stage.vector(...velocity));
  if (spin) body.angularVelocity.copy(stage.vector(...spin));
  return body;
}

/** Ways to cut time into frames. Each gives a function for the next delta. */
export const CLOCKS = [
  { name: '60 Hz', isEven: true, start: () => () => 1 / 60 },
  { name: '144 Hz', isEven: true, start: () => () => 1 / 144 },
  {
    name: 'uneven frames',
    start() {
      const random = new Random(5);
      return () => (random.chance(0.05) ? 0.1 : random.between(0.002, 0.04));
    },
  },
];

/** Steps for exactly `seconds`, calling `after` with the time. */
export function play({ world }, clock, seconds, after) {
  const next = clock.start();
  for (let time = 0; time < seconds - 1e-9; ) {
    const delta = Math.min(next(), seconds - time);
    world.step(delta);
    time += delta;
    after?.(time);
  }
}

export function instancesAt(geometry, positions) {
  const mesh = new InstancedMesh(geometry, new MeshBasicMaterial(), positions.length);
  for (const [index, position] of positions.entries()) {
    mesh.setMatrixAt(index, new Matrix4().makeTranslation(...position));
  }
  return mesh;
}

/** Narrows the underside of a box a little, so that its hull is no box. */
export function taper(mesh) {
  const { position } = mesh.geometry.attributes;
  for (let i = 0; i < position.count; i++) {
    if (position.getY(i) < 0) position.setX(i, 0.99 * position.getX(i));
  }
  return mesh;
}
