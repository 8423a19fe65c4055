// Puts like code side by side, because gzip spends fewer bits on a near match than on a far one.
import { transformSync } from 'esbuild';
import { declaredBy, statementsOf } from './syntax.js';

/** Two pieces are alike by the runs of this many characters that they share. */
const RUN_LENGTH = 6;
/** A run that more pieces have is always near. */
const MOST_SHARERS = 100;
/** The distance, in characters, at which being near has lost half its worth. */
const HALF_DISTANCE = 15_000;
/** Pairs that are less alike are left out, to save time. */
const LEAST_LIKENESS = 0.5;

/** For each pair of texts, what they share. A run counts for less the more texts have it. */
function measureLikeness(texts) {
  const sharers = new Map();
  texts.forEach((text, index) => {
    for (let at = 0; at + RUN_LENGTH <= text.length; at++) {
      const run = text.slice(at, at + RUN_LENGTH);
      sharers.set(run, (sharers.get(run) ?? new Set()).add(index));
    }
  });
  const likeness = texts.map(() => new Float64Array(texts.length));
  for (const group of sharers.values()) {
    if (group.size < 2 || group.size > MOST_SHARERS) continue;
    for (const a of group) for (const b of group) likeness[a][b] += 1 / (group.size - 1);
  }
  return likeness;
}

/** The indices of `texts`, in a good order. Ever shorter stretches move in turn to where they cost least. */
function arrange(texts) {
  const likeness = measureLikeness(texts);
  const pairs = likeness.flatMap((row, a) =>
    [...row.subarray(0, a)].flatMap((weight, b) =>
      weight > LEAST_LIKENESS ? { a, b, weight } : [],
    ),
  );
  const middles = new Float64Array(texts.length);
  function costOf(order) {
    let at = 0;
    for (const index of order) {
      middles[index] = at + texts[index].length / 2;
      at += texts[index].length;
    }
    let cost = 0;
    for (const { a, b, weight } of pairs) {
      const distance = Math.abs(middles[a] - middles[b]);
      cost += (weight * distance) / (distance + HALF_DISTANCE);
    }
    return cost;
  }
  let best = [...texts.keys()];
  let least = costOf(best);
  for (const length of [16, 8, 4, 2, 1]) {
    for (let from = 0; from < texts.length; from += length) {
      const moved = best.slice(from, from + length);
      const rest = best.toSpliced(from, length);
      for (let to = 0; to <= rest.length; to++) {
        const order = rest.toSpliced(to, 0, ...moved);
        const cost = costOf(order);
        if (cost < least) [best, least] = [order, cost];
      }
    }
  }
  return best;
}

/** Whether it is a function or a class that runs nothing, and reads nothing but its superclass. */
function isMovable({ value: { type, superClass, body } }) {
  if (type === 'FunctionDeclaration') return true;
  if (type !== 'ClassDeclaration' && type !== 'ClassExpression') return false;
  const runs = (member) => member.computed || (member.type !== 'MethodDefinition' && member.static);
  if (body.body.some((member) => runs(member) || member.type === 'StaticBlock')) return false;
  return !superClass || superClass.type === 'Identifier';
}

/** The imports, the functions and classes, and then all else in the order that it had. */
export function reorder(code) {
  const statements = statementsOf(code);
  // The same statements as an application will ship them.
  const options = { format: 'esm', minifyIdentifiers: true, minifyWhitespace: true };
  const minified = transformSync(code, options).code;
  const shipped = statementsOf(minified).map(({ start, end }) => minified.slice(start, end));
  const pieces = statements.map((statement, i) => ({
    ...declaredBy(statement),
    shipped: shipped[i],
    isImport: statement.type === 'ImportDeclaration',
    text: code.slice(statements[i - 1]?.end ?? 0, statement.end),
  }));
  const movable = pieces.filter(isMovable);
  const placed = new Set(pieces.filter(({ isImport }) => isImport));
  function place(piece) {
    const { superClass } = piece.value;
    const parent = superClass && pieces.find(({ name }) => name === superClass.name);
    if (parent && !isMovable(parent)) throw new Error(`${piece.name} cannot precede its parent.`);
    if (parent) place(parent);
    placed.add(piece);
  }
  for (const index of arrange(movable.map((piece) => piece.shipped))) place(movable[index]);
  return [...new Set([...placed, ...pieces])].map(({ text }) => text).join('\n');
}
