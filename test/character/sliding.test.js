import { CylinderGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { expectBetween, expectNear } from '../support/assertions.js';
import {
  block,
  box,
  DEGREE,
  floor,
  group,
  merge,
  mesh,
  ramp,
  tiles,
  wall,
} from '../support/scenes.js';
import { FAR, ORIGIN, recordEvents, TILTED, typesOf } from '../support/stage.js';
import { airborne, createWalker, highest, trace, WALK } from '../support/walker.js';

const REST = 0.005;

function wedge(degrees) {
  const sides = [-1, 1].map((side) => {
    const plane = wall(8);
    plane.rotation.y = (90 + (side * degrees) / 2) * DEGREE;
    return plane;
  });
  return group(floor(), ...sides);
}

function panelledWall() {
  const panels = tiles();
  panels.rotation.z = 90 * DEGREE;
  panels.position.x = 0.31;
  return panels;
}

describe.each([ORIGIN, FAR, TILTED])('$name', (place) => {
  describe.each([0, 0.2])('over tiles %d thick', (thickness) => {
    test.each([0, 17, 45])('C4: walks smoothly at %d°', async (degrees) => {
      const walker = await createWalker(place, tiles({ thickness }), { start: [-8, 0, -7.5] });
      walker.run(0.2);
      const { y } = walker.feet;
      walker.walk(WALK, degrees);
      for (const { feet, move, isGrounded } of trace(walker, 10)) {
        expectNear(feet.y, y, 5e-5);
        expectNear((move.length() * 60) / WALK, 1, 0.01);
        expect(isGrounded).toBe(true);
      }
    });
  });

  describe.each([
    ['a plane', () => wall(0.31)],
    ['separate panels', panelledWall],
    ['a ledge', () => block([0.31, 0, -50], [2, 0.4, 50])],
    ['a steep slope', () => ramp(60 * DEGREE, { start: 0.18 })],
  ])('pushing into %s', (_, makeWall) => {
    test.each([10, 45, 80])('C5: slides along it at %d°', async (degrees) => {
      for (const [speed, rate] of [
        [WALK, 60],
        [4, 20],
        [0.3, 240],
      ]) {
        const walker = await createWalker(place, group(floor(), makeWall()), { start: [0, 0, -5] });
        walker.walk(speed, 90 - degrees);
        for (const { move } of trace(walker, 2, { rate })) {
          expectNear((move.z * rate) / (speed * Math.cos(degrees * DEGREE)), 1, 0.01, `${rate} Hz`);
        }
        expectNear([walker.feet.x, walker.feet.y], [0.007, 0], 2 * REST);
      }
    });
  });

  test.each([
    [5, 60],
    [20, 75],
    [-20, 60],
  ])(
    'stays on the ground going downhill at %d° along a bank of %d°',
    async (descent, steepness) => {
      const [ground, bank] = [floor(), wall(0.5)];
      ground.rotation.x = descent * DEGREE;
      bank.rotation.z = (steepness - 90) * DEGREE;
      const walker = await createWalker(place, group(ground, bank));
      walker.run(0.3);
      walker.walk(WALK, 60);
      expect(airborne(trace(walker, 4))).toBe(0);
      expect(walker.feet.z).toBeGreaterThan(4);
    },
  );

  test.each([
    ['a 20° wedge', () => wedge(20)],
    ['a 6° wedge', () => wedge(6)],
    ['a 120° corner', () => wedge(120)],
    ['the foot of a 60° slope', () => ramp(60 * DEGREE)],
    ['the foot of a 48° slope', () => ramp(48 * DEGREE)],
  ])('C6: gains nothing by jumping into %s', async (_, makeScenery) => {
    const walker = await createWalker(place, makeScenery(), { start: [0, 0, 0.05] });
    walker.walk();
    walker.run(7);
    const rest = walker.feet.clone();
    for (const { feet } of trace(walker, 1)) expectNear(feet, rest, 1e-4);
    for (let jump = 0; jump < 20; jump++) {
      walker.player.jump(5);
      expectBetween(highest(trace(walker, 2)), 1.2, 1.28 + REST);
      expectNear(walker.feet.y, 0, REST);
    }
    walker.walk(-WALK);
    expectNear(trace(walker, 1 / 60)[0].move.x * 60, -WALK, 0.01 * WALK);
  });

  test.each([
    [50, 10],
    [1000, 60],
    [100_000, 10],
  ])('C11: a thin wall holds at %d m/s and %d Hz', async (speed, rate) => {
    for (const facing of [-1, 1]) {
      const walker = await createWalker(place, group(floor(), wall(7, { facing })));
      walker.walk(speed);
      walker.run(1, { rate });
      expectNear(walker.feet, [6.7, 0, 0], 2 * REST);
    }
  });

  test('C13: a wall of a one-mesh level is one contact, and the floor another', async () => {
    const level = merge(floor(20, 10), wall(2, { size: 20, segments: 10 }));
    const walker = await createWalker(place, level);
    const events = recordEvents(walker.player);
    walker.run(0.5);
    expect(typesOf(events.splice(0))).toEqual(['contactstart']);
    walker.walk(WALK, 30);
    walker.run(4);
    walker.walk(-WALK);
    walker.run(1);
    expect(typesOf(events)).toEqual(['contactstart', 'contactend']);
    expectNear(events[0].speed, WALK * Math.cos(30 * DEGREE), 0.02);
    for (const event of events) {
      expect(event.bodyA).toBe(walker.player.body);
      expect(event.objectB).toBe(level);
      expectNear(walker.localVector(event.normal), [-1, 0, 0], 1e-3);
    }
    expect(walker.player.groundObject).toBe(level);
  });

  test.each([WALK, 100])(
    'passes a trigger at %d m/s with one entry and one exit',
    async (speed) => {
      const walker = await createWalker(place, floor(1000));
      walker.add(box([1, 1, 1], [2.5, 1, 0]), { trigger: true });
      const events = recordEvents(walker.player, ['triggerenter', 'triggerexit']);
      walker.walk(speed);
      walker.run(3);
      expect(typesOf(events)).toEqual(['triggerenter', 'triggerexit']);
      expectNear(walker.feet.x, 3 * speed, 1e-3);
    },
  );

  test.each(['mesh', 'convex', 'capsule'])('slides round a pillar that is a %s', async (shape) => {
    const walker = await createWalker(place, floor());
    walker.add(mesh(new CylinderGeometry(0.5, 0.5, 8, 32), [2, 1, 0.2]), { shape });
    walker.walk();
    expect(airborne(trace(walker, 5))).toBe(0);
    expect(walker.feet.x).toBeGreaterThan(4);
    expectBetween(walker.feet.z, -0.75, -0.59);
  });

  test.each([
    [0.62, 1.82, true],
    [0.58, 2.5, false],
    [2, 1.78, false],
  ])('a doorway %d wide and %d high lets it through: %s', async (width, height, fits) => {
    const frame = [
      block([2, 0, width / 2], [2.2, 3, 5]),
      block([2, 0, -5], [2.2, 3, -width / 2]),
      block([2, height, -5], [2.2, 3, 5]),
    ];
    const walker = await createWalker(place, group(floor(), ...frame), { start: [0, 0, 0.1] });
    walker.walk();
    const frames = trace(walker, 4);
    expect(walker.feet.x > 2).toBe(fits);
    expect(airborne(frames)).toBe(0);
    for (const { feet } of frames) expectNear(feet.y, 0, REST);
  });

  test('walks through what its mask leaves out', async () => {
    const walker = await createWalker(place, floor(), { mask: 1 });
    walker.add(wall(1), { group: 2 });
    walker.walk();
    walker.run(2);
    expectNear(walker.feet, [2 * WALK, 0, 0], REST);
  });

  test('move goes at once, and slides', async () => {
    const { player, feet, vector } = await createWalker(place, group(floor(), wall(1)));
    player.move(vector(5, 0, 2));
    expectNear(feet, [0.7, 0, 2], 2 * REST);
  });

  test('takes its velocity at once, without the part along up', async () => {
    const { player, feet, run, vector, localVector } = await createWalker(place, floor());
    player.desiredVelocity.copy(vector(2, 9, -1));
    run(1);
    expectNear(feet, [2, 0, -1], REST);
    expectNear(localVector(player.velocity), [2, 0, -1], 1e-3);
  });
});
