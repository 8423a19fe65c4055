import { copyMesh } from './mesh.js';
import { loadMesh } from './meshes.js';

const worlds = new Map();

/** The peer's world with one static mesh, built once for all the query cases in its process. */
export async function worldWith(peer, meshName) {
  if (!worlds.has(meshName)) {
    const world = await peer.createWorld();
    world.setGround(copyMesh(await loadMesh(meshName)));
    worlds.set(meshName, world);
  }
  return worlds.get(meshName);
}
