import { Box3, Object3D, Quaternion, SphereGeometry, Vector3 } from 'three';
import { CharacterController, ColliderStreamer } from 'three-collide';
import { describe, expect, test } from 'vitest';
import { createArm } from '../skins/figures.js';
import { expectBetween, expectNear } from '../support/assertions.js';
import { box, floor, mesh } from '../support/scenes.js';
import { createStage, recordEvents, typesOf } from '../support/stage.js';
import { CLOCKS, cube, drop, G, play, slab, space, sphere } from './support.js';

async function withCharacter(feet) {
  const stage = await createStage();
  stage.add(floor());
  const avatar = new Object3D();
  avatar.position.set(...feet);
  return { stage, avatar, player: new CharacterController(stage.world, avatar) };
}

describe.each(CLOCKS)('with $name, a character', (clock) => {
  test.each([
    [20, 5, 7.5],
    [2000, 1.499, 1.501],
  ])('pushes a %i kg crate to between %f and %f m', async (mass, least, most) => {
    const { stage, avatar, player } = await withCharacter([0, 0, 0]);
    const crate = drop(stage, slab(1, 0.8, 1), [1.5, 0.4, 0], { mass });
    play(stage, clock, 1);
    const events = [];
    crate.addEventListener('contactend', ({ bodyB }) => events.push(bodyB.type));
    player.desiredVelocity.set(1.4, 0, 0);
    play(stage, clock, 4.5);
    expectBetween(crate.object.position.x, least, most);
    expectBetween(crate.object.position.x - avatar.position.x, 0.79, 0.95);
    // After a long frame the crate is well ahead, and a short one does not catch up with it.
    if (clock.isEven) expect(events).toEqual([]);
  });

  test('stands on a light crate, and rides one that slides', async () => {
    const { stage, avatar, player } = await withCharacter([0, 1.2, 0]);
    const crate = drop(stage, slab(2, 1, 2), [0, 0.5, 0], { mass: 5, friction: 0 });
    play(stage, clock, 2);
    expectNear(avatar.position, [0, 1, 0], 0.006);
    expect(player.groundObject).toBe(crate.object);
    crate.velocity.set(1, 0, 0);
    play(stage, clock, 3);
    expectNear(crate.object.position, [3, 0.5, 0], 0.01);
    expectNear(avatar.position, [3, 1, 0], 0.11);
  });

  test('tips a see-saw by its weight', async () => {
    const { stage, player } = await withCharacter([1.5, 0.45, 0]);
    stage.add(box([0.1, 0.3, 2], [0, 0.15, 0]));
    const plank = drop(stage, slab(4, 0.1, 1), [0, 0.35, 0], { mass: 30 });
    play(stage, clock, 3);
    expectNear(plank.object.localToWorld(new Vector3(2, -0.05, 0)).y, 0, 0.003);
    expect(player.isGrounded).toBe(true);
  });

  test('stops a ball that is shot at it', async () => {
    const { stage, avatar } = await withCharacter([0, 0, 0]);
    const ball = drop(stage, sphere(0.05), [-5, 1, 0], { velocity: [400, 0, 0] });
    play(stage, clock, 0.5);
    expect(ball.object.position.x).toBeLessThan(-0.34);
    expectNear(avatar.position, [0, 0, 0], 0.005);
  });
});

test('a swept body pushes a heavy crate, and is not held up', async () => {
  const stage = await createStage();
  stage.add(floor());
  const pusher = box([1, 1, 1], [-2, 0.6, 0]);
  stage.add(pusher, { type: 'swept', shape: 'box' });
  const crate = drop(stage, slab(2, 1, 2), [0, 0.5, 0], { mass: 1e4 });
  stage.run(1);
  stage.run(2, { before: (time) => pusher.position.setX(time - 2) });
  expectNear(pusher.position.x, 0, 1e-9);
  expectNear(crate.object.position.x, 1.5, 0.005);
});

describe.each(['mesh', 'bones'])('a limb that collides as its %s', (skin) => {
  test.each([1, 30])('bats a sleeping ball in a swing of %i frames', async (frames) => {
    const stage = await space();
    const { arm, elbow } = createArm();
    stage.add(arm, { type: 'kinematic', skin });
    const ball = drop(stage, sphere(0.08), [-0.5, 1.5, 0]);
    stage.run(1);
    const events = recordEvents(ball);
    for (let frame = 1; frame <= frames; frame++) {
      elbow.rotation.z = (1.2 * frame) / frames;
      stage.world.step(1 / 60);
    }
    const { x, y } = ball.object.position;
    expect(Math.atan2(-x, y - 1)).toBeGreaterThan(1.2);
    expect(events[0].boneB).toBe(elbow);
    expectBetween(ball.velocity.length() / ((0.7 * 1.2 * 60) / frames), 0.8, 2);
  });
});

test('a body waits for streamed ground that has not arrived', async () => {
  const stage = await createStage();
  const crate = drop(stage, cube(1), [0, 3, 0], { velocity: [0, -200, 0] });
  const ground = {};
  ground.promise = new Promise((resolve) => Object.assign(ground, { resolve }));
  const streamer = new ColliderStreamer(stage.world, {
    anchors: [crate.object],
    loadDistance: 50,
    unloadDistance: 60,
  });
  const bounds = new Box3(new Vector3(-50, 0, -50), new Vector3(50, 0, 50));
  streamer.add({ bounds, load: () => ground.promise });
  const run = async () => {
    for (let frame = 0; frame < 60; frame++) {
      streamer.update();
      stage.world.step(1 / 60);
      await null;
    }
  };
  await run();
  expectNear(crate.object.position.y, 3, 0);
  ground.resolve(floor());
  await run();
  expectNear(crate.object.position.y, 0.5, 1e-3);
});

test('groups that do not meet pass through each other', async () => {
  const stage = await space();
  const ghost = drop(stage, cube(1), [0, 0, 0], { group: 2, mask: 2, velocity: [50, 0, 0] });
  const other = drop(stage, cube(1), [3, 0, 0]);
  stage.run(0.2);
  expectNear(ghost.object.position, [10, 0, 0], 1e-9);
  expectNear(other.object.position, [3, 0, 0], 0);
});

test('a contact starts once, lasts through sleep, and ends with the first step apart', async () => {
  const stage = await createStage();
  stage.add(floor());
  const crate = drop(stage, cube(1), [0, 0.6, 0]);
  const events = recordEvents(crate);
  stage.run(3);
  expect(crate.isSleeping).toBe(true);
  crate.velocity.set(2, 0, 0);
  stage.run(2);
  expect(typesOf(events)).toEqual(['contactstart']);
  crate.velocity.set(0, 0.9, 0);
  stage.run(0.1, {
    after: () => expect(events.length).toBe(crate.object.position.y > 0.52 ? 2 : 1),
  });
});

test('a trigger that comes to a sleeping body finds it, and does not wake it', async () => {
  const stage = await createStage();
  stage.add(floor());
  const crate = drop(stage, cube(1), [0, 0.5, 0]);
  const zone = box([1, 1, 1], [-4, 1, 0]);
  const events = recordEvents(stage.add(zone, { type: 'kinematic', trigger: true }));
  stage.run(1);
  stage.run(2, { before: (time) => zone.position.setX(4 * time - 4) });
  expect(typesOf(events)).toEqual(['triggerenter', 'triggerexit']);
  expect(crate.isSleeping).toBe(true);
});

test('crates come to rest all round a small planet', async () => {
  const stage = await createStage();
  stage.world.gravityCenter = new Vector3();
  stage.add(mesh(new SphereGeometry(10)), { shape: sphere(10) });
  const places = [new Vector3(12, 0, 0), new Vector3(0, -12, 0), new Vector3(0, 0, -13)];
  const crates = places.map((place) => drop(stage, cube(1), place.toArray()));
  stage.run(3);
  for (const [index, crate] of crates.entries()) {
    expectNear(crate.object.position, places[index].setLength(10.5), 1e-3);
    expect(crate.isSleeping).toBe(true);
  }
});

test('a shift of the origin changes no path and no event', async () => {
  async function tumble(offset) {
    const stage = await createStage();
    stage.add(floor());
    const quaternion = new Quaternion(0.3, 0.1, 0.2, 0.9).normalize();
    const bodies = [1, 2.5, 4].map((y) => drop(stage, cube(1), [y / 9, y, 0], { quaternion }));
    const events = recordEvents(stage.world);
    stage.run(0.7);
    stage.root.position.sub(offset);
    stage.world.shiftOrigin(offset);
    stage.run(2);
    return { places: bodies.flatMap(({ object }) => [...object.position]), events };
  }
  const [still, shifted] = [await tumble(new Vector3()), await tumble(new Vector3(5e5, -3e3, 7))];
  expectNear(shifted.places, still.places, 1e-8);
  expect(typesOf(shifted.events)).toEqual(typesOf(still.events));
});

test('a body put deep in the ground comes out without being thrown', async () => {
  const stage = await createStage();
  stage.add(floor());
  const { object } = drop(stage, cube(1), [0, 0.1, 0]);
  stage.run(2, { after: () => expect(object.position.y).toBeLessThan(0.5 + 0.5 / G) });
  expectNear(object.position.y, 0.5, 1e-3);
});
