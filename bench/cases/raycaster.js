// `intersectObject(scene)` with full three.js results, on a model or on 1,000 separate props.
import { Box3 } from 'three';
import { createSampler } from '../harness/timing.js';
import { setXyz } from '../peers/common.js';
import { PRODUCT } from '../peers/index.js';
import { loadModel } from '../scenes/models.js';
import { raysThrough } from '../scenes/rays.js';
import { createScenery, toGroup } from '../scenes/scenery.js';

const COUNT = 10_000;

export const peers = [PRODUCT, 'bvh'];
export const defaults = { mesh: 'props' };
export const agreement = { tolerance: 1e-4, share: 0.002 };
export const rows = ({ mesh }) => [
  { key: 'all', title: `Raycaster, all hits, ${mesh}`, unit: 'µs', lead: 3 },
  { key: 'first', title: `Raycaster, first hit, ${mesh}`, unit: 'µs', lead: 3 },
];

function loadScene(name) {
  if (name !== 'props') return loadModel(name);
  const { meshes, placements } = createScenery(1000);
  return toGroup(meshes, placements);
}

export async function setup(peer, { mesh }) {
  const scene = await loadScene(mesh);
  scene.updateMatrixWorld(true);
  const { rays } = raysThrough(new Box3().setFromObject(scene), COUNT);
  const raycaster = await peer.createRaycaster(scene);
  const cast = (i, firstHitOnly) => {
    raycaster.firstHitOnly = firstHitOnly;
    setXyz(raycaster.ray.origin, rays, 6 * i);
    setXyz(raycaster.ray.direction, rays, 6 * i + 3);
    return raycaster.intersectObject(scene, true);
  };
  const answer = (_, i) => [cast(i, false).length, cast(i, true)[0]?.distance ?? -1];
  const answers = Array.from({ length: 1000 }, answer).flat();
  const sampleAll = createSampler((i) => cast(i, false), COUNT);
  const sampleFirst = createSampler((i) => cast(i, true), COUNT);
  return { answers, sample: () => ({ all: sampleAll(), first: sampleFirst() }) };
}
