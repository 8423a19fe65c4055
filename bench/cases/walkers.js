// A frame with 200 characters, each running its own circuit on the terrain.
import { timeFrames } from '../harness/timing.js';
import { terrainHeight } from '../scenes/meshes.js';
import { createWalk, diamond } from '../scenes/walk.js';
import { createWorldWith } from '../scenes/worlds.js';

export { peers } from './character.js';

export const agreement = { tolerance: 0.2, share: 0.02 };
export const rows = () => [
  { key: 'time', title: 'Frame, 200 characters', unit: 'ms', showsWorst: true },
];

export async function setup(peer) {
  const homes = Array.from({ length: 200 }, (_, i) => [
    10 * (i % 20) - 95,
    10 * Math.floor(i / 20),
  ]);
  const starts = homes.map(([x, z]) => [x + 4, terrainHeight(x + 4, z) + 1.2, z]);
  const routes = homes.map(([x, z]) => diamond(x, z, 4));
  const walk = createWalk(await createWorldWith(peer, 'terrain'), starts, routes);
  timeFrames(walk.frame, 120);
  return { answers: walk.progress(), sample: () => ({ time: timeFrames(walk.frame, 20) }) };
}
