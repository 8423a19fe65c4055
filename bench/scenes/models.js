import { BufferAttribute, BufferGeometry, Vector3 } from 'three';
import { parseModel } from '../../test/support/parse-model.js';
import { readModel } from '../harness/platform.js';
import { merge } from './mesh.js';

/** The levels and the ship, which are read from the folder MODELS_DIR. */
export const MODELS = [
  'dungeon.obj',
  'zdm2.glb',
  'fantasy-inn.glb',
  'truck-town.glb',
  'dutch-ship.glb',
];

/** Takes a file name; one of MODELS may go without its extension. */
export async function loadModel(name) {
  const file = MODELS.find((model) => model.startsWith(`${name}.`)) ?? name;
  const { scene } = await parseModel(file, await readModel(file));
  scene.updateMatrixWorld(true);
  return scene;
}

/** All of a scene's triangles as one mesh, in world space. */
export function flatten(scene) {
  const vertex = new Vector3();
  const inWorld = ({ geometry, matrixWorld }) => {
    const { position } = geometry.attributes;
    const placed = new BufferAttribute(new Float32Array(3 * position.count), 3);
    for (let i = 0; i < position.count; i++) {
      placed.setXYZ(i, ...vertex.fromBufferAttribute(position, i).applyMatrix4(matrixWorld));
    }
    return new BufferGeometry().setAttribute('position', placed).setIndex(geometry.index);
  };
  return merge(scene.getObjectsByProperty('isMesh', true).map(inWorld));
}
