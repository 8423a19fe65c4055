// wasm-opt passes each result of a call through three locals. This takes such copies out again.
import { LOCAL_GET, LOCAL_SET, LOCAL_TEE } from './read.js';

const as = (opcode, instruction) => ({ ...instruction, opcode, bytes: [opcode] });

function countUses({ types, parameterCount, instructions }) {
  const reads = types.map(() => 0);
  const writes = types.map((_, local) => (local < parameterCount ? 1 : 0));
  for (const { operand, opcode, value } of instructions) {
    if (operand === 'local') (opcode === LOCAL_GET ? reads : writes)[value]++;
  }
  return { reads, writes };
}

/**
 * Two locals are one if each is written once, the second from the first, in one unbroken run of
 * local instructions and before any read of the second in that run.
 */
function mergeCopies(code) {
  const { writes } = countUses(code);
  const sources = code.types.map((_, local) => local);
  const kept = [];
  const written = new Set();
  const read = new Set();
  for (const instruction of code.instructions) {
    const { opcode, operand, value } = instruction;
    const last = kept.at(-1);
    if (operand !== 'local') {
      written.clear();
      read.clear();
    } else if (opcode === LOCAL_GET) {
      read.add(value);
    } else if (writes[value] === 1) {
      const isCopy = written.has(last?.value) && last.opcode !== LOCAL_SET;
      written.add(value);
      if (isCopy && !read.has(value)) {
        sources[value] = sources[last.value];
        if (opcode === LOCAL_TEE) continue;
        kept.pop();
        if (last.opcode === LOCAL_TEE) kept.push(as(LOCAL_SET, last));
        continue;
      }
    }
    kept.push(instruction);
  }
  const instructions = kept.map((instruction) =>
    instruction.operand === 'local'
      ? { ...instruction, value: sources[instruction.value] }
      : instruction,
  );
  return { ...code, instructions };
}

/** A value that is read back at once stays on the stack. */
function keepOnStack(code) {
  const { reads } = countUses(code);
  const instructions = [];
  for (const instruction of code.instructions) {
    const { opcode, value } = instruction;
    const last = instructions.at(-1);
    if (opcode === LOCAL_GET && last?.opcode === LOCAL_SET && last.value === value) {
      instructions.pop();
      if (--reads[value] > 0) instructions.push(as(LOCAL_TEE, last));
    } else if (opcode !== LOCAL_TEE || reads[value] > 0) {
      instructions.push(instruction);
    }
  }
  return { ...code, instructions };
}

export const removeCopies = (code) => keepOnStack(mergeCopies(code));
