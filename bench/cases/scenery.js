// A frame among many separate static meshes: one step, and 500 rays of 50 m through the scene.
import { timeFrames, timeMs } from '../harness/timing.js';
import { FRAME } from '../peers/common.js';
import { ENGINES } from '../peers/index.js';
import { createRandom } from '../scenes/random.js';
import { createScenery, toGroup } from '../scenes/scenery.js';

const RAYS_A_FRAME = 500;
const RAYS = 100 * RAYS_A_FRAME;

export const peers = ENGINES;
export const defaults = { count: 10_000 };
export const agreement = { tolerance: 0.01, share: 0.005 };
export function rows({ count, isGrowth }) {
  const name = `${count.toLocaleString('en-US')} separate meshes`;
  const frame = { key: 'time', title: `Frame, ${name}`, unit: 'ms', showsWorst: true };
  const adding = { key: 'adding', title: `Adding ${name}`, unit: 'ms' };
  const memory = { key: 'memory', title: `Memory, ${name}`, unit: 'MB' };
  return isGrowth ? [frame, adding, memory] : [frame];
}

export async function setup(peer, { count }) {
  const { meshes, placements, bounds } = createScenery(count);
  const world = await peer.createWorld();
  // The application has its three.js objects anyway, so making them is not timed.
  const group = peer.library ? toGroup(meshes, placements) : null;
  const adding = timeMs(() => {
    world.addScenery(meshes, placements, group);
    world.step(FRAME);
  });
  const { range, direction } = createRandom(82);
  const createRay = () => [
    ...[...'xyz'].map((axis) => range(bounds.min[axis], bounds.max[axis])),
    ...direction(),
  ];
  const rays = Float64Array.from(Array.from({ length: RAYS }, createRay).flat());
  const cast = (i) => world.castSceneRay(rays, 6 * i, 50);
  let next = 0;
  const frame = () => {
    world.step(FRAME);
    for (let i = 0; i < RAYS_A_FRAME; i++) cast(next++ % RAYS);
  };
  timeFrames(frame, 100);
  const memory = (world.usedBytes?.() ?? 0) / 1e6;
  return {
    answers: Array.from({ length: 2000 }, (_, i) => cast(i)),
    sample: () => ({ time: timeFrames(frame, 20), adding, memory }),
  };
}
