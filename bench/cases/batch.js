// The same rays in batches, giving distances only. No peer has a batch call, so theirs is a loop.
import { createSampler } from '../harness/timing.js';
import { boundsOf } from '../scenes/mesh.js';
import { loadMesh } from '../scenes/meshes.js';
import { raysThrough } from '../scenes/rays.js';
import { sharedWorldWith } from '../scenes/worlds.js';

export { agreement, defaults, peers } from './rays.js';

const SIZE = 1000;
const BATCHES = 100;

export const rows = ({ mesh }) => [
  { key: 'time', title: `Ray in a batch, ${mesh}`, unit: 'µs', lead: 3 },
];

export async function setup(peer, { mesh }) {
  const world = await sharedWorldWith(peer, mesh);
  const { rays, far } = raysThrough(boundsOf(await loadMesh(mesh)), SIZE * BATCHES);
  const distances = new Float64Array(SIZE);
  const cast = (index) => {
    const batch = rays.subarray(6 * SIZE * index, 6 * SIZE * (index + 1));
    if (world.castRays) world.castRays(batch, far, distances);
    else for (let i = 0; i < SIZE; i++) distances[i] = world.castRay(batch, 6 * i, far);
  };
  cast(0);
  const answers = Array.from(distances, (value) =>
    value === Number.POSITIVE_INFINITY ? -1 : value,
  );
  const sample = createSampler(cast, BATCHES);
  return { answers, sample: () => ({ time: sample() / SIZE }) };
}
