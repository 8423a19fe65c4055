// The time from vertex and index arrays to a mesh that answers rays, with the code already warm.
import { timeMs, WARM_UP_MS } from '../harness/timing.js';
import { ENGINES } from '../peers/index.js';
import { copyMesh } from '../scenes/mesh.js';
import { loadMesh } from '../scenes/meshes.js';

export const peers = [...ENGINES, 'bvh-center'];
export const defaults = { mesh: 'knot100k' };
export const rounds = 9;
export const rows = ({ mesh }) => [
  { key: 'time', title: `Build, ${mesh}`, unit: 'ms', lead: mesh === 'beams' ? undefined : 1.5 },
];

export async function setup(peer, options) {
  const mesh = await loadMesh(options.mesh);
  const sample = async () => {
    const world = await peer.createWorld();
    const copy = copyMesh(mesh);
    const time = timeMs(() => world.setGround(copy));
    world.dispose();
    return { time };
  };
  const end = performance.now() + WARM_UP_MS;
  do await sample();
  while (performance.now() < end);
  return { sample };
}
