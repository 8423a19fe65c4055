import { Group, Quaternion, Vector3 } from 'three';
import { CollisionWorld, VehicleController } from 'three-collide';
import { expect, test } from 'vitest';
import { expectNear } from '../support/assertions.js';
import { box, floor } from '../support/scenes.js';

function run(world, steps) {
  for (let step = 0; step < steps; step++) world.step(1 / 60);
}

test('a parent that turns non-finite is reported once, and its child keeps a finite pose', async () => {
  const world = await CollisionWorld.create();
  const crate = box([1, 1, 1], [2, 50, 0]);
  const parent = new Group().add(crate);
  world.add(crate, { type: 'dynamic' });
  const faults = [];
  world.addEventListener('error', ({ object }) => faults.push(object));
  parent.position.x = Number.NaN;
  run(world, 30);
  expect(faults).toEqual([crate]);
  expectNear(crate.position, [2, 50, 0], 1e-9);
  parent.position.x = 0;
  run(world, 30);
  expectNear(crate.position, [2, 50 - 9.81 / 2, 0], 1e-6);
});

test('a parked vehicle is drawn where it is when its parent moves', async () => {
  const world = await CollisionWorld.create();
  world.add(floor());
  const chassis = new Group();
  const parent = new Group().add(chassis);
  new VehicleController(world, chassis, { length: 4, width: 2, height: 1.5 });
  run(world, 60);
  parent.position.x = 5;
  run(world, 1);
  expectNear(chassis.getWorldPosition(new Vector3()), [0, 0, 0], 1e-3);
});

test.each(['static', 'kinematic'])(
  'a %s body that is teleported to a new rotation under an uneven scale collides as it is drawn',
  async (type) => {
    const world = await CollisionWorld.create();
    const plank = box([4, 1, 1], [0, 0, 0]);
    new Group().add(plank).scale.set(1, 3, 1);
    const upright = new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), Math.PI / 2);
    world.add(plank, { type }).teleport(new Vector3(), upright);
    expect(world.castRay(new Vector3(0, 10, 0), new Vector3(0, -1, 0)).distance).toBeCloseTo(4, 9);
    expect(world.castRay(new Vector3(10, 0, 0), new Vector3(-1, 0, 0)).distance).toBeCloseTo(
      9.5,
      9,
    );
  },
);
