// Splits each instruction into a form and a number that is likely to be small or to repeat. This is
// the reverse of unpack_function in src/unpack/unpack.c.
import { LOCAL_GET } from './read.js';

const NEAR = 4;
const I32_ADD = 0x6a;
/** An operand from here on is rare, and becomes part of its form. */
const LARGE = 4000;
/** So does an integer below this, which says much about what comes next. */
const SMALL = 9;

export const leb = (number, limit = 128) =>
  number < limit ? [number] : [(number & 127) | 128, ...leb(number >> 7, limit)];

const padded = (number) => [(number & 127) | 128, ((number >> 7) & 127) | 128, number >> 14];

/** Numbers the locals anew, in the order of their first use, and names each by its last use. */
class Locals {
  declarations = [];
  #recent = [[], [], [], [], []];
  #indices = new Map();
  #nextParameter = 0;

  constructor({ types, parameterCount }) {
    this.types = types;
    this.parameterCount = parameterCount;
  }

  split({ opcode, bytes, value }) {
    const detail = 0x7f - this.types[value];
    const recent = this.#recent[detail];
    const rank = recent.indexOf(value);
    if (rank >= 0) recent.splice(rank, 1);
    recent.unshift(value);
    let use = { operand: 'knownLocal', number: rank };
    if (rank === 0 && opcode === LOCAL_GET) use = { operand: 'latestLocal' };
    if (rank < 0) use = this.#introduce(value);
    return { ...use, bytes, detail, whole: [opcode, ...leb(this.#indices.get(value) ?? value)] };
  }

  /** The latest 32-bit local, which is taken to be the pointer of a load. */
  get latestPointer() {
    return this.#recent[0][0];
  }

  #introduce(local) {
    const count = this.parameterCount;
    if (local < count) {
      const number = (local + count - this.#nextParameter) % count;
      this.#nextParameter = local + 1;
      return { operand: 'parameter', number };
    }
    this.#indices.set(local, count + this.#indices.size);
    this.declarations.push(1, this.types[local]);
    return { operand: 'newLocal' };
  }
}

/** `offsets` holds the last offset from each `base`. */
function splitOffset({ operand, bytes, value, alignment, whole }, base, offsets) {
  const detail = Math.min(alignment, 3);
  const units = value / 2 ** detail;
  if (!Number.isInteger(units) || units >= LARGE || value >= 2 * LARGE) return null;
  const step = units - ((offsets.get(base) ?? 0) >> detail);
  offsets.set(base, value);
  const number = Math.abs(step) <= NEAR ? step + NEAR : 2 * NEAR + 1 + units;
  return { operand, bytes, detail, number, whole };
}

function splitNumber(instruction, next, base, offsets) {
  const { operand, value, whole } = instruction;
  if (operand === 'load') return splitOffset(instruction, base, offsets);
  if (operand === 'store') return splitOffset(instruction, 'store', offsets);
  if (operand === 'signed') {
    const isNegative = whole.at(-1) & 64;
    if (isNegative) return null;
    if (next.opcode === I32_ADD && value > 0 && value % 4 === 0) {
      return splitOffset({ ...instruction, operand: 'address', alignment: 2 }, base, offsets);
    }
    if (value < SMALL) return null;
  }
  return operand && value < LARGE ? { ...instruction, number: value } : null;
}

/** A function's `parts`, one for each instruction, and the `bytes` that they unpack to. */
export function splitFunction(code) {
  const locals = new Locals(code);
  const offsets = new Map();
  const parts = code.instructions.map((instruction, i, all) => {
    const { operand, opcode, whole } = instruction;
    if (operand === 'local') return locals.split(instruction);
    const part = splitNumber(instruction, all[i + 1], locals.latestPointer, offsets);
    return part ?? { operand: all[i + 1] ? 'none' : 'end', opcode, bytes: whole, whole };
  });
  const { declarations } = locals;
  const body = [
    padded(declarations.length / 2),
    declarations,
    ...parts.map(({ whole }) => whole),
  ].flat();
  return { parameterCount: code.parameterCount, parts, bytes: [...padded(body.length), ...body] };
}
