// A token is read as two digits, a row and a column. The odds are learnt soonest if the tokens of a row
// come after the same tokens, so this swaps them between rows for as long as that tells more.

const ROW_LENGTH = 16;
const ROUNDS = 3;

/** Plain arithmetic, since Math.log may differ between engines and the build must not. */
function logarithm(value) {
  const doublings = 31 - Math.clz32(value);
  const ratio = (value - 2 ** doublings) / (value + 2 ** doublings);
  return doublings * Math.LN2 + 2 * ratio * (1 + (ratio * ratio) / 3);
}

const weigh = (count) => (count === 0 ? 0 : count * logarithm(count));

/** The tokens' numbers in their new order. */
export function arrangeRows(tokenCount, sequence) {
  const tokens = Array.from({ length: tokenCount }, (_, token) => token);
  const rows = tokens.map((token) => Math.floor(token / ROW_LENGTH));
  const before = tokens.map(() => new Map());
  for (const [i, token] of sequence.entries()) {
    const previous = sequence[i - 1] ?? 0;
    before[token].set(previous, (before[token].get(previous) ?? 0) + 1);
  }
  const meetings = new Int32Array(tokenCount * ROW_LENGTH);
  const uses = new Int32Array(ROW_LENGTH);

  /** Returns the gain in the mutual information of a row and the token before it. */
  function add(token, row, sign) {
    let gain = weigh(uses[row]);
    for (const [previous, count] of before[token]) {
      const at = previous * ROW_LENGTH + row;
      gain += weigh(meetings[at] + sign * count) - weigh(meetings[at]);
      meetings[at] += sign * count;
      uses[row] += sign * count;
    }
    return gain - weigh(uses[row]);
  }

  function swap(a, b) {
    const gain =
      add(a, rows[a], -1) + add(b, rows[b], -1) + add(a, rows[b], 1) + add(b, rows[a], 1);
    [rows[a], rows[b]] = [rows[b], rows[a]];
    return gain;
  }

  for (const token of tokens) add(token, rows[token], 1);
  for (let round = 0; round < ROUNDS; round++) {
    for (const a of tokens) {
      for (let b = 0; b < a; b++) {
        if (rows[a] !== rows[b] && swap(a, b) < 1) swap(a, b);
      }
    }
  }
  return tokens.sort((a, b) => rows[a] - rows[b] || a - b);
}
