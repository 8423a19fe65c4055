import { Group } from 'three';
import { CharacterController } from 'three-collide';
import { expect, test } from 'vitest';
import { expectNear } from '../support/assertions.js';
import { block, floor } from '../support/scenes.js';
import { createStage, FAR, ORIGIN, recordEvents } from '../support/stage.js';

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
