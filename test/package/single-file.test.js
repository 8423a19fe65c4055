import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { BoxGeometry, Group, Mesh, PerspectiveCamera, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import * as shipped from '../../dist/three-collide.js';
import * as source from '../../js/index.js';
import { shortenExports } from '../../scripts/bundle/exports.js';
import { chooseShortNames } from '../../scripts/bundle/names.js';
import { reorder } from '../../scripts/bundle/order.js';
import { ROOT } from './install.js';

/** One of each kind of object that a user is given. */
async function publicObjects(library) {
  const world = await library.CollisionWorld.create();
  const floor = new Mesh(new BoxGeometry(20, 1, 20)).translateY(-0.5);
  const body = world.add(floor);
  const character = new library.CharacterController(world, new Group());
  const chassis = new Mesh(new BoxGeometry()).translateX(5);
  const camera = new PerspectiveCamera();
  const controls = new library.RoamControls(character, camera);
  const ray = [new Vector3(-5, 1, 0), new Vector3(0, -1, 0)];
  const raycaster = new library.CollisionRaycaster(world, ...ray);
  const result = world.step(0.1);
  const objects = [
    ...[world, world.stats, body, character, controls, controls.keys, result, result.events[0]],
    ...[raycaster, raycaster.intersectObject(floor)[0], world.castRay(...ray)],
    new library.VehicleController(world, chassis),
    new library.FloatingOrigin(world, new Group(), camera),
    new library.CollisionWorldHelper(world),
    new library.ColliderStreamer(world, { anchors: [] }),
  ];
  world.dispose();
  return objects;
}

test('public objects have the same class names and members as in the sources', async () => {
  const outline = (object) => ({
    name: object.constructor.name,
    fields: Object.keys(object),
    methods: Object.getOwnPropertyNames(Object.getPrototypeOf(object)).sort(),
  });
  const expected = (await publicObjects(source)).map(outline);
  expect((await publicObjects(shipped)).map(outline)).toEqual(expected);
  expect(Object.keys(shipped).sort()).toEqual(Object.keys(source).sort());
});

test('a stack trace names the function and the public method', async () => {
  const world = await shipped.CollisionWorld.create();
  const error = await Promise.resolve()
    .then(() => world.castRay(null, null))
    .catch((thrown) => thrown);
  expect(error.stack).toMatch(/writeVector.*CollisionWorld\.castRay/s);
});

test('only a name that nothing else knows is shortened', async () => {
  const names = await chooseShortNames(`
    class Shown { ownField = 0; ownMethod() { this.ownAssigned = { innerKey: 0 }; } }
    class Hidden { hiddenField = 0; hiddenMethod(given) { return given.neverDefined + given.t; } }
    const known = { quotedKey: 0, walkSpeed: 0, matrixWorld: 0, pointerId: 0, execArgv: 0, body_aim: 0 };
    const text = 'a program that reads quotedKey from node:worker_threads';
    export { Shown };`);
  expect(Object.keys(names).sort()).toEqual(['hiddenField', 'hiddenMethod', 'innerKey']);
  expect(new Set([...Object.values(names), 't']).size).toBe(4);
});

test('an export gets a short name, unless it is one word or the worker calls it', () => {
  const names = ['body_aim', 'step', 'shape_fit', 'cast_ray'];
  const entries = names.flatMap((name, i) => [name.length, ...Buffer.from(name), 3, i]);
  const globals = names.flatMap((_, i) => [0x7f, 0, 0x41, i, 0x0b]);
  const section = (id, items) => [id, items.length + 1, names.length, ...items];
  const module = [0, 97, 115, 109, 1, 0, 0, 0, ...section(6, globals), ...section(7, entries)];
  const { bytes, fullNames } = shortenExports(Buffer.from(module));
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes));
  const values = Object.entries(exports).map(([name, { value }]) => [name, value]);
  expect(Object.fromEntries(values)).toEqual({ t: 0, step: 1, shape_fit: 2, e: 3 });
  expect(fullNames).toEqual({ t: 'body_aim', e: 'cast_ray' });
});

test('reordering keeps a class after its parent, and variables that need others in their order', () => {
  const code = `
    const log = [];
    class Parent { first = log.push('parent'); }
    const early = log.push('early');
    class Child extends Parent {}
    const child = new Child();
    class Eager { static value = log.push('eager'); }`;
  const reordered = reorder(code, ['Eager', 'child', 'Child', 'gone', 'early', 'Parent', 'log']);
  expect(reordered).toMatch(/class Parent.*class Child.*const log/s);
  expect(new Function(`${reordered}; return log;`)()).toEqual(['early', 'parent', 'eager']);
});

describe('a bundler drops as much of it as of the sources', () => {
  function bundleOf(names, entry) {
    const stdin = { contents: `export { ${names} } from './${entry}';`, resolveDir: ROOT };
    const options = { external: ['three'], bundle: true, minify: true, format: 'esm' };
    const { text } = buildSync({ stdin, ...options, write: false }).outputFiles[0];
    return text.replace(/import\{.*?\}from"three";/g, '');
  }

  test.each(Object.keys(source))('with only %s', (name) => {
    const limit = bundleOf(name, 'js/index.js').length;
    expect(bundleOf(name, 'dist/three-collide.js').length).toBeLessThanOrEqual(limit);
  });
});

test('it is ASCII, so that no server has to name its encoding', () => {
  expect(readFileSync(join(ROOT, 'dist/three-collide.js'), 'latin1')).not.toMatch(/[^\n -~]/);
});
