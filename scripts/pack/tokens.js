// Gives one byte to each common instruction, and to the commonest runs of them.
import { arrangeRows } from './rows.js';

const COMMON_FORMS = 80;
const MOST_TOKENS = 256;
const LEAST_USES = 4;
/** As in src/unpack/unpack.c. */
const LONGEST_TOKEN = 15;

const compare = (a, b) => (a < b ? -1 : Number(a > b));
const hex = (bytes) => Buffer.from(bytes).toString('hex');

const [I32_CONST, FIRST_COMPARISON, FIRST_INTEGER, FIRST_FLOAT] = [0x41, 0x45, 0x67, 0x8b];

/** A family is rare forms that stand in like places: the constants of one type, say. */
function familyOf({ operand, opcode, bytes }) {
  if (operand !== 'none') return operand;
  const isPrefixed = opcode > 255;
  if (opcode === I32_CONST || bytes.length > 3) return hex(bytes.slice(0, isPrefixed ? 2 : 1));
  if (isPrefixed) return 'vector';
  if (opcode >= FIRST_FLOAT) return 'float';
  if (opcode >= FIRST_INTEGER) return 'integer';
  return opcode >= FIRST_COMPARISON ? 'comparison' : 'control';
}

/**
 * Lists the distinct forms of `parts`, and sets `form` on each part. A rare form is a member of a
 * family, which is a form too: its operand picks the member.
 */
export function listForms(parts) {
  const byKey = new Map();
  for (const part of parts) {
    const { operand, opcode, detail = 0, bytes } = part;
    const key = `${hex(bytes)} ${detail} ${operand}`;
    if (!byKey.has(key)) byKey.set(key, { key, operand, opcode, detail, bytes, count: 0 });
    part.form = byKey.get(key);
    part.form.count++;
  }
  const ranked = [...byKey.values()].sort((a, b) => b.count - a.count || compare(a.key, b.key));
  const common = ranked.filter((form, rank) => rank < COMMON_FORMS || form.operand === 'end');
  const families = new Map();
  for (const form of ranked.filter((form) => !common.includes(form))) {
    const key = familyOf(form);
    if (!families.has(key)) families.set(key, { key, operand: 'member', bytes: [], members: [] });
    form.family = families.get(key);
    form.family.members.push(form);
  }
  const forms = [...common, ...families.values()].sort((a, b) => compare(a.key, b.key));
  for (const family of families.values()) {
    family.detail = forms.length;
    forms.push(...family.members);
  }
  for (const [id, form] of forms.entries()) form.id = id;
  return forms;
}

function commonestPair(sequence, canJoin) {
  const counts = new Map();
  let best = null;
  let most = LEAST_USES - 1;
  for (let i = 1; i < sequence.length; i++) {
    const key = sequence[i - 1] * MOST_TOKENS + sequence[i];
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    if (count > most && canJoin(sequence[i - 1], sequence[i])) {
      [best, most] = [sequence.slice(i - 1, i + 1), count];
    }
  }
  return best;
}

const reorder = ({ tokens, sequence }, order) => ({
  tokens: order.map((token) => tokens[token]),
  sequence: sequence.map((token) => order.indexOf(token)),
});

/** Byte-pair encoding (Gage 1994). A token is a list of forms; none goes past a function's end. */
export function joinForms(forms, parts) {
  const tokens = forms.filter(({ family }) => !family).map((form) => [form]);
  let sequence = parts.map(({ form }) => (form.family ?? form).id);
  const canJoin = (a, b) =>
    tokens[a].at(-1).operand !== 'end' && tokens[a].length + tokens[b].length <= LONGEST_TOKEN;
  while (tokens.length < MOST_TOKENS) {
    const pair = commonestPair(sequence, canJoin);
    if (!pair) break;
    const joined = [];
    for (const token of sequence) {
      if (joined.at(-1) === pair[0] && token === pair[1]) joined[joined.length - 1] = tokens.length;
      else joined.push(token);
    }
    sequence = joined;
    tokens.push(pair.flatMap((token) => tokens[token]));
  }
  // Tokens that begin alike make a good first guess at the rows.
  const keys = tokens.map((token) => hex(token.map(({ id }) => id)));
  const order = [...keys.keys()].sort((a, b) => compare(keys[a], keys[b]));
  const sorted = reorder({ tokens, sequence }, order);
  return reorder(sorted, arrangeRows(tokens.length, sorted.sequence));
}
