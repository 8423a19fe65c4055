import { CylinderGeometry, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { expectBetween, expectNear } from '../support/assertions.js';
import { Random } from '../support/random.js';
import { ball, block, box, floor, group, mesh, wall } from '../support/scenes.js';
import { FAR, FRAME, ORIGIN, recordEvents, TILTED, typesOf } from '../support/stage.js';
import { addCharacter, createWalker, trace, WALK } from '../support/walker.js';

const REST = 0.005;

const RIDES = {
  'a rising lift': (platform, time) => platform.position.setY(3 * time),
  'a sinking lift': (platform, time) => platform.position.setY(-3 * time),
  'a lift that turns back': (platform, time) =>
    platform.position.setY(3 * Math.abs(((time + 2) % 4) - 2)),
  'a train': (platform, time) => platform.position.set(20 * time, 0, 5 * Math.sin(time)),
  'a disc': (platform, time) => platform.rotation.set(0, time, 0),
  'a rising disc': (platform, time) => {
    platform.rotation.set(0, -time, 0);
    platform.position.set(time, time, 0);
  },
};

describe.each([ORIGIN, FAR, TILTED])('$name', (place) => {
  async function onPlatform(shape) {
    const walker = await createWalker(place, null, { start: [3, 0.01, 0] });
    const platform = group(mesh(new CylinderGeometry(5, 5, 0.2), [0, -0.1, 0]));
    walker.add(platform, { type: 'kinematic', shape });
    walker.run(0.5);
    const seat = () => walker.feet.clone().applyMatrix4(platform.matrix.clone().invert());
    return { ...walker, platform, seat };
  }

  describe.each(['mesh', 'convex'])('on a %s', (shape) => {
    test.each(Object.keys(RIDES))('C8: rides %s without drifting', async (name) => {
      const { world, player, avatar, platform, seat } = await onPlatform(shape);
      const events = recordEvents(player);
      const random = new Random(19);
      const start = seat();
      for (let time = 0; time < 30; ) {
        const delta = random.between(0.005, 0.05);
        time += delta;
        RIDES[name](platform, time);
        world.step(delta);
        expectNear(seat(), start, 1e-3, `${time} s`);
        expect(player.isGrounded).toBe(true);
      }
      expect(avatar.quaternion.angleTo(platform.quaternion)).toBeLessThan(1e-3);
      expect(typesOf(events)).toEqual([]);
    });
  });

  test('walks on a moving platform at its own speed', async () => {
    const { platform, seat, walk, run } = await onPlatform('mesh');
    walk(-WALK);
    run(3, { before: (time) => platform.position.set(0, -2 * time, 8 * time) });
    expectNear(seat(), [3 - 3 * WALK, 0, 0], REST);
  });

  test('is scraped off a platform by a wall, not carried through it', async () => {
    const { platform, feet, add, run } = await onPlatform('mesh');
    add(wall(4));
    run(0.5, { before: (time) => platform.position.setX(10 * time) });
    expectNear(feet, [3.7, 0, 0], 2 * REST);
  });

  test('is picked up by a lift that comes through the floor', async () => {
    const { feet, add, run } = await createWalker(place, floor());
    const lift = group(block([-1, -1.2, -1], [1, -1, 1]));
    add(lift, { type: 'kinematic' });
    run(1, { before: (time) => lift.position.setY(5 * time) });
    expectNear(feet, [0, 4, 0], REST);
  });

  test.each([1, 20, 300])('is pushed ahead of a wall that moves at %d m/s', async (speed) => {
    const { player, feet, add, run } = await createWalker(place, floor(1000));
    const pusher = wall(-0.5, { size: 6 });
    add(pusher, { type: 'kinematic' });
    run(0.1);
    const events = recordEvents(player);
    run(1, {
      before: () => pusher.translateX(speed * FRAME),
      after: () => expect(feet.x - pusher.position.x).toBeGreaterThan(0.3 - REST),
    });
    expectNear(feet, [speed - 0.2, 0, 0], 2 * REST);
    expect(typesOf(events)).toEqual(['contactstart']);
  });

  test.each([2, 60])('is swept round by a door in %d frames', async (frames) => {
    const { feet, add, run } = await createWalker(place, floor(), { start: [1.5, 0, -0.5] });
    const door = group(block([0, 0, -0.02], [9, 2.5, 0.02]));
    add(door, { type: 'kinematic' });
    const aheadOfDoor = () =>
      -feet.clone().applyAxisAngle(new Vector3(0, 1, 0), -door.rotation.y).z;
    run(frames * FRAME, {
      before: () => door.rotateY(1.5 / frames),
      after: () => expect(aheadOfDoor()).toBeGreaterThan(0.32 - REST),
    });
    expectNear(feet.y, 0, REST);
  });

  test.each([1, 100])(
    'crushed at %d m/s, stays on its side of a wall and a floor',
    async (speed) => {
      for (const [start, direction] of [
        [
          [-3, 1, 0],
          [1, 0, 0],
        ],
        [
          [0, 4, 0],
          [0, -1, 0],
        ],
      ]) {
        const { feet, add, run } = await createWalker(place, group(floor(), wall(1)));
        const press = box([3, 3, 3], start);
        add(press, { type: 'kinematic' });
        run(8 / speed, {
          before: () => press.translateOnAxis(new Vector3(...direction), speed * FRAME),
          after: () => {
            expect(feet.x).toBeLessThan(0.7 + REST);
            expect(feet.y).toBeGreaterThan(-REST);
          },
        });
        run(2);
        expectNear(feet.y, 0, REST);
      }
    },
  );

  test.each([WALK, 60])('two characters that meet at %d m/s block each other', async (speed) => {
    const walker = await createWalker(place, floor());
    const other = addCharacter(walker, [3, 0, 0]);
    walker.run(0.1);
    const events = recordEvents(walker.player);
    walker.walk(speed);
    other.walk(-speed);
    for (let frame = 0; frame < 70 / speed + 1; frame++) {
      walker.run(FRAME);
      expect(other.feet.x - walker.feet.x).toBeGreaterThan(0.6 - REST);
    }
    walker.run(0.1);
    expectBetween(other.feet.distanceTo(walker.feet), 0.6 - REST, 0.6 + REST);
    expect(typesOf(events)).toEqual(['contactstart']);
    expect(events[0].bodyB).toBe(other.player.body);
  });

  test('slides round another character without moving it', async () => {
    const walker = await createWalker(place, floor());
    const other = addCharacter(walker, [2, 0, 0.2]);
    walker.walk();
    for (const { feet } of trace(walker, 4)) {
      expect(feet.distanceTo(other.feet)).toBeGreaterThan(0.6 - REST);
    }
    expect(walker.feet.x).toBeGreaterThan(4);
    expectNear(other.feet, [2, 0, 0.2], REST);
  });

  test('blocks a swept body, is blocked by it, and is hit by rays', async () => {
    const { world, player, feet, add, run, walk, point, vector } = await createWalker(
      place,
      floor(),
    );
    const sphere = ball(0.2, [3, 1, 0]);
    add(sphere, { type: 'swept', shape: 'sphere', response: 'stop' });
    sphere.position.x = -3;
    run(FRAME);
    expectNear(sphere.position.x, 0.5, REST);
    walk();
    run(0.2);
    expectNear(feet.x, 0, REST);
    const hit = world.castRay(point(-2, 1, 0), vector(1, 0, 0));
    expect(hit.body).toBe(player.body);
    expectNear(hit.distance, 1.7, REST);
  });

  test('falls when its ground is removed', async () => {
    const ground = floor();
    const { world, player, feet, run } = await createWalker(place, ground);
    run(0.5);
    world.remove(ground);
    run(1);
    expect(player.isGrounded).toBe(false);
    expectNear(feet.y, -9.81 / 2, 0.2);
  });
});

test('walks all the way round a planet, upright', async () => {
  const { world, avatar, player, feet, add, run } = await createWalker(ORIGIN, null, {
    start: [0, 10, 0],
  });
  world.gravityCenter = new Vector3();
  add(ball(10), { shape: { type: 'sphere', radius: 10 } });
  let angle = 0;
  const last = feet.clone();
  run(21, {
    before: () => player.desiredVelocity.set(feet.y, -feet.x, 0).setLength(3),
    after() {
      angle += last.angleTo(feet);
      last.copy(feet);
      expectNear(feet.length(), 10, REST);
      expect(player.isGrounded).toBe(true);
      expect(new Vector3(0, 1, 0).applyQuaternion(avatar.quaternion).angleTo(feet)).toBeLessThan(
        0.01,
      );
    },
  });
  expectNear(angle, 6.3, 0.2);
});
