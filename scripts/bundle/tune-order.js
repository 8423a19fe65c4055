// Improves order.txt: moves declarations at random, and keeps each move that gzips about as well.
import { writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { transformSync } from 'esbuild';
import { compileSources } from './bundle.js';
import { arrange, ORDER_FILE, piecesOf, readOrder, reorder } from './order.js';

const ROUNDS = 20;
const MOVES_PER_ROUND = 2000;
const LONGEST_MOVED = 8;
/** The bytes that a move may lose at first, which lets the search out of a poor order. */
const FIRST_SLACK = 2;

const below = (count) => Math.floor(Math.random() * count);

/** The pieces with the text that an application will ship. Its names depend on the order. */
function shippedPieces(code) {
  const options = { format: 'esm', minifyIdentifiers: true, minifyWhitespace: true };
  const shipped = piecesOf(transformSync(code, options).code);
  return piecesOf(code).map((piece, i) => ({ ...piece, text: shipped[i].text }));
}

/** A minifier joins variables that are neighbours into one statement. */
function sizeOf(pieces, names) {
  const texts = arrange(pieces, names).map(({ text }) => text.replace(/^(const|let) /, 'var '));
  const code = texts
    .join('\n')
    .replace(/^var .*(\nvar .*)+/gm, (all) => all.replaceAll(';\nvar ', ','));
  return gzipSync(code.replaceAll('\n', ''), { level: 9 }).length;
}

function moveSome(names) {
  const rest = [...names];
  const moved = rest.splice(below(names.length), 1 + below(1 + below(LONGEST_MOVED)));
  return rest.toSpliced(below(rest.length + 1), 0, ...moved);
}

const code = await compileSources();
let names = readOrder();
for (let round = 1; round <= ROUNDS; round++) {
  const pieces = shippedPieces(reorder(code, names));
  names = pieces.filter(({ isMovable }) => isMovable).map(({ name }) => name);
  let size = sizeOf(pieces, names);
  for (let i = 0; i < MOVES_PER_ROUND; i++) {
    const tried = moveSome(names);
    const triedSize = sizeOf(pieces, tried);
    if (triedSize <= size + FIRST_SLACK * (1 - round / ROUNDS)) [names, size] = [tried, triedSize];
  }
  console.log(`Round ${round} of ${ROUNDS}: ${size} bytes`);
}
writeFileSync(ORDER_FILE, `${names.join('\n')}\n`);
