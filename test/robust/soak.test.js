import { Box3, Group, Vector3 } from 'three';
import {
  CharacterController,
  ColliderStreamer,
  CollisionWorld,
  VehicleController,
} from 'three-collide';
import { expect, test } from 'vitest';
import { Random } from '../support/random.js';
import { box, floor, group, wall } from '../support/scenes.js';

const STEPS = 1_000_000;
const ROUND = 2000;
/** Half the side of the yard. Its walls have no thickness, and its floor is four streamed tiles. */
const HALF = 12;
const SPHERE = { type: 'sphere', radius: 0.2 };

function createWalls() {
  return group(
    ...[0, 1, 2, 3].map((side) => group(wall(HALF, { size: 999 })).rotateY((side * Math.PI) / 2)),
  );
}

function streamFloor(world, anchors, counts) {
  const streamer = new ColliderStreamer(world, {
    anchors,
    loadDistance: 4,
    unloadDistance: 5,
    budgetMs: Infinity,
  });
  for (const x of [-HALF, 0]) {
    for (const z of [-HALF, 0]) {
      const bounds = new Box3(new Vector3(x, 0, z), new Vector3(x + HALF, 0, z + HALF));
      const load = async () => {
        counts.loads++;
        const tile = floor(HALF, 2);
        bounds.getCenter(tile.position);
        return tile;
      };
      streamer.add({ bounds, load });
    }
  }
  return streamer;
}

/** Each adds something at `object`, and returns how to steer it now and then. */
const VISITORS = [
  (world, object, random) => {
    const body = world.add(object, { type: 'dynamic', shape: random.pick(['convex', SPHERE]) });
    return () => body.velocity.copy(random.vector(-200, 200)).setY(random.between(-200, 5));
  },
  (world, object, random) => {
    world.add(object, { type: 'swept', shape: random.pick(['mesh', 'box', SPHERE]) });
    return () => object.position.copy(random.vector(-99, 99)).setY(1);
  },
  (world, object, random) => {
    const wheels = [0, 1, 2, 3].map((i) => box([0.2, 0.6, 0.6], [(i % 2) - 0.5, 0.3, (i & 2) - 1]));
    const mode = random.pick(['follow', 'suspension']);
    const options = { mode, wheels, length: 3, width: 1.5, height: 1.2 };
    const vehicle = new VehicleController(world, object.add(...wheels), options);
    return () =>
      Object.assign(vehicle, { throttle: random.pick([-1, 1]), steering: random.between(-1, 1) });
  },
  (world, object, random) => {
    const character = new CharacterController(world, object, { onVoid: 'fall' });
    return () => character.desiredVelocity.copy(random.vector(-30, 30));
  },
];

/** A vehicle's origin lies 0.3 m under its box. What had passed the floor would fall further. */
function isInYard({ position }) {
  return Math.abs(position.x) < HALF && Math.abs(position.z) < HALF && position.y > -0.3;
}

test('P3: a million mixed steps keep memory level and everything inside', async () => {
  const random = new Random(3);
  const world = await CollisionWorld.create();
  const counts = { loads: 0, contactstart: 0, contactend: 0, error: 0 };
  for (const type of ['contactstart', 'contactend', 'error']) {
    world.addEventListener(type, () => counts[type]++);
  }
  const walls = world.add(createWalls());
  const player = new CharacterController(world, new Group(), { onVoid: 'fall' });
  const streamer = streamFloor(world, [player.object], counts);
  const levels = [];
  for (let round = 0; round < STEPS / ROUND; round++) {
    const visitor = box([0.4, 0.4, 0.4], [random.between(-9, 9), 2.5, random.between(-9, 9)]);
    const steer = VISITORS[round % VISITORS.length](world, visitor, random);
    streamer.anchors[1] = visitor;
    for (let step = 0; step < ROUND; step++) {
      if (step % 100 === 0) {
        player.desiredVelocity.copy(random.vector(-8, 8));
        player.jump(random.between(0, 5));
        if (step < ROUND / 2) steer();
      }
      if (step === ROUND / 2) world.remove(streamer.anchors.pop());
      if (step % 10 === 0) await streamer.update();
      world.step(1 / 60);
      if (isInYard(visitor) && isInYard(player.object)) continue;
      expect.fail(
        `At ${round}:${step}: ${[...visitor.position]} and ${[...player.object.position]}`,
      );
    }
    levels.push(world.stats.bytesInUse);
  }
  const half = levels.length / 2;
  expect(Math.max(...levels.slice(half))).toBeLessThan(1.1 * Math.max(...levels.slice(0, half)));
  expect(counts.loads).toBeGreaterThan(1000);
  expect(counts.contactstart).toBeGreaterThan(10_000);

  streamer.dispose();
  player.dispose();
  world.remove(walls);
  world.step(0);
  expect(counts).toMatchObject({ error: 0, contactend: counts.contactstart });
  expect(world.stats).toMatchObject({ bodies: 0, triangles: 0 });
  expect(world.stats.bytesInUse).toBeLessThan(100_000);
}, 600_000);
