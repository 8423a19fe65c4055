import { Group } from 'three';
import { CharacterController } from 'three-collide';
import { describe, expect, test } from 'vitest';
import { expectNear } from '../support/assertions.js';
import { block, floor } from '../support/scenes.js';
import { createStage, FAR, ORIGIN, recordEvents } from '../support/stage.js';
import { addCharacter } from '../support/walker.js';

async function createScene(place) {
  const stage = await createStage(place);
  stage.add(floor(50));
  const avatar = new Group();
  stage.root.add(avatar);
  return { ...stage, avatar, hero: new CharacterController(stage.world, avatar) };
}

test.each([ORIGIN, FAR])(
  'a swept body that presses on it does not move it, $name',
  async (place) => {
    const { add, run, avatar, hero, vector } = await createScene(place);
    const crate = block([-2, 0.1, -0.5], [-1, 1.1, 0.5]);
    add(crate, { type: 'swept' });
    const press = { before: () => (crate.position.x += 0.05) };
    run(5, press);
    expectNear(avatar.position.x, 0, 1e-4);
    hero.desiredVelocity.copy(vector(0, 0, 0.2));
    run(1, press);
    expectNear([avatar.position.x, avatar.position.z], [0, 0.2], 0.005);
  },
);

test.each(['teleport', 'respawn'])(
  'a %s does not sweep what it holds through the scene',
  async (way) => {
    const { world, add, run, avatar, hero, point } = await createScene(ORIGIN);
    const sword = block([-0.05, 0.9, 0], [0.05, 1.1, 1]);
    const lamp = block([-0.1, 2.5, -0.1], [0.1, 2.7, 0.1]);
    avatar.add(sword, lamp);
    const body = world.add(sword, { type: 'kinematic', reportAll: true });
    world.add(lamp, { type: 'swept' });
    add(block([5, 0, -9], [5.1, 9, 9]));
    const held = lamp.position.toArray();
    const events = recordEvents(body);
    run(0.1);
    hero.teleport(point(way === 'teleport' ? 20 : 40, 0, 0));
    run(4);
    expectNear(avatar.position.x, way === 'teleport' ? 20 : 0, 1e-6);
    expect(events).toEqual([]);
    expectNear(lamp.position, held, 1e-6);
  },
);

test('a platform that is refreshed where it stands goes on carrying it', async () => {
  const { add, run, avatar, hero, point } = await createScene(ORIGIN);
  const deck = block([-2, 0.8, -2], [2, 1, 2]);
  const body = add(deck, { type: 'kinematic' });
  hero.teleport(point(0, 1, 0));
  run(0.1);
  run(0.5, {
    before() {
      body.refresh();
      deck.position.x += 0.02;
    },
  });
  expectNear(avatar.position.x, 0.6, 1e-3);
  body.teleport(deck.position.clone().setX(1.6));
  run(0.1);
  expectNear(avatar.position.x, 0.6, 1e-3);
});

test('its velocity stays finite over the least delta', async () => {
  const { world, hero } = await createScene(ORIGIN);
  world.step(Number.MIN_VALUE);
  expect(hero.velocity.length()).toBe(0);
});

/** Two characters that would both be at the origin in mid-step, or the second `lag` metres short. */
async function cross(place, { speed, delta, lag = 0 }) {
  const stage = await createStage(place);
  stage.add(floor(500));
  const half = (speed * delta) / 2;
  const first = addCharacter(stage, [-half, 0, 0]);
  const second = addCharacter(stage, [0, 0, -half - lag]);
  const events = recordEvents(first.player);
  first.walk(speed, 0);
  second.walk(speed, 90);
  stage.world.step(delta);
  const meetings = events.filter((event) => event.bodyB === second.player.body);
  return { first, second, half, meetings };
}

describe.each([ORIGIN, FAR])('two whose paths cross within a step, $name', (place) => {
  const paces = [
    { speed: 20, delta: 0.1 },
    { speed: 50, delta: 0.1 },
    { speed: 200, delta: 1 / 60 },
  ];

  test.each(paces)('meet at $speed m/s', async (pace) => {
    const { first, second, half, meetings } = await cross(place, pace);
    expect(meetings[0].type).toBe('contactstart');
    // Their axes are two radii apart when each is this far from the crossing. A stride is 0.1 m.
    expectNear(meetings[0].time * pace.speed, half - 0.6 / Math.SQRT2, 0.11);
    expect(first.feet.distanceTo(second.feet)).toBeGreaterThan(0.6);
    expect(first.feet.x).toBeLessThan(half - 0.1);
  });

  test.each(paces)('do not meet at $speed m/s if one comes later', async (pace) => {
    const { first, second, half, meetings } = await cross(place, { ...pace, lag: 1 });
    expect(meetings).toEqual([]);
    expectNear([first.feet.x, second.feet.z], [half, half - 1], 1e-6);
  });
});

test('one that runs close behind another is not held up by where that was', async () => {
  const stage = await createStage();
  stage.add(floor(50));
  const runners = [addCharacter(stage, [0, 0, 0]), addCharacter(stage, [0.8, 0, 0])];
  for (const runner of runners) runner.walk(6);
  stage.run(1, { rate: 10 });
  expectNear([runners[0].feet.x, runners[1].feet.x], [6, 6.8], 1e-6);
});
