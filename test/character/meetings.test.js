import { Group } from 'three';
import { CharacterController } from 'three-collide';
import { expect, test } from 'vitest';
import { expectNear } from '../support/assertions.js';
import { block, floor } from '../support/scenes.js';
import { createStage, FAR, ORIGIN } from '../support/stage.js';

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

test('its velocity stays finite over the least delta', async () => {
  const { world, hero } = await createScene(ORIGIN);
  world.step(Number.MIN_VALUE);
  expect(hero.velocity.length()).toBe(0);
});
