// Bytes that a mesh keeps allocated, for the libraries that can tell exactly.
import { PRODUCT } from '../peers/index.js';
import { copyMesh } from '../scenes/mesh.js';
import { loadMesh } from '../scenes/meshes.js';

export const peers = [PRODUCT, 'jolt', 'bvh'];
export const defaults = { mesh: 'knot100k' };
export const rounds = 1;
export const rows = ({ mesh }) => [
  { key: 'bytes', title: `Memory a triangle, ${mesh}`, unit: 'bytes', limit: 72 },
];

export async function setup(peer, options) {
  const mesh = await loadMesh(options.mesh);
  const world = await peer.createWorld();
  const before = world.usedBytes();
  world.setGround(copyMesh(mesh));
  const bytes = (world.usedBytes() - before) / (mesh.indices.length / 3);
  world.dispose();
  return { sample: () => ({ bytes }) };
}
