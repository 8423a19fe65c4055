import { describe, expect, test } from 'vitest';
import { expectBetween, expectNear } from '../support/assertions.js';
import { block, DEGREE, floor, group, profile, ramp, stairs } from '../support/scenes.js';
import { FAR, ORIGIN, TILTED, Z_UP } from '../support/stage.js';
import { airborne, createWalker, highest, trace, WALK } from '../support/walker.js';

const REST = 0.005;
const GAITS = [
  [WALK, 60],
  [0.2, 240],
  [6, 30],
  [12, 10],
];

/** Walks until it would be 2 m past x = 1, and returns the walker with its frames. */
async function approach(place, scenery, options, degrees, [speed, rate]) {
  const walker = await createWalker(place, scenery, options);
  walker.walk(speed, degrees);
  const frames = trace(walker, 3 / (speed * Math.cos(degrees * DEGREE)), { rate });
  return { ...walker, frames, label: `${degrees}° at ${speed} m/s and ${rate} Hz` };
}

describe.each([ORIGIN, FAR, Z_UP, TILTED])('$name', (place) => {
  describe.each([
    [0.18, 0.28],
    [0.25, 0.2],
    [0.2, 0.1],
  ])('stairs of %d by %d', (rise, tread) => {
    test.each([0.1, WALK, 6])('C1: are climbed at %d m/s at any frame rate', async (speed) => {
      const goal = 1 + 8 * tread;
      const times = [];
      for (const rate of [30, 60, 144, 240]) {
        const walker = await createWalker(place, stairs({ rise, tread }));
        walker.walk(speed);
        const frames = trace(walker, (2 * goal) / speed, { rate });
        const arrival = frames.find((frame) => frame.feet.x >= goal);
        expect(arrival, `${rate} Hz`).toBeDefined();
        expectNear(walker.feet.y, 8 * rise, REST);
        expect(airborne(frames), `${rate} Hz`).toBe(0);
        times.push(arrival.time - (arrival.feet.x - goal) / arrival.move.x / rate);
      }
      expect(Math.max(...times) / Math.min(...times)).toBeLessThan(1.05);
    });

    test.each([30, 60, 240])('C9: are run down on the ground at %d Hz', async (rate) => {
      const start = [2 + 8 * tread, 8 * rise, 0];
      const walker = await createWalker(place, stairs({ rise, tread }), { start });
      walker.run(0.1);
      walker.walk(-6);
      expect(airborne(trace(walker, 1, { rate }))).toBe(0);
      expectNear(walker.feet.y, 0, REST);
    });
  });

  describe.each([
    { stepHeight: 0.3 },
    { stepHeight: 0.5, radius: 0.2 },
    { stepHeight: 0.2, radius: 0.5 },
    { stepHeight: 0.1, radius: 0.5 },
    { stepHeight: 0.05, radius: 0.05, height: 0.3 },
  ])('with %j', (options) => {
    const ledge = (height) => group(floor(), block([1, 0, -50], [50, height, 50]));

    test.each([0, 30, 60, 80])('C2: ledges are told apart from %d°', async (degrees) => {
      for (const gait of GAITS) {
        const low = await approach(place, ledge(options.stepHeight - 0.01), options, degrees, gait);
        expectNear(low.feet.y, options.stepHeight - 0.01, REST, low.label);
        expect(low.feet.x, low.label).toBeGreaterThan(2);
        const high = await approach(
          place,
          ledge(options.stepHeight + 0.01),
          options,
          degrees,
          gait,
        );
        expect(highest(high.frames), high.label).toBeLessThan(REST);
        expect(high.feet.x, high.label).toBeLessThan(1);
      }
    });
  });

  describe.each([45, 25, 60])('with a slope limit of %d°', (limit) => {
    const options = { maxSlopeAngle: limit * DEGREE };

    test.each([0, 30, 60, 80])('C2: slopes are told apart from %d°', async (degrees) => {
      for (const gait of GAITS) {
        const low = await approach(place, ramp((limit - 1) * DEGREE), options, degrees, gait);
        expectNear(
          low.feet.x,
          low.frames.length * low.frames[0].time * gait[0] * Math.cos(degrees * DEGREE),
          0.03,
          low.label,
        );
        expect(airborne(low.frames), low.label).toBe(0);
        const high = await approach(place, ramp((limit + 1) * DEGREE), options, degrees, gait);
        expect(highest(high.frames), high.label).toBeLessThan(REST);
      }
    });
  });

  test.each([
    ['a 30° ramp', () => ramp(30 * DEGREE), [5, 2.4, 0]],
    ['a 44° ramp', () => ramp(44 * DEGREE), [5, 4.1, 0]],
    ['the nose of a step', () => stairs({ count: 1 }), [0.9, 0.2, 0]],
    ['the middle of some stairs', () => stairs(), [1.7, 0.8, 0]],
  ])('C3: stands still on %s', async (_, makeScenery, start) => {
    const walker = await createWalker(place, makeScenery(), { start });
    walker.run(1);
    const rest = walker.feet.clone();
    expectNear(rest.x, start[0], 1e-3);
    expect(airborne(trace(walker, 60))).toBe(0);
    expectNear(walker.feet, rest, 1e-3);
  });

  test('C3: slides off a 50° ramp', async () => {
    const walker = await createWalker(place, ramp(50 * DEGREE), { start: [4, 3.8, 0] });
    expect(airborne(trace(walker, 0.5))).toBe(30);
    walker.run(3);
    expectNear(walker.feet.y, 0, REST);
    expect(walker.player.isGrounded).toBe(true);
  });

  test.each([20, 60, 240])('C9: runs down 30° on the ground at %d Hz', async (rate) => {
    const start = [12, 10 * Math.tan(30 * DEGREE), 0];
    const walker = await createWalker(place, ramp(30 * DEGREE), { start });
    walker.run(0.1);
    walker.walk(-6);
    expect(airborne(trace(walker, 1, { rate }))).toBe(0);
    expectNear(walker.localVector(walker.player.groundNormal), [-0.5, Math.sqrt(0.75), 0], 1e-3);
    expect(airborne(trace(walker, 1.5, { rate }))).toBe(0);
    expectNear(walker.feet, [-3, 0, 0], 0.05);
  });

  test.each(GAITS)('C9: falls freely from a 1 m drop at %d m/s and %d Hz', async (speed, rate) => {
    const walker = await createWalker(place, stairs({ count: 1, rise: 1 }), { start: [1.2, 1, 0] });
    walker.walk(-speed);
    const frames = trace(walker, 1 + 0.6 / speed, { rate });
    expectBetween(airborne(frames) / rate, 0.36 - 1 / rate, 1);
    expectNear(walker.feet.y, 0, REST);
  });

  test.each([10, 30, -20])(
    'ledges are told apart at the end of a slope of %d°',
    async (degrees) => {
      const level = 2 * Math.tan(degrees * DEGREE);
      for (const height of [0.28, 0.32]) {
        const scenery = profile([
          [-5, 0],
          [1, 0],
          [3, level],
          [3, level + height],
          [9, level + height],
        ]);
        const { feet, walk, run } = await createWalker(place, scenery);
        walk();
        run(3);
        expect(feet.x > 3, `a ledge of ${height}`).toBe(height < 0.3);
      }
    },
  );

  test('does not step up where there is no headroom', async () => {
    const scenery = group(stairs({ count: 1, rise: 0.2 }), block([0.5, 1.9, -5], [9, 2, 5]));
    const { feet, frames } = await approach(place, scenery, {}, 0, GAITS[0]);
    expect(feet.x).toBeLessThan(1);
    expect(highest(frames)).toBeLessThan(0.1 + REST);
  });

  test('steps up under a ceiling that leaves just enough room', async () => {
    const scenery = group(stairs({ count: 1, rise: 0.1 }), block([-5, 1.92, -5], [9, 2, 5]));
    for (const gait of GAITS) {
      const { feet, label } = await approach(place, scenery, {}, 0, gait);
      expect(feet.x, label).toBeGreaterThan(2);
    }
  });

  test('steps over a rail, and up open treads', async () => {
    const treads = [1, 2, 3, 4].map((at) =>
      block(
        [1 + 0.3 * at, 0.2 * at - 0.02, -5],
        [1.3 + 0.3 * at + (at === 4 ? 9 : 0), 0.2 * at, 5],
      ),
    );
    for (const gait of GAITS) {
      const scenery = group(
        floor(),
        block([0.5, 0, -5], [0.52, 0.25, 5]),
        ...treads.map((tread) => tread.clone()),
      );
      const { feet, label } = await approach(place, scenery, {}, 0, gait);
      expectNear(feet.y, 0.8, REST, label);
    }
  });

  test('does not climb a wall by ledges too narrow to stand on', async () => {
    for (const gait of GAITS) {
      const scenery = stairs({ count: 20, rise: 0.2, tread: 0.01 });
      const { frames, label } = await approach(place, scenery, {}, 0, gait);
      expect(highest(frames), label).toBeLessThan(0.3 + REST);
    }
  });

  test('climbs a kerb with a steep bevel', async () => {
    for (const gait of GAITS) {
      const kerb = profile([
        [-9, 0],
        [1, 0],
        [1.1, 0.25],
        [9, 0.25],
      ]);
      const { feet, label } = await approach(place, kerb, {}, 0, gait);
      expectNear(feet.y, 0.25, REST, label);
    }
  });
});
