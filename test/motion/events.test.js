import { describe, expect, test } from 'vitest';
import { expectBetween, expectNear } from '../support/assertions.js';
import { Random } from '../support/random.js';
import { ball, beams, box, floor, group, merge, terrain, wall } from '../support/scenes.js';
import { createStage, FRAME, PLACES, recordEvents, typesOf } from '../support/stage.js';

const SPHERE = { type: 'sphere', radius: 0.5 };

describe.each(PLACES)('$name', (place) => {
  async function withSphere(position, options) {
    const stage = await createStage(place);
    const sphere = ball(0.5, position);
    const body = stage.add(sphere, { type: 'swept', shape: SPHERE, ...options });
    const moveTo = (...to) => {
      sphere.position.set(...to);
      return typesOf(stage.world.step(FRAME).events);
    };
    return { stage, sphere, body, moveTo };
  }

  test('each listener sees a contact from its own side', async () => {
    const { stage, sphere, body, moveTo } = await withSphere([-2.5, 1, -3]);
    const panel = wall(0);
    const scenery = stage.add(group(panel));
    const logs = [stage.world, body, scenery].map((dispatcher) => recordEvents(dispatcher));
    moveTo(1.5, 1, -3);
    moveTo(-3, 1, -3);
    const { faceIndex } = stage.world.castRay(stage.point(1, 1, -3), stage.vector(-1, 0, 0));
    logs.forEach((events, listener) => {
      const [own, other, sign] = listener === 2 ? ['B', 'A', 1] : ['A', 'B', -1];
      expect(typesOf(events)).toEqual(['contactstart', 'contactend']);
      expectNear(events[0].time, FRAME / 2, 1e-5);
      expectNear(events[0].speed, 4 / FRAME, 0.01);
      for (const event of events) {
        expect(event[`body${own}`]).toBe(body);
        expect(event[`object${own}`]).toBe(sphere);
        expect(event[`body${other}`]).toBe(scenery);
        expect(event[`object${other}`]).toBe(panel);
        expect(event[`faceIndex${other}`]).toBe(faceIndex);
        expect([event[`faceIndex${own}`], event.instanceIdA, event.batchIdB, event.boneB]).toEqual(
          Array(4).fill(undefined),
        );
        expectNear(event.normal, [sign, 0, 0], 1e-6);
        expectNear(stage.local(event.point), [0, 1, -3], 1e-3);
      }
    });
  });

  test('a contact lasts until the gap is over 2 cm', async () => {
    const { stage, moveTo } = await withSphere([0, 1, 0]);
    stage.add(floor(20, 20));
    expect(moveTo(0, 0.51, 0)).toEqual([]);
    expect(moveTo(0, 0, 0)).toEqual(['contactstart']);
    for (let round = 0; round < 50; round++) {
      expect(moveTo(round / 7, round % 2 ? 0.519 : 0.4, 0)).toEqual([]);
    }
    expect(moveTo(7, 0.521, 0)).toEqual(['contactend']);
    expect(moveTo(7, 0.51, 0)).toEqual([]);
  });

  test('a wall of the same mesh as the floor is a contact of its own', async () => {
    const { stage, moveTo } = await withSphere([0, 1, 0]);
    stage.add(merge(floor(20, 8), wall(3)));
    expect(moveTo(0, 0, 0)).toEqual(['contactstart']);
    expect(moveTo(5, 0.4, 0)).toEqual(['contactstart']);
    expect(moveTo(5, 0.4, 4)).toEqual([]);
    const events = recordEvents(stage.world);
    expect(moveTo(0, 0.4, 4)).toEqual(['contactend']);
    expectNear(events[0].normal, [-1, 0, 0], 1e-3);
  });

  test.each(['mesh', 'terrain'])('a contact follows hills that are a %s', async (shape) => {
    const { stage, sphere, moveTo } = await withSphere([-15, 3, 0.3]);
    stage.add(
      terrain(40, 80, (x, z) => Math.sin(x / 2) + 0.2 * Math.cos(z)),
      { shape },
    );
    const events = recordEvents(stage.world);
    for (let round = 0; round < 500; round++) {
      moveTo(round * 0.05 - 15, sphere.position.y - 0.1, 0.3);
    }
    expect(sphere.position.x).toBeGreaterThan(9);
    expect(typesOf(events)).toEqual(['contactstart']);
  });

  test('events come in order of time', async () => {
    const { stage, moveTo } = await withSphere([0, 0, 0]);
    const gates = [30, 10, 40, 20].map((x) => box([1, 1, 1], [x, 0, 0]));
    stage.add(wall(50));
    for (const gate of gates) stage.add(gate, { trigger: true });
    const events = recordEvents(stage.world);
    moveTo(100, 0, 0);
    const times = events.map((event) => event.time);
    expect(times).toEqual([...times].sort((a, b) => a - b));
    expectBetween(times.at(-1), 0, FRAME);
    const entries = events.filter((event) => event.type === 'triggerenter');
    expectNear(
      entries.map((event) => (100 * event.time) / FRAME),
      [9, 19, 29, 39],
      4e-3,
    );
    expect(typesOf(events).filter((type) => type === 'triggerexit').length).toBe(4);
  });

  test('a trigger beyond a wall, or off the path of a slide, is not entered', async () => {
    const { stage, moveTo } = await withSphere([0, 0, 0]);
    stage.add(wall(2));
    stage.add(box([1, 1, 1], [4, 0, 4]), { trigger: true });
    stage.add(box([0.1, 0.1, 0.1], [0.4, 0, 4]), { trigger: true });
    const onPath = stage.add(box([0.1, 0.1, 0.1], [1.8, 0, 4]), { trigger: true });
    const events = recordEvents(onPath);
    expect(moveTo(10, 0, 10)).toEqual(['contactstart', 'triggerenter', 'triggerexit']);
    expect(events.length).toBe(2);
  });

  test('a trigger is solid, and reports all but static bodies and triggers', async () => {
    const stage = await createStage(place);
    const zone = box([10, 10, 10]);
    const events = recordEvents(stage.add(zone, { trigger: true, type: 'kinematic' }));
    const kinds = [{}, { trigger: true }, { type: 'kinematic' }, { type: 'swept' }];
    const bodies = kinds.map((options, at) =>
      stage.add(box([1, 1, 1], [2 * at - 3, 0, 0]), options),
    );
    stage.run(0.1);
    zone.position.y = 20;
    stage.run(0.1);
    const log = events.map((event) => `${event.type} ${bodies.indexOf(event.bodyB)}`);
    expect(log.sort()).toEqual([
      'triggerenter 2',
      'triggerenter 3',
      'triggerexit 2',
      'triggerexit 3',
    ]);
    expectNear(bodies[3].object.position, [3, 0, 0], 1e-6);
  });

  test.each([
    [{ group: 2, mask: 4 }, { group: 4, mask: 2 }, true],
    [{ group: 2, mask: 4 }, { group: 4, mask: 1 }, false],
    [{ group: 2, mask: 1 }, { group: 4, mask: 2 }, false],
    [{ group: 2 ** 31 }, { group: 1, mask: 2 ** 31 }, true],
  ])('bodies with %j and %j meet: %s', async (own, other, meet) => {
    const { stage, sphere, moveTo } = await withSphere([0, 0, 0], own);
    stage.add(wall(5), other);
    stage.add(box([1, 1, 1], [2, 0, 0]), { ...other, trigger: true });
    expect(moveTo(9, 0, 0).length).toBe(meet ? 3 : 0);
    expectNear(sphere.position.x, meet ? 4.5 : 9, 1e-3);
  });

  test('teleport does not sweep', async () => {
    const { stage, sphere, body } = await withSphere([0, 0, 0]);
    stage.add(wall(2));
    body.teleport(stage.point(5, 0, 0));
    expect(stage.world.step(FRAME).events.length).toBe(0);
    expectNear(sphere.position, [5, 0, 0], 1e-6);
  });

  test('the same calls give the same bits', async () => {
    async function play() {
      const stage = await createStage(place);
      const random = new Random(17);
      stage.add(group(box([8, 8, 8]), beams(random, { count: 20, size: 8 })));
      const movers = ['sphere', 'box', 'capsule', 'convex', 'mesh', 'box'].map((shape, at) => {
        const mover = box([0.3, 0.5, 0.2], [at - 2.5, 3, 3]);
        stage.add(mover, { type: at === 5 ? 'kinematic' : 'swept', shape });
        return mover;
      });
      const events = recordEvents(stage.world);
      const before = () => {
        for (const mover of movers) mover.rotateX(0.2).position.lerp(random.vector(-4, 4), 0.3);
      };
      stage.run(3, { before });
      return [
        ...events.map(({ type, time, point, normal }) => [type, time, ...point, ...normal]),
        ...movers.map((mover) => mover.matrixWorld.elements),
      ];
    }
    const first = await play();
    expect(first.length).toBeGreaterThan(100);
    expect(await play()).toEqual(first);
  });
});
