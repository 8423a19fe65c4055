// A step of boxes and spheres, 1 m across, piled ten deep in a bowl. Sleeping is off, and each
// solver has its default settings. Our step writes the poses to objects; the peers' does not.
import { timeFrames } from '../harness/timing.js';
import { FRAME } from '../peers/common.js';
import { ENGINES } from '../peers/index.js';
import { copyMesh } from '../scenes/mesh.js';
import { heightField } from '../scenes/meshes.js';
import { deepestPenetration, planesOf, toSolid } from '../scenes/penetration.js';
import { createRandom } from '../scenes/random.js';

const SIZE = 0.5;
const SETTLING_STEPS = 240;

export const peers = ENGINES;
/** The pile settles as it is timed, so this count is part of the work. */
export const rounds = 7;
export const defaults = { count: 1000, continuous: 'on' };
export const agreement = { tolerance: 0, share: 0 };
export function rows({ count, continuous, isGrowth }) {
  const name = `pile of ${count.toLocaleString('en-US')}`;
  const title = `Step, ${name}, continuous ${continuous}`;
  const step = { key: 'time', title, unit: 'ms', lead: 1, showsWorst: true };
  return isGrowth ? [step, { key: 'memory', title: `Memory, ${name}`, unit: 'MB' }] : [step];
}

function dropBodies(world, count, side) {
  const { range } = createRandom(61);
  const spread = (place) => 1.3 * (place - (side - 1) / 2) + range(-0.1, 0.1);
  return Array.from({ length: count }, (_, i) => {
    const [x, z, y] = [i % side, Math.floor(i / side) % side, Math.floor(i / side ** 2)];
    const shape = (x + y + z) % 2 ? 'box' : 'sphere';
    const position = [spread(x), 4.5 + 1.2 * y, spread(z)];
    return { shape, body: world.addBody({ shape, size: SIZE, position }) };
  });
}

export async function setup(peer, { count, continuous }) {
  const side = Math.round(Math.sqrt(count / 10));
  const heightAt = (x, z) => (4 * (x * x + z * z)) / side ** 2;
  const bowl = heightField(6 * side, 4 * side, heightAt);
  const world = await peer.createWorld({ continuous: continuous === 'on' });
  world.setGround(copyMesh(bowl));
  const bodies = dropBodies(world, count, side);
  const step = () => world.step(FRAME);
  timeFrames(step, SETTLING_STEPS);

  const pose = new Float64Array(7);
  const solids = bodies.map(({ shape, body }) => {
    world.readPose(body, pose);
    return toSolid(shape, SIZE, pose);
  });
  const kept = solids.filter(({ centre }) => centre.y > heightAt(centre.x, centre.z));
  const lost = count - kept.length;
  const memory = (world.usedBytes?.() ?? 0) / 1e6;
  return {
    answers: [lost],
    facts: { lost, 'mm deepest': 1000 * deepestPenetration(kept, planesOf(bowl)) },
    sample: () => ({ time: timeFrames(step, 10), memory }),
  };
}
