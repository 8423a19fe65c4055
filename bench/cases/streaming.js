// Flying over 20 new tiles a second, of 50,000 triangles each, in real time. A frame's cost is all
// the time that the event loop was busy, so that replies from a worker are counted too.
import { setTimeout as sleep } from 'node:timers/promises';
import { Box3, Mesh, Object3D, Vector3 } from 'three';
import { FRAME } from '../peers/common.js';
import { PRODUCT } from '../peers/index.js';
import { copyMesh, toGeometry } from '../scenes/mesh.js';
import { heightField, terrainHeight } from '../scenes/meshes.js';

const TILE = 50;
const SPEED = 20 * TILE;
const WARM_UP_FRAMES = 90;
const FRAMES = 240;
const DOWN = new Vector3(0, -1, 0);

export const peers = [PRODUCT];
export const rounds = 1;
export const rows = () => [
  {
    key: 'time',
    title: 'Frame, streaming 20 tiles of 50,000 triangles a second',
    unit: 'ms',
    limit: 2,
    showsWorst: true,
  },
];

function createSources() {
  const ground = heightField(TILE, 158, terrainHeight);
  return Array.from({ length: 160 }, (_, i) => {
    const tile = new Mesh(toGeometry(copyMesh(ground)));
    tile.position.x = i * TILE;
    return { bounds: new Box3().setFromObject(tile), load: async () => tile };
  });
}

export async function setup({ library: { CollisionWorld, ColliderStreamer, Hit } }) {
  const world = await CollisionWorld.create();
  const anchor = new Object3D().translateY(20);
  const range = { loadDistance: 6 * TILE, unloadDistance: 8 * TILE };
  const streamer = new ColliderStreamer(world, { anchors: [anchor], ...range });
  for (const source of createSources()) streamer.add(source);
  const hit = new Hit();
  const time = [];
  let uncovered = 0;
  globalThis.gc();
  for (let frame = -WARM_UP_FRAMES; frame < FRAMES; frame++) {
    const due = performance.now() + 1000 * FRAME;
    const before = performance.eventLoopUtilization();
    anchor.position.x += SPEED * FRAME;
    streamer.update();
    world.step(FRAME);
    const isCovered = world.castRay(anchor.position, DOWN, undefined, hit) !== null;
    await sleep(Math.max(0, due - performance.now()));
    if (frame < 0) continue;
    time.push(performance.eventLoopUtilization(before).active);
    if (!isCovered) uncovered++;
  }
  streamer.dispose();
  world.dispose();
  return {
    facts: { 'frames without ground': uncovered },
    fallsShort: uncovered > 0,
    sample: () => ({ time }),
  };
}
