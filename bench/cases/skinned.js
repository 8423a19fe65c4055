// Posing a bending tube of 32,000 triangles and 32 bones, and refitting its tree.
import { PRODUCT } from '../peers/index.js';
import { createFigure, createPosedFrame, tubeGeometry } from '../scenes/figures.js';

export const peers = [PRODUCT, 'bvh-center', 'bvh-baked'];
export const agreement = { tolerance: 1e-4, share: 0 };
export const rows = () => [
  { key: 'time', title: 'Skinned update, 32,000 triangles', unit: 'ms', lead: 8 },
];

export async function setup(peer) {
  const figure = createFigure(tubeGeometry(64, 250));
  const probes = figure.skeleton.bones.filter((_, i) => i % 4 === 2);
  const { next, distances } = await createPosedFrame(peer, [figure], probes);
  const run = (length) => Array.from({ length }, next);
  run(40);
  return { answers: [...distances], sample: () => ({ time: run(10) }) };
}
