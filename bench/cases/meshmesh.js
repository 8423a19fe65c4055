// Whether a mesh touches a copy of itself, in poses 1 cm to either side of first touch.
import { createSampler } from '../harness/timing.js';
import { loadPeer, PRODUCT } from '../peers/index.js';
import { boundsOf, copyMesh } from '../scenes/mesh.js';
import { loadMesh } from '../scenes/meshes.js';
import { createRandom } from '../scenes/random.js';

const POSES = 40;
const GAP = 0.01;

export const peers = [PRODUCT, 'physx', 'rapier', 'bvh'];
export const defaults = { mesh: 'knot100k' };
export const agreement = { tolerance: 0, share: 0 };
export const rows = ({ mesh }) =>
  ['apart', 'touching'].map((key) => ({
    key,
    title: `Mesh against mesh, ${key}, ${mesh}`,
    unit: 'µs',
    lead: 2,
  }));

async function createOverlapper(peer, mesh) {
  const world = await peer.createWorld();
  world.setGround(copyMesh(mesh));
  return world.createOverlapper();
}

/**
 * Finds the poses once for all peers, by bisection with the quickest of them. That one takes some
 * near misses for hits, so three-mesh-bvh, which works in doubles, has to confirm each pose.
 */
export async function prepare(options) {
  const mesh = await loadMesh(options.mesh);
  const touches = await createOverlapper(await loadPeer('physx'), mesh);
  const confirms = await createOverlapper(await loadPeer('bvh'), mesh);
  const { min, max } = boundsOf(mesh);
  const random = createRandom(51);
  const poses = { apart: [], touching: [] };
  while (poses.apart.length < POSES) {
    const direction = random.direction();
    const quaternion = random.quaternion();
    const poseAt = (distance) => [direction.map((value) => value * distance), quaternion];
    let near = 0;
    let far = 2 * Math.max(min.length(), max.length());
    while (far - near > GAP / 4) {
      const middle = (near + far) / 2;
      if (touches(...poseAt(middle))) near = middle;
      else far = middle;
    }
    const isClear = (test) => !test(...poseAt(far + GAP)) && test(...poseAt(near - GAP));
    if (![touches, confirms].every(isClear)) continue;
    poses.apart.push(poseAt(far + GAP));
    poses.touching.push(poseAt(near - GAP));
  }
  return poses;
}

export async function setup(peer, { mesh, apart, touching }) {
  const touches = await createOverlapper(peer, await loadMesh(mesh));
  const testAll = (poses) => poses.map(([position, turn]) => Number(touches(position, turn)));
  const answers = testAll([...apart, ...touching]);
  const sampleApart = createSampler(() => testAll(apart), 1);
  const sampleTouching = createSampler(() => testAll(touching), 1);
  return {
    answers,
    sample: () => ({ apart: sampleApart() / POSES, touching: sampleTouching() / POSES }),
  };
}
