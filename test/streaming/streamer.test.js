import { setImmediate as nextTurn } from 'node:timers/promises';
import { Box3, Group, Vector3 } from 'three';
import { ColliderStreamer, CollisionWorld } from 'three-collide';
import { afterEach, expect, test, vi } from 'vitest';
import { box, floor, group } from '../support/scenes.js';

const DOWN = new Vector3(0, -1, 0);

/** A tile 20 m wide around `x`. */
const tileAt = (x, segments = 1) => floor(20, segments).translateX(x);

function sourceAt(x, load = async () => tileAt(x)) {
  const bounds = new Box3(new Vector3(x - 10, -1, -10), new Vector3(x + 10, 1, 10));
  return { bounds, load: vi.fn(load), unload: vi.fn() };
}

async function createStreamer(options) {
  const world = await CollisionWorld.create();
  const anchor = new Group();
  const streamer = new ColliderStreamer(world, {
    anchors: [anchor],
    loadDistance: 20,
    unloadDistance: 40,
    budgetMs: 1000,
    ...options,
  });
  const errors = [];
  world.addEventListener('error', (event) => errors.push(event.error.message));
  const at = (x) => world.castRay(new Vector3(x, 9, 0.1).sub(world.origin), DOWN);
  const run = async (frames = 3) => {
    for (let frame = 0; frame < frames; frame++) {
      streamer.update();
      await nextTurn();
    }
  };
  const goTo = (x) => {
    anchor.position.x = x;
    return run();
  };
  return { world, anchor, streamer, errors, at, run, goTo };
}

afterEach(() => vi.restoreAllMocks());

test.each([tileAt, sourceAt])(
  'loads within one distance and unloads beyond the other (%#)',
  async (create) => {
    const { streamer, at, goTo, world } = await createStreamer();
    streamer.add(create(100));
    const states = [];
    for (const x of [0, 69, 71, 51, 49, 69, 100]) {
      await goTo(x);
      states.push(at(100) !== null);
    }
    expect(states).toEqual([false, false, true, true, false, false, true]);
    streamer.dispose();
    streamer.dispose();
    expect(world.stats).toMatchObject({ bodies: 0, triangles: 0 });
    expect(() => streamer.update()).toThrow(/disposed/);
  },
);

test('looks ahead of a moving anchor, and not behind it', async () => {
  const { streamer, anchor, at, run } = await createStreamer();
  for (const x of [-45, 48]) streamer.add(tileAt(x));
  for (let frame = 0; frame < 5; frame++) {
    anchor.position.x += 0.5;
    await run(1);
  }
  expect([at(-45) !== null, at(48) !== null]).toEqual([false, true]);
});

test('any anchor keeps a tile, and bounds are absolute', async () => {
  const { world, streamer, anchor, at, run } = await createStreamer();
  const root = group(anchor, tileAt(0), tileAt(500));
  streamer.add(root.children[1]);
  root.position.x = -1000;
  world.shiftOrigin(new Vector3(1000, 0, 0));
  streamer.add(root.children[2]);
  streamer.add(sourceAt(20, () => root.add(tileAt(20)).children.at(-1)));
  await run();
  expect([0, 20, 500].map((x) => at(x) !== null)).toEqual([true, true, false]);
  streamer.anchors.push(root.children[2]);
  await run();
  expect([0, 20, 500].map((x) => at(x) !== null)).toEqual([true, true, true]);
});

test.each([true, false])(
  'a streamed child of an added scene leaves no ghost (scene first: %s)',
  async (isFirst) => {
    const { world, streamer, at, goTo } = await createStreamer();
    const scene = group(tileAt(100), tileAt(0));
    let level = isFirst && world.add(scene);
    streamer.add(scene.children[0], { group: 2 });
    streamer.add(sourceAt(120, () => scene.add(tileAt(120)).children.at(-1)));
    level ||= world.add(scene);
    const owners = () => [0, 100, 120].map((x) => at(x) && at(x).body === level);
    expect(owners()).toEqual([true, null, null]);
    await goTo(110);
    level.refresh();
    expect(owners()).toEqual([true, false, false]);
    await goTo(0);
    level.refresh();
    expect(owners()).toEqual([true, null, null]);
  },
);

test.each([
  ['rejects', () => Promise.reject(new Error('offline')), /offline/],
  ['throws', () => JSON.parse('{'), /JSON/],
  ['gives no object', async () => ({}), /Object3D/],
  ['gives a broken object', async () => tileAt(Number.NaN), /finite/],
])('a load that %s is reported, and tried again after a pause', async (_, fail, message) => {
  const { streamer, errors, at, run } = await createStreamer();
  vi.spyOn(performance, 'now').mockReturnValue(0);
  const source = sourceAt(0);
  source.load.mockImplementationOnce(fail).mockImplementationOnce(fail);
  streamer.add(source);
  await run(10);
  expect(errors).toEqual([expect.stringMatching(message)]);
  await run(50);
  expect([errors.length, source.load.mock.calls.length, at(0).distance]).toEqual([2, 3, 9]);
});

test('a load that is no longer wanted is aborted, and its late result is given back', async () => {
  const { streamer, errors, at, goTo } = await createStreamer();
  const tile = tileAt(0);
  let deliver;
  const source = sourceAt(
    0,
    () =>
      new Promise((resolve) => {
        deliver = resolve;
      }),
  );
  streamer.add(source);
  await goTo(0);
  const [signal] = source.load.mock.calls[0];
  expect(signal.aborted).toBe(false);
  await goTo(500);
  expect(signal.aborted).toBe(true);
  deliver(tile);
  await goTo(500);
  expect([source.unload.mock.calls, at(0), errors]).toEqual([[[tile]], null, []]);
});

test('disposing of the world unloads, and an unload that throws stops nothing', async () => {
  const { world, streamer, errors, run } = await createStreamer();
  const sources = [0, 20].map((x) => sourceAt(x));
  sources[0].unload.mockImplementation(() => JSON.parse('{'));
  for (const source of sources) streamer.add(source);
  await run();
  world.dispose();
  expect([...sources.map(({ unload }) => unload.mock.calls.length), errors.length]).toEqual([
    1, 1, 1,
  ]);
});

test('the bounds of a kinematic object go with it', async () => {
  const { streamer, world, at, run } = await createStreamer();
  const ferry = box([4, 1, 4], [200, 0, 0]);
  streamer.add(ferry, { type: 'kinematic' });
  ferry.position.x = 5;
  await run();
  expect(at(5).object).toBe(ferry);
  world.remove(ferry);
  await run();
  expect(at(5)).toBeNull();
});

test('an update stops at its budget, nearest first', async () => {
  const { streamer, world, at } = await createStreamer({ budgetMs: 2 });
  for (let x = 25; x >= 0; x--) streamer.add(tileAt(x));
  let clock = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => (clock += 0.25));
  for (let frame = 0; frame < 2; frame++) {
    const start = clock;
    streamer.update();
    expect(clock - start).toBeLessThanOrEqual(2);
  }
  expect(world.stats.bodies).toBeGreaterThan(0);
  expect([at(0) !== null, at(34) !== null]).toEqual([true, false]);
});

test('large tiles arrive even in a loop that never yields to the worker', async () => {
  const { streamer, world } = await createStreamer();
  streamer.add(tileAt(0, 100));
  for (let frame = 0; frame < 20; frame++) streamer.update();
  expect(world.stats.triangles).toBe(20_000);
  world.dispose();
});

test('wrong arguments are named', async () => {
  const { world, streamer } = await createStreamer();
  const create = (options) => () => new ColliderStreamer(world, options);
  expect(create({ anchors: new Group() })).toThrow(/anchors/);
  expect(create({ anchors: [], loadDistance: 9, unloadDistance: 8 })).toThrow(/unloadDistance/);
  expect(create({ anchors: [], budgetMs: 0 })).toThrow(/budgetMs/);
  expect(() => streamer.add({ load() {} })).toThrow(/bounds/);
  expect(() => streamer.add(tileAt(0), { tpye: 1 })).toThrow(/tpye/);
  expect(() => streamer.add(world.add(tileAt(0)).object)).toThrow(/already/);
  expect(() => streamer.remove(tileAt(0))).toThrow(RangeError);
  const tile = tileAt(0);
  streamer.add(tile);
  expect(() => world.add(tile)).toThrow(/already/);
});
