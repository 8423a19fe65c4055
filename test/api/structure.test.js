import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as layout from '../../js/engine/layout.js';
import { STATUS_MESSAGES } from '../../js/engine/status.js';

const root = new URL('../../', import.meta.url);
const read = (path) => readFileSync(new URL(path, root), 'utf8');
const filesOf = (folder) =>
  readdirSync(new URL(folder, root), { recursive: true })
    .filter((name) => /\.(c|h|js)$/.test(name))
    .map((name) => `${folder}${name}`);

/** The members of a C enumeration, without their prefix. */
function enumeration(path, name) {
  const [, members] = read(path).match(new RegExp(`typedef enum \\{([^}]*)\\} ${name};`));
  return [...members.matchAll(/^ +[A-Z]+_(\w+),/gm)].map((match) => match[1]);
}

test('JavaScript and C agree on the layout of the shared block', () => {
  const inC = [...read('src/api/layout.h').matchAll(/^ +(\w+) = (-?\d+),/gm)];
  const inJs = Object.entries(layout).filter(([, value]) => typeof value === 'number');
  expect(inC.length).toBeGreaterThan(30);
  expect(Object.fromEntries(inJs)).toEqual(
    Object.fromEntries(inC.map(([, name, value]) => [name, Number(value)])),
  );
});

test('JavaScript and C agree on their enumerations', () => {
  const names = (path, name) =>
    enumeration(path, name).map((member) => member.toLowerCase().replace('_', ''));
  const kinds = names('src/shape/shape.h', 'ShapeKind');
  expect(layout.SHAPE_KINDS).toEqual(kinds.map((kind) => (kind === 'hull' ? 'convex' : kind)));
  expect(layout.BODY_TYPES).toEqual(names('src/scene/body.h', 'BodyType'));
  expect(layout.EVENT_TYPES).toEqual(names('src/scene/contacts.h', 'EventType'));
  expect(Object.keys(STATUS_MESSAGES)).toEqual(enumeration('src/core/status.h', 'Status'));
  const probes = [layout.PROBE_SPHERE, layout.PROBE_CAPSULE, layout.PROBE_BOX, layout.PROBE_TORUS];
  expect(probes.map((probe) => kinds[-1 - probe])).toEqual(['sphere', 'capsule', 'box', 'torus']);
});

test('a folder of src includes only those before it', () => {
  const order = [
    ...['core', 'math', 'geometry', 'tree', 'shape', 'collide', 'scene'].map((name) => [name]),
    ['character', 'vehicle', 'dynamics'],
    ['world'],
    ['api'],
  ];
  const rank = (folder) => order.findIndex((layer) => layer.includes(folder));
  const faults = filesOf('src/').flatMap((path) => {
    const own = path.split('/')[1];
    return [...read(path).matchAll(/#include "(\w+)\//g)]
      .filter(([, other]) => other !== own && !(rank(other) >= 0 && rank(other) < rank(own)))
      .map(([, other]) => `${path} includes ${other}`);
  });
  expect(faults).toEqual([]);
});

test('the engine folder knows nothing of three.js or of the classes above it', () => {
  const imports = filesOf('js/engine/').flatMap((path) =>
    [...read(path).matchAll(/from '([^']+)'/g)].map((match) => match[1]),
  );
  const outside = new Set(imports.filter((name) => !name.startsWith('./')));
  expect([...outside]).toEqual(['../../wasm/embedded.js']);
});
