// A frame with 1,000 capsules that shuttle along slanting lines, and that the terrain stops.
// Ours are swept bodies: a step reads and writes their three.js objects, and tracks their contacts.
// A peer only makes one sweep for each. Most of a line is clear of the ground, and the capsules do
// not meet each other.
import { timeFrames } from '../harness/timing.js';
import { CHARACTER, FRAME } from '../peers/common.js';
import { ENGINES } from '../peers/index.js';
import { terrainHeight } from '../scenes/meshes.js';
import { createRandom } from '../scenes/random.js';
import { createWorldWith } from '../scenes/worlds.js';

const COUNT = 1000;
const STRIDE = 6 * FRAME;
const PERIOD = 60;
/** A peer's sweep that starts touching hits at once, so its capsules stop this far short. */
const CLEARANCE = 0.01;

export const peers = ENGINES;
export const agreement = { tolerance: 0.05, share: 0.01 };
export const rows = () => [
  { key: 'time', title: 'Frame, 1,000 moving bodies', unit: 'ms', showsWorst: true },
];

function createMoversFromSweeps(world, radius, halfHeight) {
  const sweep = world.createSweeper(radius, halfHeight);
  const ray = new Float64Array(6);
  return (positions, wanted) => {
    for (let at = 0; at < positions.length; at += 3) {
      for (let axis = 0; axis < 3; axis++) {
        ray[axis] = positions[at + axis];
        ray[3 + axis] = (wanted[at + axis] - ray[axis]) / STRIDE;
      }
      const hit = sweep(ray, 0, STRIDE + CLEARANCE);
      const reached = hit < 0 ? STRIDE : Math.max(0, hit - CLEARANCE);
      for (let axis = 0; axis < 3; axis++) positions[at + axis] += reached * ray[3 + axis];
    }
  };
}

export async function setup(peer) {
  const world = await createWorldWith(peer, 'terrain');
  const { range } = createRandom(91);
  const centres = Array.from({ length: COUNT }, () => {
    const [x, z] = [range(-110, 110), range(-110, 110)];
    return [x, terrainHeight(x, z) + range(1.5, 3), z];
  });
  const strides = centres.flatMap(() => {
    const angle = range(0, 2 * Math.PI);
    return [0.6 * Math.cos(angle), -0.8, 0.6 * Math.sin(angle)].map((value) => STRIDE * value);
  });
  const { radius, halfHeight } = CHARACTER;
  const move =
    world.createMovers?.(centres, radius, halfHeight) ??
    createMoversFromSweeps(world, radius, halfHeight);
  const positions = Float64Array.from(centres.flat());
  const wanted = new Float64Array(positions.length);
  let frames = 0;
  const frame = () => {
    for (let i = 0; i < wanted.length; i++) {
      const isDescending = (frames + Math.floor(i / 3)) % PERIOD < PERIOD / 2;
      wanted[i] = positions[i] + (isDescending ? strides[i] : -strides[i]);
    }
    move(positions, wanted);
    frames++;
  };
  timeFrames(frame, PERIOD);
  return { answers: [...positions], sample: () => ({ time: timeFrames(frame, 15) }) };
}
