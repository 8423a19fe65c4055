// A frame with 200 animated figures of 4,096 triangles and 32 bones, ten of which a ray reaches.
import { createFigure, createPosedFrame, tubeGeometry } from '../scenes/figures.js';

export { agreement, peers } from './skinned.js';

export const rows = () => [
  { key: 'time', title: 'Frame, crowd of 200 figures', unit: 'ms', showsWorst: true },
];

export async function setup(peer) {
  const geometry = tubeGeometry(32, 64);
  const figures = Array.from({ length: 200 }, (_, i) => createFigure(geometry, 4 * i, 0));
  const probes = figures.filter((_, i) => i % 20 === 0).map(({ skeleton }) => skeleton.bones[16]);
  const { next, distances } = await createPosedFrame(peer, figures, probes);
  const run = (length) => Array.from({ length }, next);
  run(30);
  return { answers: [...distances], sample: () => ({ time: run(10) }) };
}
