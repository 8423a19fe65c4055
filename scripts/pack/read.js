// Reads as much of the WebAssembly binary format as the packer needs.

export const LOCAL_GET = 0x20;
export const LOCAL_SET = 0x21;
export const LOCAL_TEE = 0x22;

const TYPE_SECTION = 1;
const FUNCTION_SECTION = 3;
export const CODE_SECTION = 10;

/** Added to the opcodes that follow a prefix byte. */
const BULK = 0x100;
const SIMD = 0x200;

/**
 * What follows each opcode or range of opcodes: a count of bytes, a 'fixed' number that stays part of
 * the instruction, or a number of one of the other kinds, which is an operand.
 */
const LAYOUTS = [
  [[[2, 4], 0x23, 0x24, 0x3f, 0x40, 0x42, BULK + 11], 'fixed'],
  [[0x0c, 0x0d, 0x10], 'unsigned'],
  [[0x0e], 'table'],
  [[0x11, BULK + 10], 'fixed', 'fixed'],
  [[[LOCAL_GET, LOCAL_TEE]], 'local'],
  [[[0x28, 0x35], [SIMD, SIMD + 10], SIMD + 92, SIMD + 93], 'alignment', 'load'],
  [[[0x36, 0x3e], SIMD + 11], 'alignment', 'store'],
  [[[SIMD + 84, SIMD + 87]], 'alignment', 'load', 1],
  [[[SIMD + 88, SIMD + 91]], 'alignment', 'store', 1],
  [[0x41], 'signed'],
  [[0x43], 4],
  [[0x44], 8],
  [[SIMD + 12, SIMD + 13], 16],
  [[[SIMD + 21, SIMD + 34]], 1],
];

const layouts = new Map();
for (const [opcodes, ...layout] of LAYOUTS) {
  for (const [first, last = first] of opcodes.map((range) => [range].flat())) {
    for (let opcode = first; opcode <= last; opcode++) layouts.set(opcode, layout);
  }
}

class Reader {
  at = 0;

  constructor(bytes) {
    this.bytes = bytes;
  }

  get isDone() {
    return this.at >= this.bytes.length;
  }

  take(count) {
    this.at += count;
    return this.bytes.slice(this.at - count, this.at);
  }

  /** An unsigned LEB128. */
  number() {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.bytes[this.at++];
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  list(readItem) {
    return Array.from({ length: this.number() }, readItem);
  }

  /** What follows a length. */
  sized() {
    return this.take(this.number());
  }
}

/**
 * An instruction is `bytes`, then at most one `operand` with its `value`; `whole` is both together.
 * Whatever follows that operand is returned as further instructions, which have no opcode.
 */
function readInstruction(reader) {
  let start = reader.at;
  let [opcode] = reader.take(1);
  if (opcode === 0xfc) opcode = BULK + reader.number();
  else if (opcode === 0xfd) opcode = SIMD + reader.number();
  const parts = [];
  let alignment;
  const close = (operand) => {
    const bytes = reader.bytes.slice(start, reader.at);
    const value = operand && reader.number();
    const whole = reader.bytes.slice(start, reader.at);
    parts.push({ opcode, bytes, operand, value, alignment, whole });
    start = reader.at;
    opcode = undefined;
  };
  for (const field of layouts.get(opcode) ?? []) {
    if (typeof field === 'number') reader.take(field);
    else if (field === 'fixed') reader.number();
    else if (field === 'alignment') alignment = reader.number();
    else if (field !== 'table') close(field);
    else for (let left = reader.number(); left >= 0; left--) close('unsigned');
  }
  if (reader.at > start) close();
  return parts;
}

function readFunction(bytes, parameters) {
  const reader = new Reader(bytes);
  const locals = reader.list(() => new Array(reader.number()).fill(reader.number())).flat();
  const instructions = [];
  while (!reader.isDone) instructions.push(...readInstruction(reader));
  return { parameterCount: parameters.length, types: [...parameters, ...locals], instructions };
}

/** The functions of a module, and the bytes of the sections before and after them. */
export function readModule(file) {
  const bytes = [...file];
  const reader = new Reader(bytes);
  let signatures, parameters;
  reader.take(8);
  for (;;) {
    const start = reader.at;
    const id = reader.number();
    const section = new Reader(reader.sized());
    if (id === TYPE_SECTION) {
      signatures = section.list(() => [section.take(1), section.sized(), section.sized()]);
    } else if (id === FUNCTION_SECTION) {
      parameters = section.list(() => signatures[section.number()][1]);
    } else if (id === CODE_SECTION) {
      const functions = section.list((_, i) => readFunction(section.sized(), parameters[i]));
      return { head: bytes.slice(0, start), functions, tail: bytes.slice(reader.at) };
    }
  }
}
