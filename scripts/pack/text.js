// Writes what `unpack` in src/unpack/unpack.c reads.
import { CODE_SECTION } from './read.js';
import { leb, splitFunction } from './tokens.js';

/** In the order of Operand there. */
const OPERANDS = [
  ...['none', 'latestLocal', 'knownLocal', 'newLocal', 'parameter'],
  ...['load', 'address', 'store', 'signed', 'unsigned', 'end'],
];

/** Printable, and safe in any kind of string or in a page. */
const LETTERS = Array.from({ length: 90 }, (_, i) => String.fromCharCode(37 + i)).filter(
  (letter) => !"'<\\`".includes(letter),
);
const SHORT_NUMBERS = 70;

function spell(number) {
  if (number < SHORT_NUMBERS) return LETTERS[number];
  const first = SHORT_NUMBERS + Math.floor((number - SHORT_NUMBERS) / LETTERS.length);
  const last = LETTERS[(number - SHORT_NUMBERS) % LETTERS.length];
  const beyond = first - (LETTERS.length - 1);
  return (beyond < 0 ? LETTERS[first] : LETTERS.at(-1) + LETTERS[beyond]) + last;
}

const spellAll = (numbers) => numbers.map(spell).join('');
const spellLength = (length) => spellAll([length >> 12, length & 4095]);
const spellBytes = (bytes) => spellAll(bytes.map((byte) => (byte & 128) | ((byte + 32) & 127)));

/** The distinct tokens, each with the parts that use it. The most used come first. */
function listTokens(parts) {
  const byEntry = new Map();
  for (const part of parts) {
    const { operand, detail = 0, bytes } = part;
    const entry = spellAll([OPERANDS.indexOf(operand), detail, bytes.length]) + spellBytes(bytes);
    if (!byEntry.has(entry)) byEntry.set(entry, { entry, operand, uses: [] });
    byEntry.get(entry).uses.push(part);
  }
  const ranked = [...byEntry.values()].sort((a, b) => b.uses.length - a.uses.length);
  // The order of the rare ones does not matter, so each is put beside its like.
  const rare = ranked.splice(2 * LETTERS.length).sort((a, b) => (a.entry < b.entry ? -1 : 1));
  return [...ranked, ...rare];
}

/** `text` unpacks to `bytes`, which is the given module but for the numbering of its locals. */
export function packModule({ head, functions, tail }) {
  const split = functions.map(splitFunction);
  const parts = split.flatMap((code) => code.parts);
  const code = [...leb(split.length), ...split.flatMap(({ bytes }) => bytes)];
  const front = [...head, CODE_SECTION, ...leb(code.length)];

  const tokens = listTokens(parts);
  const ids = new Map(tokens.flatMap(({ uses }, id) => uses.map((part) => [part, id])));
  const streams = OPERANDS.slice(OPERANDS.indexOf('knownLocal'), -1)
    .flatMap((operand) => tokens.filter((token) => token.operand === operand))
    .map(({ uses }) => spellAll(uses.flatMap(({ number }) => number ?? [])));

  const count = leb(split.length);
  const fields = [
    spell(tokens.length),
    ...tokens.map(({ entry }) => entry),
    ...streams.map(({ length }) => spellLength(length)),
    spellLength(front.length + count.length) + spellBytes([...front, ...count]),
    spellAll([split.length, ...split.map(({ parameterCount }) => parameterCount)]),
    spellLength(tail.length) + spellBytes(tail),
  ].join('');
  const text =
    spellLength(fields.length) +
    fields +
    streams.join('') +
    spellAll(parts.map((part) => ids.get(part)));
  return { text, bytes: Uint8Array.from([...front, ...code, ...tail]) };
}
