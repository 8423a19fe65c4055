// Puts like code side by side, because gzip spends fewer bits on a near match than on a far one.
import { readFileSync } from 'node:fs';
import { declaredBy, nodesIn, statementsOf } from './syntax.js';

/** Names of declarations, one a line, as `make order` leaves them. It need not be up to date. */
export const ORDER_FILE = new URL('order.txt', import.meta.url);

export const readOrder = () => readFileSync(ORDER_FILE, 'utf8').trim().split('\n');

const runsWithClass = ({ type, computed, static: isStatic }) =>
  type === 'StaticBlock' || computed || (isStatic && type !== 'MethodDefinition');

/** Whether declaring it needs nothing else that is declared here, except a class's parent. */
function isMovable({ name, value }, declared) {
  const { type, superClass, body } = value;
  if (type === 'FunctionDeclaration') return true;
  if (!type.startsWith('Class')) {
    return name !== undefined && !nodesIn(value).some((node) => declared.has(node.name));
  }
  return !body.body.some(runsWithClass) && (!superClass || superClass.type === 'Identifier');
}

/** The statements of a module, each with its `text`, its `name` and whether it `isMovable`. */
export function piecesOf(code) {
  const statements = statementsOf(code);
  const pieces = statements.map((statement, i) => ({
    ...declaredBy(statement),
    isImport: statement.type === 'ImportDeclaration',
    text: code.slice(statements[i - 1]?.end ?? 0, statement.end),
  }));
  const declared = new Set(pieces.flatMap(({ name }) => name ?? []));
  return pieces.map((piece) => ({ ...piece, isMovable: isMovable(piece, declared) }));
}

/** The imports, what can move in the order of `names`, and then all else in the order that it had. */
export function arrange(pieces, names) {
  const byName = new Map(pieces.map((piece) => [piece.name, piece]));
  const placed = new Set(pieces.filter(({ isImport }) => isImport));
  function place(piece) {
    if (!piece?.isMovable) return;
    const { superClass } = piece.value;
    const parent = superClass && byName.get(superClass.name);
    if (parent && !parent.isMovable) throw new Error(`${piece.name} cannot precede its parent.`);
    place(parent);
    placed.add(piece);
  }
  for (const name of [...names, ...byName.keys()]) place(byName.get(name));
  return [...new Set([...placed, ...pieces])];
}

export function reorder(code, names) {
  return arrange(piecesOf(code), names)
    .map(({ text }) => text)
    .join('\n');
}
