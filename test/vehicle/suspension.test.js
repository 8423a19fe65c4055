import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { CLOCKS, cube, drop, G, play } from '../dynamics/support.js';
import { expectBetween, expectNear } from '../support/assertions.js';
import { createDriver } from '../support/driver.js';
import { hasModels, loadModel, modelsNote } from '../support/models.js';
import { block, box, DEGREE, floor, group, ramp, tiles, wall } from '../support/scenes.js';
import { FAR, ORIGIN, recordEvents, TILTED, typesOf } from '../support/stage.js';

const sprung = (scenery, options, place = ORIGIN) =>
  createDriver(place, scenery, { mode: 'suspension', withWheels: true, ...options });
const sagAt = (frequency) => G / (2 * Math.PI * frequency) ** 2;
const upOf = ({ chassis }) => new Vector3(0, 1, 0).applyQuaternion(chassis.quaternion).y;

describe.each(CLOCKS)('with $name', (clock) => {
  test.each([
    [1.2, 1200, ORIGIN],
    [2, 40_000, FAR],
    [3, 5, TILTED],
    [30, 1200, ORIGIN],
  ])('at %f Hz and %i kg it sags by g / ω²', async (frequency, mass, place) => {
    const driver = await sprung(floor(), { mass, suspension: { frequency } }, place);
    play(driver, clock, 5);
    expectNear(driver.position, [0, -sagAt(frequency), 0], 5e-4);
    for (const wheel of driver.wheels) {
      expectNear(driver.local(wheel.getWorldPosition(new Vector3())).y, 0.35, 5e-4);
    }
    expect(driver.car.isGrounded).toBe(true);
  });

  test('it tends to the cube of the throttle, at its acceleration, and brakes', async () => {
    const driver = await sprung(floor(1000), { acceleration: 5 });
    const { car, position } = driver;
    play(driver, clock, 1);
    car.throttle = 0.8;
    play(driver, clock, 2);
    expectNear(car.speed, 10, 0.3);
    play(driver, clock, 4);
    expectNear(car.speed, 30 * 0.512, 0.05);
    expectNear(position.z, 0, 0.01);
    car.brake = 1;
    play(driver, clock, 2.5);
    expectNear(car.speed, 0, 0.05);
    car.brake = 0;
    car.throttle = -0.5;
    play(driver, clock, 3);
    expectNear(car.speed, -3.75, 0.05);
  });

  test('it leans out of a turn of the radius that its steering gives', async () => {
    const driver = await sprung(floor(1000));
    driver.car.throttle = 0.65;
    driver.car.steering = 0.7;
    play(driver, clock, 5);
    const radius = 2.6 / Math.tan(0.6 * 0.343);
    expectNear(driver.car.speed / driver.car.body.angularVelocity.y, radius, 0.03 * radius);
    expectBetween(driver.roll(), 0.5, 6);
    expectNear(driver.car.speed, 30 * 0.65 ** 3, 0.2);
  });

  test.each([0, 1])('braked, it stays put on a slope of 25° (across: %i)', async (across) => {
    const driver = await sprung(floor());
    const [sine, cosine] = [Math.sin(25 * DEGREE), Math.cos(25 * DEGREE)];
    driver.world.gravity.set(sine * (1 - across), -cosine, sine * across).multiplyScalar(G);
    driver.car.brake = 1;
    play(driver, clock, 4);
    const parked = driver.position.clone();
    play(driver, clock, 30);
    expectNear(driver.position, parked, 1e-3);
    expect(parked.length()).toBeLessThan(0.15);
  });
});

test('without damping it bounces at its frequency', async () => {
  const { run, position } = await sprung(floor(), { suspension: { dampingRatio: 0 } });
  const crossings = [];
  let wasLow = false;
  run(3, {
    rate: 240,
    after(time) {
      const isLow = position.y < -sagAt(2);
      if (isLow && !wasLow) crossings.push(time);
      wasLow = isLow;
    },
  });
  expectNear((crossings[5] - crossings[0]) / 5, 0.5, 0.005);
});

test('flat out with full lock, it slides and stays upright', async () => {
  const driver = await sprung(floor(2000));
  driver.car.throttle = 1;
  driver.run(5);
  driver.run(12, {
    before: (time) => Object.assign(driver.car, { steering: time % 4 < 2 ? 1 : -1 }),
    after: () => expect(upOf(driver)).toBeGreaterThan(0.97),
  });
});

test('it crosses tiles without a bump, and climbs a kerb and a ramp', async () => {
  const tiled = await sprung(tiles({ count: 30 }), { start: [-12, 0, 0] });
  tiled.car.throttle = 0.5;
  tiled.run(3);
  tiled.run(3, { after: () => expectNear(tiled.position.y, -sagAt(2), 3e-4) });

  const driver = await sprung(
    group(ramp(20 * DEGREE, { start: 12, run: 40 }), block([5, 0, -3], [7, 0.15, 3])),
  );
  driver.car.throttle = 0.55;
  driver.run(7);
  expect(driver.position.x).toBeGreaterThan(25);
  expectNear(driver.pitch(), 20, 1.5);
});

test('a wall of no thickness stops it at 100 m/s, and is reported', async () => {
  const barrier = wall(30);
  const { car, run, position } = await sprung(group(floor(200), barrier));
  const events = recordEvents(car);
  run(1);
  expect(typesOf(events)).toEqual(['contactstart']);
  car.body.velocity.set(100, 0, 0);
  run(1, { after: () => expect(position.x).toBeLessThan(28.2) });
  expect(events.some((event) => event.objectB === barrier)).toBe(true);
});

test.each([-0.25, -0.8, 6])('started at a height of %f, it ends on its wheels', async (height) => {
  const { run, position } = await sprung(floor(), { start: [0, height, 0] });
  run(5, { after: () => expect(position.y).toBeLessThan(Math.max(height, 0.1)) });
  expectNear(position, [0, -sagAt(2), 0], 0.02);
});

test('it rides a platform, knocks a crate away and tips a see-saw', async () => {
  const driver = await sprung(floor(), { start: [0, 1, 0] });
  const platform = box([8, 0.2, 8], [0, 0.9, 0]);
  driver.add(platform, { type: 'kinematic' });
  driver.run(4, {
    before: (time) => platform.position.set(0, 0.9 + time ** 2 / 10, time ** 2 / 4),
  });
  expectNear(driver.position, [0, 2.6 - sagAt(2), 4], 0.03);
  expectNear(driver.car.speed, 0, 0.01);

  driver.car.teleport(new Vector3(0, 0, -20));
  const crate = drop(driver, cube(0.8), [6, 0.4, -20], { mass: 20 });
  driver.car.throttle = 0.6;
  driver.run(2);
  expect(crate.object.position.x).toBeGreaterThan(driver.position.x + 2.3);
  expect(driver.position.x).toBeGreaterThan(8);

  driver.add(box([0.2, 0.5, 4], [0, 0.25, 20]));
  const plank = box([12, 0.1, 4], [0, 0.55, 20]);
  driver.add(plank, { type: 'dynamic', mass: 400 });
  driver.car.throttle = 0;
  driver.car.teleport(new Vector3(3, 0.6, 20));
  driver.run(4);
  expectNear(plank.localToWorld(new Vector3(6, -0.05, 0)).y, 0, 0.005);
  expect(driver.car.isGrounded).toBe(true);
});

test('bad springs, and no wheels, are refused', async () => {
  await expect(sprung(floor(), { withWheels: false })).rejects.toThrow(/needs wheels/);
  for (const suspension of [{ travel: 0 }, { frequency: Number.NaN }, { dampingRatio: -1 }]) {
    await expect(sprung(floor(), { suspension })).rejects.toThrow(RangeError);
  }
  await expect(sprung(floor(), { suspension: { stiffness: 1 } })).rejects.toThrow(TypeError);
});

/** The x and z of a ring of the town's streets, with its hills and a drop of a metre. */
const LAP =
  '13 13,14 2,13 -5,8 -6,3 -9,3 -22,1 -28,-5 -28.5,-12 -26,-19 -23.5,-26 -19.5,-34 -18,-40 -13,-39 -4,-39 9,-34 14,-15 14,0 15'
    .split(',')
    .map((place) => place.split(' ').map(Number));

test.skipIf(!hasModels)(`it laps truck-town.glb upright${modelsNote}`, async () => {
  const { scene: level } = await loadModel('truck-town.glb');
  const driver = await sprung(level, { start: [0, 8, 15] });
  const { car, position, forward } = driver;
  const route = LAP.map(([x, z]) => new Vector3(x, 0, z));
  car.throttle = 0.55;
  for (let frame = 0; frame < 9000 && route.length > 0; frame++) {
    const [heading, wanted] = [forward().setY(0), route[0].clone().sub(position).setY(0)];
    const angle = Math.atan2(heading.clone().cross(wanted).y, heading.dot(wanted));
    car.steering = Math.cbrt(Math.max(-1, Math.min(1, 2 * angle)));
    driver.world.step(1 / 60);
    expect(upOf(driver), `at ${[...position]}`).toBeGreaterThan(0.7);
    if (wanted.length() < 3) route.shift();
  }
  expect(route, `at ${[...position]}`).toEqual([]);
});
