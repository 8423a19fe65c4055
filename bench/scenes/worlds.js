import { copyMesh } from './mesh.js';
import { loadMesh } from './meshes.js';

export async function createWorldWith(peer, meshName) {
  const world = await peer.createWorld();
  world.setGround(copyMesh(await loadMesh(meshName)));
  return world;
}

const shared = new Map();

/** For cases that add nothing: the world is built once for all of them in a process. */
export function sharedWorldWith(peer, meshName) {
  if (!shared.has(meshName)) shared.set(meshName, createWorldWith(peer, meshName));
  return shared.get(meshName);
}
