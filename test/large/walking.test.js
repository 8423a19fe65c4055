import { AnimationClip, AnimationMixer, Quaternion, Vector3, VectorKeyframeTrack } from 'three';
import { expect, test } from 'vitest';
import { expectNear } from '../support/assertions.js';
import { block, box, floor, group, stairs } from '../support/scenes.js';
import { createStage, FAR, FRAME, ORIGIN, recordEvents } from '../support/stage.js';
import { addCharacter, createWalker, trace } from '../support/walker.js';

const EARTH = 6_378_137;
const Y = new Vector3(0, 1, 0);

async function climb(place, gravityCenter = null) {
  const stage = await createStage(place);
  stage.world.gravityCenter = gravityCenter;
  stage.add(stairs());
  const walker = { ...stage, ...addCharacter(stage, [0, 0, 0]) };
  walker.walk(1.4, 20);
  return trace(walker, 4).map((frame) => frame.feet);
}

function expectSamePath(path, expected, tolerance) {
  expect(path).toHaveLength(expected.length);
  for (const [i, feet] of path.entries()) expectNear(feet, expected[i], tolerance, `frame ${i}`);
}

test("W1: stairs at Earth's radius and latitude 45°, under radial gravity", async () => {
  const up = new Vector3(0.5, 0.5, Math.SQRT1_2);
  const place = {
    origin: up.clone().multiplyScalar(EARTH),
    quaternion: new Quaternion().setFromUnitVectors(Y, up),
  };
  const expected = await climb(ORIGIN);
  expectNear(expected.at(-1).y, 8 * 0.18, 5e-3);
  expectSamePath(await climb(place, new Vector3()), expected, 1e-3);
});

test.each([1e7, 1e9])("a walk at %d m agrees with the origin's", async (distance) => {
  const origin = new Vector3(0.48, 0.6, -0.64).multiplyScalar(distance);
  expectSamePath(await climb({ origin }), await climb(ORIGIN), 1e-3);
});

/** Rides an animated lift, jumps on it, and walks off onto a tile that is added late. */
async function ride(shifts) {
  const { world, root, add, feet, player, walk } = await createWalker(FAR, floor(), {
    start: [0, 0.2, 0],
  });
  const lift = box([3, 0.2, 3], [0, 0.1, 0]);
  add(group(lift), { type: 'kinematic' });
  const mixer = new AnimationMixer(lift);
  const track = new VectorKeyframeTrack('.position', [0, 2, 9], [0, 0.1, 0, 0, 2.1, 0, 0, 2.1, 0]);
  mixer.clipAction(new AnimationClip('rise', 9, [track])).play();
  const events = recordEvents(world);
  const path = [];
  for (let frame = 0; frame < 330; frame++) {
    if (frame === 50) player.jump(4);
    if (frame === 140) add(block([1.5, 2, -2], [9, 2.2, 2]));
    if (frame === 150) walk();
    mixer.update(FRAME);
    if (shifts[frame]) {
      root.position.sub(shifts[frame]);
      world.shiftOrigin(shifts[frame]);
    }
    world.step(FRAME);
    path.push(feet.clone());
  }
  return { path, events: events.map(({ type, objectB }) => [type, objectB.position.x]) };
}

test('W2: shifts on a lift and in mid-jump change no path and no event', async () => {
  const plain = await ride({});
  expectNear(plain.path.at(-1), [4.2, 2.2, 0], 0.02);
  const shifted = await ride({
    30: FAR.origin,
    65: new Vector3(1000.1, -333.3, 7),
    200: new Vector3(0, 1e5, 0),
  });
  expectSamePath(shifted.path, plain.path, 1e-6);
  expect(shifted.events).toEqual(plain.events);
});
