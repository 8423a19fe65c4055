// Incoherent closest-hit rays, one call each, giving the distance and the normal.
import { createSampler } from '../harness/timing.js';
import { ENGINES } from '../peers/index.js';
import { boundsOf } from '../scenes/mesh.js';
import { loadMesh } from '../scenes/meshes.js';
import { raysThrough } from '../scenes/rays.js';
import { sharedWorldWith } from '../scenes/worlds.js';

const COUNT = 100_000;

export const peers = [...ENGINES, 'bvh'];
export const defaults = { mesh: 'knot100k' };
export const agreement = { tolerance: 0.01, share: 0.005 };
export const rows = ({ mesh }) => [
  { key: 'time', title: `Ray, ${mesh}`, unit: 'µs', lead: mesh === 'beams' ? 4 : 2 },
];

export async function setup(peer, { mesh }) {
  const world = await sharedWorldWith(peer, mesh);
  const { rays, far } = raysThrough(boundsOf(await loadMesh(mesh)), COUNT);
  const normal = new Float64Array(3);
  const cast = (i) => world.castRay(rays, 6 * i, far, normal);
  const answers = Array.from({ length: 1000 }, (_, i) => cast(i));
  const sample = createSampler(cast, COUNT);
  return { answers, sample: () => ({ time: sample() }) };
}
