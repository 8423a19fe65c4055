// Compilers reuse a local for unrelated values. This gives one to each web: a set of writes and the
// reads that they reach. A new local is free to pack, where an old one has to be named.
import { LOCAL_GET } from './read.js';

const [UNREACHABLE, BLOCK, LOOP, IF, ELSE, END] = [0x00, 0x02, 0x03, 0x04, 0x05, 0x0b];
const [BRANCH, BRANCH_IF, BRANCH_TABLE, RETURN] = [0x0c, 0x0d, 0x0e, 0x0f];

/** A write, or the `sources` that meet where paths join. */
const newValue = (sources = []) => ({ sources, web: null });

function webOf(value) {
  let root = value;
  while (root.web) root = root.web;
  return root;
}

/** Joins a value that is read with all that it can have come from. */
function unite(value) {
  const pending = [value];
  while (pending.length > 0) {
    for (const source of pending.pop().sources.splice(0)) {
      if (webOf(source) !== webOf(value)) webOf(source).web = webOf(value);
      pending.push(source);
    }
  }
}

/** A path is the value of each local. */
const join = (paths) => paths[0]?.map((_, local) => newValue(paths.map((path) => path[local])));

/** The value that each instruction on a local reads or writes. The path is undefined in dead code. */
function trace(instructions, initial) {
  const blocks = [{ arrivals: [] }];
  let path = [...initial];
  let branching;
  return instructions.map(({ opcode, operand, value }, i) => {
    if (operand === 'local') {
      if (opcode !== LOCAL_GET && path) path[value] = newValue();
      return path?.[value] ?? initial[value];
    }
    // The labels of a table follow its first without an opcode.
    if (opcode !== undefined)
      branching = [BRANCH, BRANCH_IF, BRANCH_TABLE].includes(opcode) && opcode;
    if (branching) {
      const { top, arrivals } = blocks.at(-1 - value);
      if (path && top)
        for (const [local, joined] of top.entries()) joined.sources.push(path[local]);
      else if (path) arrivals.push([...path]);
      if (branching !== BRANCH_IF && instructions[i + 1].opcode !== undefined) path = undefined;
    } else if (opcode === BLOCK || opcode === IF) {
      blocks.push({ arrivals: [], otherwise: opcode === IF ? path?.slice() : undefined });
    } else if (opcode === LOOP) {
      path &&= join([path]);
      blocks.push({ arrivals: [], top: path?.slice() });
    } else if (opcode === ELSE) {
      const block = blocks.at(-1);
      block.arrivals.push(path);
      [path, block.otherwise] = [block.otherwise, undefined];
    } else if (opcode === END) {
      const { arrivals, otherwise } = blocks.pop();
      path = join([...arrivals, otherwise, path].filter(Boolean));
    } else if (opcode === UNREACHABLE || opcode === RETURN) {
      path = undefined;
    }
    return null;
  });
}

export function splitWebs(code) {
  const initial = code.types.map(() => newValue());
  const values = trace(code.instructions, initial);
  for (const [i, { opcode }] of code.instructions.entries()) {
    if (opcode === LOCAL_GET) unite(values[i]);
  }
  const types = code.types.slice(0, code.parameterCount);
  const locals = new Map(types.map((_, local) => [webOf(initial[local]), local]));
  const instructions = code.instructions.map((instruction, i) => {
    if (!values[i]) return instruction;
    const web = webOf(values[i]);
    if (!locals.has(web)) locals.set(web, types.push(code.types[instruction.value]) - 1);
    return { ...instruction, value: locals.get(web) };
  });
  return { ...code, types, instructions };
}
