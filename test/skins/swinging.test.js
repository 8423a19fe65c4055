import { Group, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { expectBetween, expectNear } from '../support/assertions.js';
import { ball, box } from '../support/scenes.js';
import { createStage, FRAME, PLACES, recordEvents } from '../support/stage.js';
import { ARM_RADIUS, createArm } from './figures.js';

/** `distance` out along an arm that has turned by `angle` from +Y towards +X. */
function along(angle, distance) {
  return [distance * Math.sin(angle), distance * Math.cos(angle), 0];
}

const CASES = PLACES.flatMap((place) => ['mesh', 'bones'].map((skin) => ({ ...place, skin })));

describe.each(CASES)('skin: $skin, $name', ({ skin, ...place }) => {
  async function swingPast(distance) {
    const { world, add } = await createStage(place);
    const { arm, shoulder, elbow } = createArm();
    const body = add(arm, { type: 'kinematic', reportAll: true, skin });
    add(box([0.002, 0.002, 1], along(Math.PI / 4, distance)));
    world.step(FRAME);
    const events = recordEvents(body, ['contactstart']);
    shoulder.rotation.z = -Math.PI / 2;
    world.step(FRAME);
    return { events, arm, elbow };
  }

  test('S2: a swing of 90° in one step meets a thin post near the tip', async () => {
    const { events, arm, elbow } = await swingPast(1.95);
    expect(events).toHaveLength(1);
    expect(events[0].objectA).toBe(arm);
    expect(events[0].boneA).toBe(elbow);
    const angle = Math.PI / 4 - (ARM_RADIUS + 0.0014) / 1.95;
    expectNear((events[0].time / FRAME) * (Math.PI / 2), angle, 1e-3);
    expectNear(events[0].speed, (1.95 * Math.PI) / 2 / FRAME, 4);
  });

  test('it misses a post just out of reach', async () => {
    expect((await swingPast(2.06)).events).toEqual([]);
  });

  test.each([1, 5, 40])('a swing over %i frames pushes a swept ball ahead', async (frames) => {
    const { world, add } = await createStage(place);
    const { arm, shoulder } = createArm();
    add(arm, { type: 'kinematic', skin });
    const target = ball(0.1, along(0.6, 1.3));
    add(target, { type: 'swept', shape: 'sphere' });
    for (let frame = 1; frame <= frames; frame++) {
      shoulder.rotation.z = (-1.1 * frame) / frames;
      world.step(FRAME);
    }
    const ahead = new Vector3(...along(1.1 + Math.PI / 2, 1));
    expectBetween(target.position.dot(ahead), 0.1 + ARM_RADIUS - 0.003, 0.2);
  });
});

test('a morph is swept too', async () => {
  const { world, add } = await createStage();
  const { arm, elbow } = createArm();
  const body = add(new Group().add(arm), { type: 'kinematic', reportAll: true });
  add(box([1, 0.002, 1], [0, 2.251, 0]));
  const events = recordEvents(body, ['contactstart']);
  arm.morphTargetInfluences[0] = 1;
  world.step(FRAME);
  expect(events[0].boneA).toBe(elbow);
  expectNear(events[0].time / FRAME, 0.5, 2e-3);
});

test('refresh poses at once, with no sweep', async () => {
  const { world, add } = await createStage();
  const { arm, shoulder } = createArm();
  const body = add(arm, { type: 'kinematic', reportAll: true });
  add(box([0.002, 0.002, 1], along(Math.PI / 4, 1.5)));
  shoulder.rotation.z = -Math.PI / 2;
  body.refresh();
  expect(world.castRay(new Vector3(1.5, 0, 1), new Vector3(0, 0, -1)).object).toBe(arm);
  expect(world.step(FRAME).events).toEqual([]);
});

test.each([
  [0, {}],
  [0.1, {}],
  [FRAME, { continuous: false }],
  [FRAME, { type: 'swept' }],
])('step(%f) with %o leaves the new pose', async (delta, options) => {
  const { world, add } = await createStage();
  const { arm, elbow } = createArm();
  add(arm, { type: 'kinematic', ...options });
  for (const side of [1, -1]) {
    elbow.rotation.z = (-side * Math.PI) / 2;
    world.step(delta);
    expectNear(world.closestPoint(new Vector3(2 * side, 1, 0)).distance, 1, 1e-5);
  }
});

test('a swing is swept while the figure runs, turns and leaves its mesh behind', async () => {
  const { world, add } = await createStage();
  const { arm, shoulder, elbow } = createArm();
  const body = add(arm, { type: 'kinematic', reportAll: true });
  const [x, y] = along(Math.PI / 4, 1.95);
  add(box([0.002, 0.002, 200], [x, y, 100]));
  shoulder.position.z = 60;
  world.step(FRAME);
  const events = recordEvents(body, ['contactstart']);
  shoulder.position.z = 70;
  shoulder.rotation.z = arm.rotation.z = -Math.PI / 4;
  arm.position.z = 5;
  world.step(FRAME);
  expect(events.map((event) => event.boneA)).toEqual([elbow]);
  expectNear(events[0].point.z, 60 + 15 * 0.483, 0.06);
});
