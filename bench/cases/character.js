// One 60 Hz frame of a character running at 4 m/s under gravity. The mesh is terrain or stairs.
import { createSampler } from '../harness/timing.js';
import { PRODUCT } from '../peers/index.js';
import { terrainHeight } from '../scenes/meshes.js';
import { createWalk, diamond } from '../scenes/walk.js';
import { createWorldWith } from '../scenes/worlds.js';

const COURSES = {
  terrain: { start: [60, terrainHeight(60, 0) + 1.2, 0], route: diamond(0, 0, 60) },
  stairs: { start: [-5.5, 1, 0.3], route: [5.5, -5.5].map((x) => [x, 0.3]) },
};

export const peers = [PRODUCT, 'jolt', 'physx', 'rapier'];
export const defaults = { mesh: 'terrain' };
// Controllers differ in how much speed a slope or a step costs, but a stuck one must show.
export const agreement = { tolerance: 0.2, share: 0 };
export const rows = ({ mesh }) => [
  { key: 'time', title: `Character move, ${mesh}`, unit: 'µs', lead: 1.5 },
];

export async function setup(peer, { mesh }) {
  if (!COURSES[mesh]) throw new Error(`There is no course on ${mesh}: use terrain or stairs.`);
  const { start, route } = COURSES[mesh];
  const walk = createWalk(await createWorldWith(peer, mesh), [start], [route]);
  for (let i = 0; i < 3000; i++) walk.frame();
  const answers = walk.progress();
  const sample = createSampler(walk.frame, 1);
  return { answers, sample: () => ({ time: sample() }) };
}
