import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { expectBetween, expectNear, GRAZE } from '../support/assertions.js';
import { createDriver } from '../support/driver.js';
import { Figure } from '../support/oracle.js';
import {
  block,
  box,
  DEGREE,
  floor,
  group,
  profile,
  ramp,
  stairs,
  wall,
} from '../support/scenes.js';
import { FAR, FRAME, ORIGIN, recordEvents, TILTED, typesOf } from '../support/stage.js';

const SETUPS = [ORIGIN, FAR, TILTED].flatMap((place) => [
  [`${place.name}, on probes`, place, false],
  [`${place.name}, on wheels`, place, true],
]);

describe.each(SETUPS)('%s', (_, place, withWheels) => {
  const drive = (scenery, options) => createDriver(place, scenery, { withWheels, ...options });

  test('is not lifted through a ceiling when it is put in a wall', async () => {
    const garage = group(floor(), block([-9, 2, -9], [9, 2.1, 9]), block([1, 0, -9], [1.2, 2, 9]));
    const { position, run } = await drive(garage);
    run(1);
    expectNear(position.y, 0, 0.01);
  });

  test.each([20, 60, 240])('V1: takes a 20° ramp flat out at %d Hz', async (rate) => {
    const hill = ramp(20 * DEGREE, { start: 190, run: 300 });
    const { car, position, pitch, run } = await drive(hill, { maxSpeed: 40 });
    car.throttle = 1;
    const after = () => {
      expect(car.isGrounded, `at ${position.x}`).toBe(true);
      if (position.x < 200) return;
      expectNear(pitch(), 20, 0.5);
      expectNear(position.y, (position.x - 190) * Math.tan(20 * DEGREE), 0.01);
    };
    run(10, { rate, after });
    expect(position.x).toBeGreaterThan(230);
    expect(car.speed).toBeGreaterThan(30);
  });

  test.each([1, 0.3])('V1: passes gaps and a bridge at throttle %d', async (throttle) => {
    const slabs = Array.from({ length: 150 }, (_, at) =>
      block([3 * at - 6, -1, -5], [3 * at - 3.05, 0, 5]),
    );
    const road = group(...slabs, block([5, 3, -9], [300, 3.3, 9]));
    const { car, position, pitch, run } = await drive(road, { maxSpeed: 40 });
    car.throttle = throttle;
    const after = () => {
      expectNear(position.y, 0, 0.01, `at ${position.x}`);
      expectNear(pitch(), 0, 0.5, `at ${position.x}`);
      expect(car.isGrounded).toBe(true);
    };
    run(10, { after });
    expectNear(car.speed / (40 * throttle ** 3), 1, 0.15);
  });

  test.each([
    [5, 60],
    [40, 10],
    [2000, 60],
  ])('V2: a thin wall stops it at %d m/s and %d Hz', async (maxSpeed, rate) => {
    const barrier = wall(30);
    const { car, position, run } = await drive(group(floor(), barrier), {
      maxSpeed,
      acceleration: 10 * maxSpeed,
    });
    const events = recordEvents(car);
    car.throttle = 1;
    run(8, { rate, after: () => expect(position.x).toBeLessThan(28.001) });
    expectNear(position, [28, 0, 0], 0.01);
    expect(typesOf(events.filter((event) => event.objectB === barrier))).toEqual(['contactstart']);
    car.throttle = -((1 / maxSpeed) ** (1 / 3));
    run(1);
    expect(position.x).toBeLessThan(27.7);
  });

  test.each([15, 45])(
    'V2: slides along a wall met at %d°, whatever the steering',
    async (degrees) => {
      const barrier = wall(20, { size: 1000 });
      barrier.rotation.y = (90 - degrees) * DEGREE;
      const { car, chassis, position, run } = await drive(group(floor(1000), barrier));
      const obstacle = Figure.of(barrier);
      const after = () =>
        expect(Figure.of(chassis.children[0]).clearance(obstacle, 1)).toBeGreaterThan(-GRAZE);
      car.throttle = 0.8;
      run(6, { after });
      expect(position.x).toBeGreaterThan(25);
      run(4, { before: (time) => Object.assign(car, { steering: Math.sin(3 * time) }), after });
      expect(position.y).toBeLessThan(0.01);
    },
  );

  test.each([30, 144])('V2: flies off a cliff on a parabola and lands at %d Hz', async (rate) => {
    const cliff = profile([
      [-9, 0],
      [60, 0],
      [60, -20],
      [400, -20],
    ]);
    const { car, position, pitch, run } = await drive(cliff, { maxSpeed: 20 });
    const flight = [];
    car.throttle = 1;
    run(10, { rate, after: () => car.isGrounded || flight.push(position.clone()) });
    expectNear(flight.length / rate, Math.sqrt(40 / 9.81), 0.2);
    for (let at = Math.ceil(rate / 4); at < flight.length - rate / 4; at++) {
      const bend = flight[at - 1]
        .clone()
        .add(flight[at + 1])
        .addScaledVector(flight[at], -2);
      expectNear(bend.multiplyScalar(rate ** 2), [0, -9.81, 0], 0.1);
    }
    expectNear([position.y, pitch()], [-20, 0], 0.01);
    expect(position.x).toBeGreaterThan(120);
  });

  test.each([5, 20])('creeps off a cliff of %d m and drives on', async (height) => {
    const cliff = profile([
      [-9, 0],
      [5, 0],
      [5, -height],
      [400, -height],
    ]);
    const { car, position, pitch, run } = await drive(cliff, { maxSpeed: 1 });
    car.throttle = 1;
    run(20);
    expectNear([position.y, pitch()], [-height, 0], 0.01);
    expect(position.x).toBeGreaterThan(10);
  });

  test.each([1, 0.5, -0.5])('tends to the cube of a throttle of %d', async (throttle) => {
    const { car, position, run } = await drive(floor(5000));
    car.throttle = throttle;
    run(0.5);
    expect(Math.abs(car.speed)).toBeLessThanOrEqual(4 + 1e-6);
    run(30);
    const { x } = position;
    run(1);
    expectNear([car.speed, position.x - x], Array(2).fill(30 * throttle ** 3), 0.05);
  });

  test('brakes to a stand and stays there, on a slope too', async () => {
    const { car, position, run } = await drive(ramp(15 * DEGREE, { start: 5, run: 200 }));
    car.throttle = 1;
    run(3);
    Object.assign(car, { throttle: 0, brake: 1 });
    run(4);
    const rest = position.clone();
    run(5);
    expect(rest.y).toBeGreaterThan(3);
    expectNear(position, rest, 1e-3);
    expectNear(car.speed, 0, 1e-6);
  });

  test('steers left for a positive input, by its cube', async () => {
    const turnAt = async (steering) => {
      const { car, forward, run } = await drive(floor());
      Object.assign(car, { throttle: 0.4, steering });
      run(2);
      return Math.atan2(-forward().z, forward().x);
    };
    const [full, half, right] = [await turnAt(1), await turnAt(0.5), await turnAt(-1)];
    expect(full).toBeGreaterThan(0.3);
    expectNear(right, -full, 1e-3);
    expectBetween(half / full, 0.1, 0.14);
  });

  test.each([30, 40, -30, -40])('gets up and down a slope of %d°', async (degrees) => {
    const { car, position, run } = await drive(ramp(degrees * DEGREE, { start: 5 }));
    car.throttle = 0.55;
    run(8);
    expect(position.x).toBeGreaterThan(25);
    expectNear(position.y, 10 * Math.tan(degrees * DEGREE), 0.01);
  });

  test('rolls with a bank', async () => {
    const bank = floor(200);
    bank.rotation.x = 15 * DEGREE;
    const { car, position, pitch, roll, run } = await drive(bank, { start: [0, 0.5, 0] });
    run(1);
    car.throttle = 0.6;
    run(3);
    expectNear([roll(), pitch()], [15, 0], 0.5);
    expectNear(position.y, -position.z * Math.tan(15 * DEGREE), 0.01);
  });

  test.each([
    [0.2, true],
    [0.6, false],
  ])('gets over a kerb of %d: %s', async (rise, passes) => {
    for (const throttle of [0.4, 1]) {
      const { car, position, run } = await drive(stairs({ count: 1, rise, start: 5 }));
      car.throttle = throttle;
      run(throttle < 1 ? 6 : 3);
      expect(position.x > 5).toBe(passes);
      expectNear(position.y, passes ? rise : 0, 0.01);
    }
  });

  test.each([5, -0.2, -0.6])('a start at a height of %d ends on the ground', async (height) => {
    const { car, position, run } = await drive(floor(), { start: [0, height, 0] });
    run(FRAME);
    expect(car.isGrounded).toBe(height < 0);
    run(2);
    expectNear(position, [0, 0, 0], 0.01);
  });

  test('reports a trigger, and teleports to a stand', async () => {
    const { car, position, add, run, point } = await drive(floor(500));
    add(box([1, 1, 1], [40, 1, 0]), { trigger: true });
    const events = recordEvents(car, ['triggerenter', 'triggerexit']);
    car.throttle = 1;
    run(5);
    car.throttle = 0;
    car.teleport(point(0, 0, 7));
    expectNear(position, [0, 0, 7], 0.01);
    run(1);
    expectNear(position, [0, 0, 7], 0.01);
    expect(typesOf(events)).toEqual(['triggerenter', 'triggerexit']);
  });

  test('is pushed by a kinematic wall', async () => {
    const { position, add, run } = await drive(floor());
    const pusher = wall(-3, { size: 6 });
    add(pusher, { type: 'kinematic' });
    run(1, { before: () => pusher.translateX(0.1) });
    expectNear(position, [5, 0, 0], 0.02);
  });
});

test('wheels roll with the ground, and the front ones steer', async () => {
  const { car, wheels, position, run } = await createDriver(ORIGIN, floor(), { withWheels: true });
  const axisOf = (wheel, ...local) => new Vector3(...local).applyQuaternion(wheel.quaternion);
  car.throttle = 0.3;
  run(1);
  const angle = position.x / 0.35;
  expect(angle).toBeGreaterThan(1);
  for (const wheel of wheels)
    expectNear(axisOf(wheel, 0, 1, 0), [0, Math.cos(angle), Math.sin(angle)], 0.02);
  car.steering = 1;
  run(1);
  const steered = wheels.map((wheel) => -Math.asin(axisOf(wheel, 1, 0, 0).z));
  expectNear(steered, [0.6, 0.6, 0, 0], 0.2);
});
