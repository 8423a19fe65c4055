import { Euler, Group, Quaternion } from 'three';
import { CharacterController, VehicleController } from 'three-collide';
import { describe, expect, test } from 'vitest';
import { expectNear } from '../support/assertions.js';
import { createDriver } from '../support/driver.js';
import { block, floor } from '../support/scenes.js';
import { ORIGIN, recordEvents, typesOf } from '../support/stage.js';

function addCharacter({ world, root }, ...position) {
  const avatar = new Group();
  avatar.position.set(...position);
  root.add(avatar);
  return new CharacterController(world, avatar);
}

describe.each([false, true])('with wheels: %s', (withWheels) => {
  const drive = (scenery, options) => createDriver(ORIGIN, scenery, { withWheels, ...options });

  test('carries a character that was made after it', async () => {
    const stage = await drive(floor(500));
    const rider = addCharacter(stage, 0, 1.6, 0);
    stage.run(1);
    stage.car.throttle = 0.6;
    stage.run(5);
    expect(stage.position.x).toBeGreaterThan(25);
    expectNear(rider.object.position.x, stage.position.x, 0.15);
  });

  test('carries a vehicle that was made after it', async () => {
    const { world, root, car, position, run } = await drive(floor(500));
    const kart = new Group().add(block([-0.4, 0.3, -0.5], [0.4, 0.6, 0.5]));
    kart.position.y = 1.6;
    root.add(kart);
    const cargo = new VehicleController(world, kart);
    run(1);
    car.throttle = 0.6;
    run(5);
    expect(position.x).toBeGreaterThan(25);
    expectNear(cargo.object.position.x, position.x, 0.15);
  });

  test('is blocked by a character, with one contact, and does not shove it', async () => {
    const stage = await drive(floor(500));
    const walker = addCharacter(stage, 10, 0, 0);
    stage.run(0.1);
    const events = recordEvents(walker);
    stage.car.throttle = 1;
    stage.run(6);
    expect(typesOf(events)).toEqual(['contactstart']);
    expectNear([walker.object.position.x, stage.position.x], [10, 7.7], 0.002);
  });

  test('touches both of two tiles while it spans them', async () => {
    const near = block([-9, -1, -9], [5, 0, 9]);
    const far = block([5, -1, -9], [50, 0, 9]);
    const { car, position, run } = await drive(new Group().add(near, far), { maxSpeed: 2 });
    const events = recordEvents(car);
    car.throttle = 1;
    run(2.6);
    expectNear(position.x, 5, 0.3);
    expect(typesOf(events)).toEqual(['contactstart', 'contactstart']);
    run(3);
    expect(typesOf(events)).toEqual(['contactstart', 'contactstart', 'contactend']);
    expect(events[2].objectB).toBe(near);
  });

  test('ends on its wheels however it is dropped', async () => {
    const { car, point, position, pitch, roll, run } = await drive(floor(500));
    for (let i = 0; i < 48; i++) {
      const tilt = new Euler(((i % 8) * Math.PI) / 4, i, (Math.floor(i / 8) * Math.PI) / 3);
      car.teleport(point(0, 2.8, 0), new Quaternion().setFromEuler(tilt));
      run(7);
      expectNear([position.y, pitch(), roll()], [0, 0, 0], 0.01);
      expectNear([position.x, position.z], [0, 0], 0.3);
    }
  });
});
