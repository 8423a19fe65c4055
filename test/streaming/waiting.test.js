import { setImmediate as nextTurn } from 'node:timers/promises';
import { Box3, PerspectiveCamera } from 'three';
import { ColliderStreamer, FloatingOrigin } from 'three-collide';
import { describe, expect, test } from 'vitest';
import { expectBetween, expectNear } from '../support/assertions.js';
import { createDriver } from '../support/driver.js';
import { floor, group, terrain } from '../support/scenes.js';
import { FRAME, ORIGIN, PLACES, recordEvents } from '../support/stage.js';
import { createWalker } from '../support/walker.js';

const never = () => new Promise(() => {});

function boundsAt(stage, x, half) {
  return new Box3(stage.point(x - half, -2, -half), stage.point(x + half, 2, half));
}

function stream(stage, anchor, options) {
  const streamer = new ColliderStreamer(stage.world, {
    anchors: [anchor],
    budgetMs: 1000,
    ...options,
  });
  const play = async (frames) => {
    for (let frame = 0; frame < frames; frame++) {
      streamer.update();
      stage.world.step(FRAME);
      await nextTurn();
    }
  };
  return { streamer, play };
}

describe.each(PLACES)('$name', (place) => {
  test.each(['respawn', 'stop', 'fall'])(
    'W3: a character waits for its tile (onVoid %s)',
    async (onVoid) => {
      const walker = await createWalker(place, null, { onVoid });
      const { root, feet, player } = walker;
      const { streamer, play } = stream(walker, walker.avatar);
      const first = root.add(floor(20)).children.at(-1);
      streamer.add(first);
      await play(5);
      expect(player.isGrounded).toBe(true);
      const [before, respawns] = [feet.clone(), recordEvents(player, ['respawn'])];
      let deliver;
      streamer.remove(first);
      streamer.add({
        bounds: boundsAt(walker, 0, 10),
        load: () =>
          new Promise((resolve) => {
            deliver = resolve;
          }),
      });
      walker.walk();
      await play(240);
      expect([feet, respawns]).toEqual([before, []]);
      walker.walk(0);
      deliver(root.add(floor(20).translateY(0.5)).children.at(-1));
      await play(5);
      expectNear(feet, [0, 0.5, 0], 5e-3);
      expect(player.isGrounded).toBe(true);
    },
  );

  test('a character that falls towards a flat tile with no collider yet stops at it', async () => {
    const walker = await createWalker(place, null, { start: [0, 200, 0], onVoid: 'fall' });
    const { streamer, play } = stream(walker, group().translateX(-1e4));
    streamer.add(walker.root.add(floor(20)).children.at(-1));
    await play(500);
    expectBetween(walker.feet.y, 0, 2.5);
    streamer.anchors.push(walker.avatar);
    await play(60);
    expectNear(walker.feet.y, 0, 5e-3);
  });

  test("a neighbour that never loads does not trap a character at a tile's edge", async () => {
    const walker = await createWalker(place, floor(20), { start: [9.9, 0, 0] });
    const { streamer, play } = stream(walker, walker.avatar);
    streamer.add({ bounds: boundsAt(walker, 20, 10), load: never });
    walker.walk(1, 180);
    await play(60);
    expectNear(walker.feet, [8.9, 0, 0], 0.02);
  });
});

test('a 50 km drive over streamed tiles holds memory level and never falls through', async () => {
  const driver = await createDriver(ORIGIN, group(), { maxSpeed: 60, start: [0, 0.5, 0] });
  const { world, root, car, chassis, position } = driver;
  const floating = new FloatingOrigin(
    world,
    root,
    chassis.add(new PerspectiveCamera()).children.at(-1),
  );
  const streamer = new ColliderStreamer(world, {
    anchors: [chassis],
    loadDistance: 150,
    unloadDistance: 250,
  });
  const heightAt = (x) => 1.5 * Math.sin(x / 60);
  for (let x = 0; x <= 50_400; x += 200) {
    const load = () =>
      root.add(terrain(200, 24, (along) => heightAt(x + along)).translateX(x)).children.at(-1);
    streamer.add({ bounds: boundsAt(driver, x, 100), load, unload: (tile) => root.remove(tile) });
  }
  car.throttle = 1;
  const peaks = [0, 0];
  let lowest = 0;
  for (let frame = 0; position.x < 50_000 && frame < 1e6; frame++) {
    floating.update();
    streamer.update();
    world.step(0.05);
    lowest = Math.min(lowest, position.y - heightAt(position.x));
    const half = position.x < 25_000 ? 0 : 1;
    peaks[half] = Math.max(peaks[half], world.stats.bytesInUse);
    await nextTurn();
  }
  expect(position.x).toBeGreaterThanOrEqual(50_000);
  expect(world.origin.x).toBeGreaterThan(49_000);
  expect(lowest).toBeGreaterThan(-0.05);
  expect(peaks[1]).toBeLessThan(1.05 * peaks[0]);
  expect(world.stats.bodies).toBeLessThanOrEqual(7);
  world.dispose();
});
