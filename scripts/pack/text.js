// Writes what `unpack` in src/unpack/unpack.c reads, in its order and with its contexts.
import { BYTE_LIMITS, Coder, NUMBER_LIMITS } from './coder.js';
import { leb, splitFunction } from './operands.js';
import { CODE_SECTION } from './read.js';
import { joinForms, listForms } from './tokens.js';

/** In the orders of Operand and Field there. */
const OPERANDS = [
  ...['none', 'end', 'latestLocal', 'newLocal', 'knownLocal', 'parameter'],
  ...['load', 'store', 'unsigned', 'member', 'address', 'signed'],
];
const FIELDS = ['count', 'operand', 'length', 'formByte', 'form', 'sectionByte'];

const [TOKEN_STREAM, NUMBER_STREAM] = [0, 1];
const TOKEN_CONTEXTS = 2 << 20;
const FIELD_CONTEXTS = 3 << 20;

class Writer {
  coder = new Coder();
  #lastField = 0;
  #lastNumbers = [];

  field(value, field, limits = NUMBER_LIMITS) {
    const context = FIELD_CONTEXTS + (FIELDS.indexOf(field) << 16);
    this.coder.write(NUMBER_STREAM, limits, value, context, context + this.#lastField);
    this.#lastField = value;
  }

  bytes(bytes, field) {
    this.field(bytes.length, 'length');
    for (const byte of bytes) this.field(byte, field, BYTE_LIMITS);
  }

  form({ operand, detail, bytes }) {
    this.field(OPERANDS.indexOf(operand), 'operand');
    if (operand !== 'none') this.field(detail, 'count');
    this.bytes(bytes, 'formByte');
  }

  instruction({ form, number }, place, before) {
    const write = (value, { id, operand }) => {
      const hint = operand === 'knownLocal' ? (this.#lastNumbers[id] ?? 0) : before;
      this.coder.write(NUMBER_STREAM, NUMBER_LIMITS, value, id, place + hint + id);
      this.#lastNumbers[id] = value;
    };
    if (form.family) write(form.id - form.family.detail, form.family);
    if (number !== undefined) write(number, form);
  }

  code(functions, tokens, sequence) {
    this.field(sequence[0], 'count');
    this.field(functions.length, 'count');
    let next = 0;
    let lastForm = 0;
    for (const { parameterCount, parts } of functions) {
      this.field(parameterCount, 'count');
      for (let at = 0; at < parts.length; ) {
        const [id, before] = [sequence[next++], lastForm];
        lastForm = tokens[id].at(-1).id;
        const contexts = [TOKEN_CONTEXTS + lastForm, TOKEN_CONTEXTS + (id << 8) + before];
        this.coder.write(TOKEN_STREAM, BYTE_LIMITS, sequence[next] ?? 0, ...contexts);
        for (const i of tokens[id].keys()) {
          this.instruction(parts[at++], (id << 12) + (i << 8), before);
        }
      }
    }
  }
}

/** `text` unpacks to `bytes`, which is the given module but for the numbering of its locals. */
export function packModule({ head, functions, tail }) {
  const split = functions.map(splitFunction);
  const count = leb(split.length);
  const bodies = split.flatMap(({ bytes }) => bytes);
  const front = [...head, CODE_SECTION, ...leb(count.length + bodies.length), ...count];
  const parts = split.flatMap((code) => code.parts);
  const forms = listForms(parts);
  const { tokens, sequence } = joinForms(forms, parts);

  const writer = new Writer();
  writer.field(forms.length, 'count');
  for (const form of forms) writer.form(form);
  writer.field(tokens.length, 'count');
  for (const ids of tokens.map((token) => token.map(({ id }) => id))) writer.bytes(ids, 'form');
  writer.bytes(front, 'sectionByte');
  writer.code(split, tokens, sequence);
  writer.bytes(tail, 'sectionByte');
  return { text: writer.coder.text, bytes: Uint8Array.from([...front, ...bodies, ...tail]) };
}
