import { expect, test } from 'vitest';
import { unpack } from '../../js/engine/unpack.js';
import { removeCopies } from '../../scripts/pack/locals.js';
import { leb } from '../../scripts/pack/operands.js';
import { LOCAL_GET, LOCAL_SET, LOCAL_TEE, readModule } from '../../scripts/pack/read.js';
import { packModule } from '../../scripts/pack/text.js';
import { splitWebs } from '../../scripts/pack/webs.js';
import { unpacker } from '../../wasm/embedded.js';
import { Random } from '../support/random.js';

const [I32, ADD, MULTIPLY, CONST, LOAD, STORE, END] = [0x7f, 0x6a, 0x6c, 0x41, 0x28, 0x36, 0x0b];
const [BLOCK, IF, ELSE, BRANCH, BRANCH_IF, TABLE, AND] = [0x02, 0x04, 0x05, 0x0c, 0x0d, 0x0e, 0x71];
const VOID = 0x40;
const sized = (bytes) => [...leb(bytes.length), ...bytes];
const section = (id, ...bytes) => [id, ...sized(bytes)];

/** A module whose `f(turns, seed)` loops over random branches, copies, sums and uses of memory. */
function randomModule(random) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const localCount = pick([4, 12, 30, 200]);
  const locals = Array.from({ length: localCount + 1 }, (_, i) => 1 + i);
  let latest = 1;
  const get = () => [LOCAL_GET, ...leb(random() < 0.6 ? latest : pick(locals))];
  const write = (opcode) => {
    latest = pick(locals);
    return [opcode, ...leb(latest)];
  };
  const constant = () => [CONST, ...leb(pick([0, 3, 8, 12, 63, 64, 200, 3999, 4000, 70000]), 64)];
  const place = () => [2, ...leb(pick([0, 4, 8, 5, 124, 128, 7996, 8000, 20000]))];
  const values = [
    get,
    get,
    () => [...value(), ...write(LOCAL_TEE)],
    () => [...value(), ...constant(), pick([ADD, MULTIPLY])],
    () => [...get(), ...get(), ADD],
    () => [CONST, 0, LOAD, ...place()],
  ];
  const value = () => pick(values)();
  const bits = (mask) => [...value(), CONST, mask, AND];
  /** `depth` is how many blocks it may branch out of. */
  const statement = (depth) => {
    const label = () => Math.floor(random() * depth);
    const inner = () => statements(pick([1, 3, 5]), depth + 1);
    const kind = random();
    if (kind < 0.06 && depth < 3) return [BLOCK, VOID, ...inner(), END];
    if (kind < 0.1 && depth < 3) return [...bits(1), IF, VOID, ...inner(), END];
    if (kind < 0.14 && depth < 3) return [...bits(1), IF, VOID, ...inner(), ELSE, ...inner(), END];
    if (kind < 0.22 && depth > 0) return [...bits(1), BRANCH_IF, label()];
    if (kind < 0.25 && depth > 0) return [...bits(3), TABLE, 2, label(), label(), label()];
    if (kind < 0.28 && depth > 0) return [BRANCH, label()];
    if (kind < 0.85) return [...value(), ...write(LOCAL_SET)];
    return [CONST, 0, ...value(), STORE, ...place()];
  };
  const statements = (length, depth) => Array.from({ length }, () => statement(depth)).flat();
  const body = [
    ...[1, ...leb(localCount), I32, 0x03, 0x40],
    ...statements(pick([5, 20, 100]), 0),
    ...[LOCAL_GET, 0, CONST, 0x7f, ADD, LOCAL_TEE, 0, 0x0d, 0, END, CONST, 1],
    ...locals.flatMap((local) =>
      random() < 0.5 ? [CONST, 31, MULTIPLY, LOCAL_GET, ...leb(local), ADD] : [],
    ),
    END,
  ];
  return Uint8Array.from([
    ...[0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    ...section(1, 1, 0x60, 2, I32, I32, 1, I32),
    ...section(3, 1, 0),
    ...section(5, 1, 0, 1),
    ...section(7, 1, 1, 'f'.charCodeAt(0), 0, 0),
    ...section(10, 1, ...sized(body)),
  ]);
}

function resultsOf(bytes) {
  const { f } = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports;
  return [1, 2, 3, 7].map((turns) => f(turns, 12345));
}

test('a module computes the same after its locals are rearranged and it is packed and unpacked', () => {
  const generator = new Random(1);
  const random = () => generator.next();
  let removed = 0;
  let split = 0;
  for (let i = 0; i < 400; i++) {
    const original = randomModule(random);
    const module = readModule(original);
    const functions = module.functions.map(splitWebs).map(removeCopies);
    removed += module.functions[0].instructions.length - functions[0].instructions.length;
    split += Math.max(0, functions[0].types.length - module.functions[0].types.length);
    const { text } = packModule({ ...module, functions });
    expect(resultsOf(unpack(unpacker, text))).toEqual(resultsOf(original));
  }
  expect(removed).toBeGreaterThan(1000);
  expect(split).toBeGreaterThan(1000);
});
