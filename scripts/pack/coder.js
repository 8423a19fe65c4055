// Writes what src/unpack/coder.c reads. The two must keep the same odds, to the last bit.

const WORD = 2 ** 24;
const TOTAL = 2 ** 16;
const BROAD_BITS = 13;
const NARROW_BITS = 16;
const MOST_NODES = 4096;
const BROAD_CLAIM = 800;
const NARROW_CLAIM = 182;

export const BYTE_LIMITS = [0, 256];
export const NUMBER_LIMITS = [12, 44, 300, 2348, 35116];

/** Printable, and safe in any kind of string or in a page. */
const LETTERS = Array.from({ length: 67 }, (_, i) => String.fromCharCode(40 + i)).filter(
  (letter) => !'<\\`'.includes(letter),
);

const spell = (word) => [0, 6, 12, 18].map((shift) => LETTERS[(word >> shift) & 63]).join('');
const hash = (context, bits) => Math.imul(context, 0x9e3779b1) >>> (32 - bits);
const average = (a, b) => (a + b + 1) >> 1;

/** The hexadecimal digits of `value`, each with the node that it is read at. */
function digitsOf(value, limits) {
  if (!(value < limits.at(-1))) throw new RangeError(`${value} is too large to pack.`);
  const digits = [];
  let rest = value;
  for (const limit of limits.filter((limit) => limit <= value).reverse()) {
    const digit = (rest - limit) & 15;
    rest = limit + ((rest - limit) >> 4);
    digits.unshift({ digit, node: 1 + rest });
  }
  return [{ digit: rest, node: 0 }, ...digits];
}

/** The words of one stream: their count, the first state, and the rest. rANS writes backward. */
function encode(ranges) {
  const words = [];
  let state = WORD;
  for (const { start, size } of ranges.toReversed()) {
    if (state >= ((WORD * WORD) / TOTAL) * size) {
      words.push(state % WORD);
      state = Math.floor(state / WORD);
    }
    state = Math.floor(state / size) * TOTAL + (state % size) + start;
  }
  return [3 + words.length, Math.floor(state / WORD), state % WORD, ...words.reverse()];
}

export class Coder {
  #broad = new Int16Array(16 * (2 ** BROAD_BITS + MOST_NODES));
  #narrow = new Uint8Array(16 * (2 ** NARROW_BITS + MOST_NODES));
  #streams = [[], []];

  constructor() {
    for (let i = 0; i < this.#broad.length; i++) this.#broad[i] = ((i % 16) + 1) * 1024;
  }

  /** Values must be written in the order in which they will be read, whatever their stream. */
  write(stream, limits, value, broadContext, narrowContext) {
    for (const { digit, node } of digitsOf(value, limits)) {
      const broad = this.#broad.subarray(16 * (hash(broadContext, BROAD_BITS) + node));
      const narrow = this.#narrow.subarray(16 * (hash(narrowContext, NARROW_BITS) + node));
      const upTo = (i) => (i < 0 ? 0 : (broad[i] >> 6) * (256 - narrow[15]) + (narrow[i] << 8));
      this.#streams[stream].push({ start: upTo(digit - 1), size: upTo(digit) - upTo(digit - 1) });
      for (let i = 0; i < 16; i++) {
        const step = Number(i >= digit);
        broad[i] += (step * 16 * BROAD_CLAIM + (i + 1) * (1024 - BROAD_CLAIM) - broad[i]) >> 3;
        narrow[i] = average(narrow[i], average(narrow[i], average(narrow[i], step * NARROW_CLAIM)));
      }
    }
  }

  get text() {
    return this.#streams.flatMap(encode).map(spell).join('');
  }
}
