import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { expectBetween, expectNear } from '../support/assertions.js';
import { Figure } from '../support/oracle.js';
import { block, DEGREE, floor, group, ramp, wall } from '../support/scenes.js';
import { FAR, FRAME, ORIGIN, recordEvents, TILTED } from '../support/stage.js';
import {
  airborne,
  characterFigure,
  createWalker,
  highest,
  trace,
  WALK,
} from '../support/walker.js';

const REST = 0.005;
const slab = () => block([-2, -1, -2], [2, 0, 2]);

describe.each([ORIGIN, FAR, TILTED])('$name', (place) => {
  test.each([10, 30, 60, 144, 240])(
    'C7: a jump along a wall takes 1.02 s at %d Hz',
    async (rate) => {
      for (const facing of [-1, 1]) {
        const walker = await createWalker(place, group(floor(), wall(0.5, { facing })));
        walker.walk();
        walker.run(0.5, { rate });
        walker.player.jump(5);
        const frames = trace(walker, 2, { rate });
        expectNear(frames.find((frame) => frame.isGrounded).time, 10 / 9.81, 1 / rate);
        expectNear(highest(frames), 25 / 2 / 9.81, 0.01);
      }
    },
  );

  test('does not jump in the air, but steers there', async () => {
    const walker = await createWalker(place, floor(), { start: [0, 10, 0] });
    walker.run(0.5);
    walker.player.jump(5);
    walker.walk(2);
    walker.run(0.5);
    expectNear(walker.feet, [1, 10 - 9.81 / 2, 0], 0.01);
  });

  test('a small jump leaves the ground', async () => {
    const walker = await createWalker(place, floor());
    walker.run(0.1);
    walker.player.jump(0.7);
    expectNear(highest(trace(walker, 1, { rate: 240 })), 0.025, REST);
  });

  test.each([30, 240])('bumps its head and falls at once at %d Hz', async (rate) => {
    const walker = await createWalker(place, group(floor(), block([-5, 2.3, -5], [5, 3, 5])));
    walker.run(0.1);
    walker.player.jump(5);
    const frames = trace(walker, 1, { rate });
    const [rising, falling] = [(5 - Math.sqrt(25 - 9.81)) / 9.81, Math.sqrt(1 / 9.81)];
    expectBetween(highest(frames), 0.48, 0.5 + 1e-4);
    expectNear(frames.find((frame) => frame.isGrounded).time, rising + falling, 2 / rate);
  });

  test('jumps on to a ledge that it cannot step on', async () => {
    const walker = await createWalker(place, group(floor(), block([1, 0, -5], [9, 1, 5])));
    walker.walk();
    walker.run(1);
    walker.player.jump(5);
    walker.run(2);
    expectNear(walker.feet.y, 1, REST);
  });

  test('crouches under a beam, and stands only once it is clear', async () => {
    const walker = await createWalker(place, group(floor(), block([1, 1.2, -5], [3, 3, 5])));
    const { player, feet, run, walk } = walker;
    walk();
    run(1);
    expectNear(feet.x, 0.7, REST);
    expect(player.setHeight(1)).toBe(true);
    run(1);
    expect([player.setHeight(1.8), player.setHeight(1.21), player.setHeight(1.19)]).toEqual([
      false,
      false,
      true,
    ]);
    run(1);
    expect(player.setHeight(1.8)).toBe(true);
    expectNear(feet, [0.7 + 2 * WALK, 0, 0], 2 * REST);
  });

  test('does not stand up through a thin ceiling', async () => {
    const ceiling = floor();
    ceiling.position.y = 0.7;
    const { player } = await createWalker(place, group(floor(), ceiling), { height: 0.6 });
    expect(player.setHeight(3)).toBe(false);
  });

  describe.each([
    ['a plane', floor, 'mesh'],
    ['a slab', slab, 'mesh'],
    ['a solid', slab, 'box'],
    ['a thin slab', () => block([-2, -0.1, -2], [2, 0, 2]), 'mesh'],
  ])('in %s', (_, makeGround, shape) => {
    test.each([0.01, 0.3, 0.4, 0.7])('C10: a start %d deep ends on top', async (depth) => {
      const walker = await createWalker(place, null, { start: [50, 0, 0] });
      walker.add(makeGround(), { shape });
      walker.player.teleport(walker.point(0.2, -depth, 0.1));
      walker.run(FRAME);
      expectNear(walker.feet, [0.2, 0, 0.1], REST);
      expect(walker.player.isGrounded).toBe(true);
    });
  });

  test('C10: a new character inside the floor is on top after one step', async () => {
    const { feet, run } = await createWalker(place, floor(), { start: [0, -0.4, 0] });
    run(FRAME);
    expectNear(feet, [0, 0, 0], REST);
  });

  test.each([
    [0.9, 0.7],
    [1.1, 1.3],
  ])('a start at %d in a wall at 1 is freed to its own side', async (x, freed) => {
    const { feet, run } = await createWalker(place, group(floor(), wall(1)), {
      start: [x, -0.2, 0],
    });
    run(FRAME);
    expectNear(feet, [freed, 0, 0], 2 * REST);
  });

  test('C11: a 60 s delta in mid-jump counts as 0.1 s', async () => {
    const { world, player, feet, run } = await createWalker(place, floor());
    run(0.1);
    player.jump(5);
    run(0.2);
    world.step(60);
    expectNear(feet, [0, 5 * 0.3 - (9.81 * 0.09) / 2, 0], 0.01);
  });

  test('stays in a closed room when gravity turns over', async () => {
    const { world, player, feet, run, vector } = await createWalker(
      place,
      block([-4, 0, -4], [4, 8, 4]),
    );
    for (const [down, axis, level] of [
      [[0, 1, 0], 'y', 8],
      [[1, 0, 0], 'x', 4],
      [[-1, 0, 0], 'x', -4],
      [[0, -1, 0], 'y', 0],
    ]) {
      world.gravity.copy(vector(...down)).setLength(9.81);
      run(3);
      expectNear(feet[axis], level, REST);
      expect(player.isGrounded).toBe(true);
    }
  });

  test('lands on a plane after falling 5 km', async () => {
    const walker = await createWalker(place, floor(), { start: [0, 5000, 0] });
    const respawns = recordEvents(walker.player, ['respawn']);
    walker.run(33, { rate: 10 });
    expectNear(walker.feet, [0, 0, 0], REST);
    expect(respawns.length).toBe(0);
  });

  test('C12: respawns on safe ground after 3 s over nothing', async () => {
    const walker = await createWalker(place, slab());
    const respawns = recordEvents(walker.player, ['respawn']);
    walker.walk();
    walker.run(2);
    walker.walk(0);
    walker.run(2.3);
    expect(walker.feet.y).toBeLessThan(-20);
    walker.run(2);
    expect(respawns.length).toBe(1);
    expectNear(walker.feet.y, 0, 0.1);
    expect(airborne(trace(walker, 5))).toBe(0);
  });

  test('C12: respawns where it started if it never had ground', async () => {
    const walker = await createWalker(place, slab(), { start: [9, 5, 0] });
    const seen = [];
    walker.player.addEventListener('respawn', () => seen.push(walker.feet.clone()));
    walker.run(4);
    expect(seen.length).toBe(1);
    expectNear(seen[0], [9, 5, 0], 0.01);
  });

  test("C12: with 'fall' it goes on falling", async () => {
    const { feet, walk, run } = await createWalker(place, slab(), { onVoid: 'fall' });
    walk();
    run(8);
    expect(feet.y).toBeLessThan(-150);
  });

  test.each([
    [WALK, 0, 60],
    [WALK, 30, 240],
    [50, 45, 10],
  ])("C12: with 'stop' it stays on at %d m/s, %d° and %d Hz", async (speed, degrees, rate) => {
    const walker = await createWalker(place, slab(), { onVoid: 'stop' });
    walker.walk(speed, degrees);
    expect(airborne(trace(walker, 6, { rate }))).toBe(0);
    expectBetween(walker.feet.x, 1.5, 2.3);
    walker.walk(-1, degrees);
    expect(trace(walker, 0.5)[0].move.x).toBeLessThan(-0.01);
  });

  test("with 'stop' it still drops to a lower floor", async () => {
    const { feet, walk, run } = await createWalker(
      place,
      group(floor(), block([-2, 0, -2], [2, 20, 2])),
      { start: [0, 20, 0], onVoid: 'stop' },
    );
    walk();
    run(5);
    expectNear(feet.y, 0, REST);
  });

  describe.each(['respawn', 'stop', 'fall'])('with onVoid %s', (onVoid) => {
    test.each([0.1, WALK])('C12: crosses a 5 cm crack at %d m/s', async (speed) => {
      const scenery = group(slab(), block([2.05, -1, -2], [9, 0, 2]));
      const walker = await createWalker(place, scenery, { start: [1, 0, 0], onVoid });
      walker.walk(speed);
      expect(airborne(trace(walker, 2 / speed))).toBe(0);
      expectNear(walker.feet, [3, 0, 0], 0.02);
    });
  });
});

test('is not trapped between two slopes too steep to stand on', async () => {
  const other = ramp(60 * DEGREE, { start: 0 });
  other.rotation.y = Math.PI;
  const gully = group(ramp(60 * DEGREE, { start: 0 }), other);
  const walker = await createWalker(ORIGIN, gully, { start: [0.5, 3, 0] });
  walker.run(3);
  expectBetween(characterFigure(walker.feet).gap(Figure.of(gully)), -1e-4, REST);
  expect(walker.player.velocity.length()).toBeLessThan(0.01);
  walker.walk(WALK, 90);
  walker.run(1);
  expectNear(walker.feet.z, WALK, 0.02);
});

test.each([
  [{ radius: 0 }, /radius/],
  [{ radius: Number.NaN }, /radius/],
  [{ height: 0.5 }, /height/],
  [{ stepHeight: -1 }, /stepHeight/],
  [{ maxSlopeAngle: 45 }, /maxSlopeAngle/],
  [{ onVoid: 'fly' }, /onVoid/],
])('a character with %j is refused', async (options, message) => {
  await expect(createWalker(ORIGIN, floor(), options)).rejects.toThrow(message);
});

test('non-finite input is an error, and the character stays where it was', async () => {
  const { world, player, feet, run, walk } = await createWalker(ORIGIN, floor());
  run(0.1);
  const rest = feet.clone();
  const bad = new Vector3(Number.NaN, 0, Infinity);
  expect(() => player.move(bad)).toThrow(/displacement/);
  expect(() => player.teleport(bad)).toThrow(/position/);
  expect(() => player.jump(Number.NaN)).toThrow(/speed/);
  expect(() => player.setHeight(0.1)).toThrow(/height/);
  const errors = [];
  world.addEventListener('error', ({ error }) => errors.push(error.message));
  player.desiredVelocity.copy(bad);
  run(FRAME);
  expect(errors.join()).toMatch(/desiredVelocity/);
  expectNear(feet, rest, 1e-9);
  walk();
  run(1);
  expectNear(feet.x, WALK, 1e-3);
});
