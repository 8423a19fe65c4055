import { FRAME } from '../peers/common.js';

const SPEED = 4;

/**
 * Walks a character round each route of [x, z] corners, from its centre in `starts`. `frame()`
 * moves them all once; `progress()` is the share of the wanted distance that each has covered.
 */
export function createWalk(world, starts, routes) {
  const { positions, move } = world.createWalkers(starts);
  const velocities = new Float64Array(2 * starts.length);
  const legs = new Uint32Array(starts.length);
  const covered = new Float64Array(starts.length);
  const remaining = new Float64Array(starts.length);
  let frames = 0;
  const steer = (i) => {
    const corner = routes[i][legs[i]];
    const x = corner[0] - positions[i][0];
    const z = corner[1] - positions[i][2];
    const distance = Math.sqrt(x * x + z * z);
    if (remaining[i] > 0) covered[i] += remaining[i] - distance;
    remaining[i] = distance < 0.2 ? 0 : distance;
    if (distance < 0.2) legs[i] = (legs[i] + 1) % routes[i].length;
    velocities[2 * i] = (SPEED * x) / distance;
    velocities[2 * i + 1] = (SPEED * z) / distance;
  };
  return {
    frame() {
      for (let i = 0; i < starts.length; i++) steer(i);
      move(velocities, FRAME);
      frames++;
    },
    progress: () => Array.from(covered, (distance) => distance / (frames * SPEED * FRAME)),
  };
}

export const diamond = (x, z, size) => [
  [x, z + size],
  [x - size, z],
  [x, z - size],
  [x + size, z],
];
