import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { expectBetween, expectNear, GRAZE, STOP_GAP } from '../support/assertions.js';
import { ball, block, box, floor, group, wall } from '../support/scenes.js';
import { createStage, FRAME, PLACES, recordEvents, typesOf } from '../support/stage.js';

const SHAPES = [{ type: 'sphere', radius: 0.1 }, 'box', 'mesh'];

describe.each(PLACES)('$name', (place) => {
  describe.each(SHAPES)('a swept %j', (shape) => {
    async function withCrate(position, options) {
      const stage = await createStage(place);
      const crate = box([0.2, 0.2, 0.2], position);
      stage.add(crate, { type: 'swept', shape, ...options });
      return { stage, crate };
    }

    test.each(['slide', 'stop'])('that would %s ends ahead of a fast paddle', async (response) => {
      const { stage, crate } = await withCrate([0, 0, 0], { response });
      const paddle = wall(-2, { size: 2 });
      stage.add(paddle, { type: 'kinematic' });
      paddle.position.x = 3;
      const { events } = stage.world.step(FRAME);
      expect(paddle.position.x).toBe(3);
      expectBetween(crate.position.x, 3.1 - GRAZE, 3.1 + STOP_GAP);
      expect(typesOf(events)).toEqual(['contactstart']);
      expectNear(events[0].time * 300, 1.9, 2e-3);
      expectNear(events[0].speed, 300, 0.1);
    });

    test('is pushed slowly along a floor, and left behind on the way back', async () => {
      const { stage, crate } = await withCrate([0, 0.1, 0]);
      const paddle = block([-1, 0, -1], [-0.5, 1, 1]);
      stage.add(floor(20, 20));
      stage.add(paddle, { type: 'kinematic', shape: 'box' });
      stage.run(3, { before: () => paddle.translateX(FRAME) });
      stage.run(1, { before: () => paddle.translateX(-FRAME) });
      expectNear(crate.position, [2.6, 0.1, 0], STOP_GAP);
    });

    test('meets a paddle that comes the other way', async () => {
      const { stage, crate } = await withCrate([5, 0, 0]);
      const paddle = wall(-5, { size: 2 });
      stage.add(paddle, { type: 'kinematic' });
      paddle.position.x = 2;
      crate.position.x = -20;
      stage.world.step(FRAME);
      expectBetween(crate.position.x, 2.1 - GRAZE, 2.1 + STOP_GAP);
    });

    test.each([1, 5, 60])('stays in front of a door that swings in %d frames', async (frames) => {
      const { stage, crate } = await withCrate([1, 0, -0.4]);
      const door = group(block([0, -1, -0.01], [8, 1, 0.01]));
      stage.add(door, { type: 'kinematic' });
      for (let frame = 1; frame <= frames; frame++) {
        door.rotation.y = (1.5 * frame) / frames;
        stage.world.step(FRAME);
        const seenFromDoor = crate.position
          .clone()
          .applyAxisAngle(new Vector3(0, 1, 0), -door.rotation.y);
        expect(seenFromDoor.z).toBeLessThan(-0.11 + STOP_GAP);
      }
      expectBetween(crate.position.length(), 1, 3);
    });

    test.each([1, 10, 200])('crushed in %d frames stays on its side of a wall', async (frames) => {
      const { stage, crate } = await withCrate([-1, 0, 0]);
      const press = box([1, 3, 3], [-2, 0, 0]);
      stage.add(wall(0));
      stage.add(press, { type: 'kinematic', shape: 'box' });
      for (let frame = 0; frame < frames; frame++) {
        press.position.x += 4 / frames;
        stage.world.step(FRAME);
        expect(crate.position.x).toBeLessThan(-0.1 + STOP_GAP);
      }
      expectNear(press.position.x, 2, 1e-9);
    });

    test('is lifted by a platform', async () => {
      const { stage, crate } = await withCrate([0, 0.1, 0]);
      const lift = block([-1, -0.2, -1], [1, 0, 1]);
      stage.add(lift, { type: 'kinematic' });
      const events = recordEvents(stage.world);
      stage.run(2, { before: () => lift.translateY(3 * FRAME) });
      expectNear(crate.position, [0, 6.1, 0], STOP_GAP);
      expect(typesOf(events)).toEqual(['contactstart']);
    });
  });

  test('a pushed body does not pass through its swept neighbours', async () => {
    const stage = await createStage(place);
    const row = [0, 1, 2].map((x) => ball(0.2, [x, 0, 0]));
    for (const sphere of row) stage.add(sphere, { type: 'swept', shape: 'sphere' });
    const paddle = wall(-1, { size: 2 });
    stage.add(paddle, { type: 'kinematic' });
    stage.run(1, { before: () => paddle.translateX(0.1) });
    expect(row[1].position.x - row[0].position.x).toBeGreaterThan(0.399);
    expect(row[2].position.x - row[1].position.x).toBeGreaterThan(0.399);
    expect(row[0].position.x).toBeGreaterThan(0.599);
  });

  describe.each(['static', 'kinematic'])('swung through a %s post', (type) => {
    test.each([false, true])('a sword with reportAll %s', async (reportAll) => {
      const stage = await createStage(place);
      const blade = block([0, -0.01, -0.001], [1, 0.01, 0.001]);
      const sword = group(blade);
      const post = box([0.002, 1, 0.002], [0.9 * Math.cos(1), 0, -0.9 * Math.sin(1)]);
      stage.add(sword, { type: 'kinematic', reportAll });
      stage.add(post, { type });
      const events = recordEvents(stage.world);
      sword.rotation.y = 2;
      stage.run(2 * FRAME);
      expect(sword.rotation.y).toBe(2);
      expect(typesOf(events)).toEqual(reportAll ? ['contactstart', 'contactend'] : []);
      if (!reportAll) return;
      expectNear(events[0].time / FRAME, 0.5, 3e-3);
      expect([events[0].objectA, events[0].objectB]).toContain(blade);
    });
  });
});
