// An upright capsule of a person's size, swept 3 m at a surface from nearby.
import { createSampler } from '../harness/timing.js';
import { CHARACTER } from '../peers/common.js';
import { ENGINES } from '../peers/index.js';
import { loadMesh } from '../scenes/meshes.js';
import { raysAtSurface } from '../scenes/rays.js';
import { sharedWorldWith } from '../scenes/worlds.js';

const COUNT = 20_000;
const LENGTH = 3;

export const peers = ENGINES;
export const defaults = { mesh: 'knot100k' };
export const agreement = { tolerance: 0.01, share: 0.01 };
export const rows = ({ mesh }) => [
  { key: 'time', title: `Capsule sweep, ${mesh}`, unit: 'µs', lead: mesh === 'beams' ? 3 : 2 },
];

export async function setup(peer, { mesh }) {
  const world = await sharedWorldWith(peer, mesh);
  const rays = raysAtSurface(await loadMesh(mesh), COUNT);
  const sweeper = world.createSweeper(CHARACTER.radius, CHARACTER.halfHeight);
  const sweep = (i) => sweeper(rays, 6 * i, LENGTH);
  const answers = Array.from({ length: 1000 }, (_, i) => sweep(i));
  const sample = createSampler(sweep, COUNT);
  return { answers, sample: () => ({ time: sample() }) };
}
