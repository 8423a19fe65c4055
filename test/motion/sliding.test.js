import { CylinderGeometry, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { expectBetween, expectNear, GRAZE, STOP_GAP } from '../support/assertions.js';
import { Figure } from '../support/oracle.js';
import { Random } from '../support/random.js';
import {
  ball,
  block,
  box,
  chairParts,
  DEGREE,
  floor,
  group,
  merge,
  mesh,
  tableParts,
  tiles,
  wall,
} from '../support/scenes.js';
import { createStage, FRAME, PLACES, recordEvents, TILTED, typesOf } from '../support/stage.js';

const SHAPES = [
  'box',
  'convex',
  'mesh',
  { type: 'sphere', radius: 0.5 },
  { type: 'capsule', radius: 0.5, height: 0.001 },
];

function propose(stage, object, ...move) {
  object.position.add(new Vector3(...move));
  return stage.world.step(FRAME);
}

describe.each([...PLACES, TILTED])('$name', (place) => {
  describe.each(['slide', 'stop'])('with the response %s', (response) => {
    test.each(['box', 'convex', 'mesh'])('M11: a flush %s never snags', async (shape) => {
      const stage = await createStage(place);
      const random = new Random(15);
      stage.add(group(floor(40, 40), wall(0.5, { size: 40, segments: 40 })));
      const crate = box([1, 1, 1], [0, 0.5, 0]);
      stage.add(crate, { type: 'swept', shape, response });
      for (let round = 0; round < 1000; round++) {
        const away = () => (random.chance(0.25) ? random.magnitude(1e-4, 1) : 0);
        const z = Math.max(-15, Math.min(15, crate.position.z + random.between(-2, 2)));
        const wanted = [-away(), 0.5 + away(), z];
        // Parallel triangles keep 5 µm apart, so a mesh that stops has to come in before it goes along.
        if (shape === 'mesh' && response === 'stop') {
          for (const axis of [0, 1]) {
            crate.position.setComponent(axis, wanted[axis]);
            stage.world.step(FRAME);
          }
          crate.position.z = z;
        } else {
          crate.position.set(...wanted);
        }
        stage.world.step(FRAME);
        expectNear(crate.position, wanted, STOP_GAP, `round ${round}`);
      }
    });

    test.each(SHAPES)(
      'a %j that starts in overlap moves out or along, never deeper',
      async (shape) => {
        const stage = await createStage(place);
        stage.add(floor(40, 10));
        const crate = box([1, 1, 1], [0, 0.4, 0]);
        stage.add(crate, { type: 'swept', shape, response });
        for (let round = 0; round < 200; round++) propose(stage, crate, 0, -0.05 * round, 0);
        expect(crate.position.y).toBeGreaterThan(0.4 - GRAZE);
        propose(stage, crate, 7, 0, 5);
        expectNear([crate.position.x, crate.position.z], [7, 5], STOP_GAP);
        crate.position.y = 0.45;
        stage.world.step(FRAME);
        propose(stage, crate, 0, -5, 0);
        expect(crate.position.y).toBeGreaterThan(0.45 - GRAZE);
        crate.position.y = 2;
        stage.world.step(FRAME);
        expectNear(crate.position.y, 2, 1e-6);
        propose(stage, crate, 0, -5, 0);
        expectNear(crate.position.y, 0.5, 2 * STOP_GAP);
      },
    );
  });

  describe.each([0, 0.2])('over tiles %d thick', (thickness) => {
    test.each(SHAPES)('a %j pressed down slides without a hop', async (shape) => {
      const stage = await createStage(place);
      stage.add(tiles({ thickness }));
      const crate = box([1, 1, 1], [-8, 0.6, -6]);
      stage.add(crate, { type: 'swept', shape });
      propose(stage, crate, 0, -1, 0);
      const { y } = crate.position;
      for (let round = 1; round <= 300; round++) {
        propose(stage, crate, 0.05, -0.02, 0.037);
        expectNear(
          crate.position,
          [0.05 * round - 8, y, 0.037 * round - 6],
          1e-4,
          `round ${round}`,
        );
      }
    });
  });

  test.each(SHAPES)('a %j slides into a corner and out again', async (shape) => {
    const stage = await createStage(place);
    stage.add(box([10, 10, 10]));
    const crate = box([1, 1, 1]);
    stage.add(crate, { type: 'swept', shape });
    propose(stage, crate, 30, -9, 2);
    expectNear(crate.position, [4.5, -4.5, 2], 2 * STOP_GAP);
    for (let round = 0; round < 500; round++) propose(stage, crate, 3, -2, 5);
    expectNear(crate.position, [4.5, -4.5, 4.5], 2 * STOP_GAP);
    expect(crate.position.x).toBeLessThan(4.5 + GRAZE);
    propose(stage, crate, 1, -1, -6);
    expectNear(crate.position, [4.5, -4.5, -1.5], 2 * STOP_GAP);
  });

  describe.each([0.4, 0.1])('from a height of %d', (height) => {
    test.each(['box', 'capsule', 'mesh'])(
      'a %s sunk in a floor of small triangles goes no deeper',
      async (shape) => {
        const stage = await createStage(place);
        stage.add(floor(20, 60));
        const post = box([0.4, 1, 0.4], [0, height, 0]);
        stage.add(post, { type: 'swept', shape });
        propose(stage, post, 0, -1, 0);
        propose(stage, post, 1, 0, 1);
        propose(stage, post, 1, -1, 0);
        expectNear(post.position, [2, height, 1], STOP_GAP);
        propose(stage, post, 0, 1, 0);
        expectNear(post.position.y, height + 1, STOP_GAP);
      },
    );
  });

  test.each([2, 10, 40])(
    'a sphere pushed into a wedge of %d° stops at its throat',
    async (degrees) => {
      const stage = await createStage(place);
      const sides = [-1, 1].map((side) => {
        const plane = wall(0);
        plane.rotation.y = (90 + (side * degrees) / 2) * DEGREE;
        return plane;
      });
      stage.add(group(...sides));
      const sphere = ball(0.1, [-20, 0, 0.1]);
      stage.add(sphere, { type: 'swept', shape: { type: 'sphere', radius: 0.1 } });
      for (let round = 0; round < 100; round++) propose(stage, sphere, 3, 0.01, 0.05);
      const halfWidth = -sphere.position.x * Math.sin((degrees / 2) * DEGREE);
      expectBetween(halfWidth - 0.1, -GRAZE, STOP_GAP);
      expectNear(sphere.position.y, 1, 0.01);
      propose(stage, sphere, -5, 0, 0);
      expectNear(sphere.position.x, -halfWidth / Math.sin((degrees / 2) * DEGREE) - 5, 1e-3);
    },
  );

  test('a sphere slides round the inside of a curved wall in one contact', async () => {
    const stage = await createStage(place);
    stage.add(mesh(new CylinderGeometry(5, 5, 4, 96, 1, true)));
    const sphere = ball(0.5, [4, 0, 0]);
    stage.add(sphere, { type: 'swept', shape: 'sphere' });
    const events = recordEvents(stage.world);
    let angle = 0;
    for (let round = 0; round < 400; round++) {
      const from = sphere.position.clone();
      const outward = from.clone().normalize();
      propose(
        stage,
        sphere,
        0.05 * outward.x - 0.1 * outward.z,
        0,
        0.05 * outward.z + 0.1 * outward.x,
      );
      angle += from.angleTo(sphere.position);
    }
    expectNear(angle, 40 / 4.5, 0.3);
    expect(typesOf(events)).toEqual(['contactstart']);
  });

  describe.each([
    ['one mesh', merge],
    ['separate parts', group],
  ])('furniture of %s', (_, assemble) => {
    async function diningRoom(shape) {
      const stage = await createStage(place);
      const table = assemble(...tableParts(1, 0.75, 1.6));
      const chair = assemble(...chairParts());
      chair.position.x = -2;
      stage.add(group(floor(), table));
      stage.add(chair, { type: 'swept', shape });
      return { stage, table, chair };
    }

    test('a chair goes under a table until its back meets the board', async () => {
      const { stage, chair } = await diningRoom('mesh');
      propose(stage, chair, 5, 0, 0);
      expectNear(chair.position, [-0.34, 0, 0], STOP_GAP);
      propose(stage, chair, 0, 0, 5);
      expectNear(chair.position, [-0.34, 0, 0.56], STOP_GAP);
    });

    test('a chair turns on the floor, and never through the table', async () => {
      const { stage, table, chair } = await diningRoom('mesh');
      for (let round = 1; round <= 30; round++) {
        chair.rotation.set(0, round / 10, 0);
        stage.world.step(FRAME);
        expectNear(2 * Math.acos(Math.abs(chair.quaternion.w)), round / 10, 1e-4);
      }
      const random = new Random(16);
      const obstacle = Figure.of(table);
      let blocked = 0;
      for (let round = 0; round < 150; round++) {
        const wanted = random.vector(-1, 1).setY(0);
        chair.position.copy(wanted);
        chair.rotateY(random.between(-1, 1));
        stage.world.step(FRAME);
        const gap = Figure.of(chair).clearance(obstacle, 1);
        expect(gap, `round ${round}`).toBeGreaterThan(-GRAZE);
        expectNear(chair.position.y, 0, STOP_GAP);
        if (chair.position.distanceTo(wanted) > STOP_GAP) blocked++;
      }
      expectBetween(blocked, 20, 145);
    });
  });

  test('a box passes through a doorway exactly as wide as itself', async () => {
    const stage = await createStage(place);
    stage.add(group(floor(), block([0, 0, 0.5], [1, 3, 3]), block([0, 0, -3], [1, 3, -0.5])));
    const crate = box([1, 1, 1], [-2, 0.5, 0]);
    stage.add(crate, { type: 'swept', shape: 'box' });
    propose(stage, crate, 5, 0, 0);
    expectNear(crate.position, [3, 0.5, 0], STOP_GAP);
  });
});
