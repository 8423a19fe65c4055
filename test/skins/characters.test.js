import { Group, Vector3 } from 'three';
import { CharacterController } from 'three-collide';
import { describe, expect, test } from 'vitest';
import { expectBetween, expectNear } from '../support/assertions.js';
import { floor, group } from '../support/scenes.js';
import { createStage, FRAME, recordEvents } from '../support/stage.js';
import { ARM_RADIUS, createArm } from './figures.js';

/** An arm along +X at a height of 1 m, and a character beside it. */
async function armAndCharacter(skin) {
  const stage = await createStage();
  const { arm, shoulder, elbow } = createArm();
  arm.position.y = 1;
  shoulder.rotation.set(0, 0, -Math.PI / 2, 'YXZ');
  stage.add(floor());
  stage.add(arm, { type: 'kinematic', skin });
  const avatar = new Group();
  avatar.position.set(1.3, 0, -0.8);
  const player = new CharacterController(stage.world, avatar);
  return { ...stage, shoulder, elbow, avatar, player };
}

describe.each(['mesh', 'bones'])("skin: '%s'", (skin) => {
  test.each([1, 5, 60])('a swing over %i frames pushes a character', async (frames) => {
    const { world, shoulder, elbow, avatar, player } = await armAndCharacter(skin);
    const events = recordEvents(player, ['contactstart']);
    for (let frame = 1; frame <= frames; frame++) {
      shoulder.rotation.y = frame / frames;
      world.step(FRAME);
    }
    const ahead = new Vector3(-Math.sin(1), 0, -Math.cos(1));
    expectBetween(avatar.position.dot(ahead), 0.3 + ARM_RADIUS - 0.003, 0.4);
    expectNear(avatar.position.y, 0, 5e-3);
    expect(events.map((event) => event.boneB)).toContain(elbow);
  });

  test('a character is stopped by a still limb', async () => {
    const { run, avatar, player } = await armAndCharacter(skin);
    player.desiredVelocity.set(0, 0, 1.4);
    run(1);
    expectNear(avatar.position.z, -0.3 - ARM_RADIUS, 5e-3);
  });

  test.each([true, false])(
    'an avatar leaves its controller be (added first: %s)',
    async (isFirst) => {
      const { world, add, run } = await createStage();
      const { arm, elbow } = createArm();
      const avatar = group(arm);
      add(floor());
      if (isFirst) world.add(arm, { type: 'kinematic', skin });
      const player = new CharacterController(world, avatar);
      if (!isFirst) world.add(arm, { type: 'kinematic', skin });
      const events = recordEvents(player);
      player.desiredVelocity.set(1, 0, 0);
      run(1, { before: (time) => elbow.rotation.set(0, 0, 3 * time) });
      expectNear(avatar.position, [1, 0, 0], 5e-3);
      expect(events.filter((event) => event.objectB === arm)).toEqual([]);
      const hit = world.castRay(new Vector3(1, 0.5, 3), new Vector3(0, 0, -1), { exclude: player });
      expect(hit.object).toBe(arm);

      player.dispose();
      const other = new Group();
      other.position.set(3, 0, 0);
      new CharacterController(world, other).desiredVelocity.set(-1.4, 0, 0);
      run(1.4);
      expect(other.position.x).toBeGreaterThan(1.25);
    },
  );
});
