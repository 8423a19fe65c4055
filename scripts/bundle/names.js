// Chooses the properties whose names the single file shortens. A name is shortened everywhere or
// nowhere, so any sign that something outside js/ knows it is enough to keep it.
import { readdirSync, readFileSync } from 'node:fs';
import { readPublicApi, sourceOf } from '../declarations.js';
import { SHORT_NAMES } from './short-names.js';
import { declaredBy, nodesIn, statementsOf } from './syntax.js';

const ROOT = new URL('../../', import.meta.url);
const THREE_BUILDS = [
  'three/build/three.core.js',
  'three/build/three.module.js',
  'three-oldest/build/three.module.js',
];
const NODE_GLOBALS = ['globals', 'process', 'timers'];

const read = (path) => readFileSync(new URL(path, ROOT), 'utf8');
const wordsOf = (text) => text.match(/[\w$]+/g) ?? [];
const withoutComments = (text) => text.replace(/^\s*(\/\*.*?\*\/|\/\/.*?$)/gms, '');

/** The name of the property that a node reads, writes or declares. */
function propertyOf({ key, property, computed }) {
  const name = key ?? property;
  return name?.type === 'Identifier' && !computed ? name.name : [];
}

/** The members of classes and of object literals, and whatever is assigned to `this`. */
function definedNames(nodes) {
  return nodes.flatMap((node) => {
    if (node.type === 'ClassBody') return node.body.flatMap(propertyOf);
    if (node.type === 'ObjectExpression') return node.properties.flatMap(propertyOf);
    return node.left?.object?.type === 'ThisExpression' ? propertyOf(node.left) : [];
  });
}

/** Even the internal ones, which if short could meet a field that a user or a subclass adds. */
function membersOfExports(statements) {
  const { specifiers } = statements.find(({ type }) => type === 'ExportNamedDeclaration');
  const nodes = statements
    .map(declaredBy)
    .filter(({ name }) => specifiers.some(({ local }) => local.name === name))
    .flatMap(({ value }) => nodesIn(value));
  return definedNames(nodes.filter(({ type }) => type !== 'ObjectExpression'));
}

/** Words in strings, such as `'name' in object` and the worker's program. */
function quotedWords(nodes) {
  const texts = nodes.map(({ value }) => value?.cooked ?? value);
  return texts.filter((text) => typeof text === 'string').flatMap(wordsOf);
}

function publicWords() {
  return readPublicApi().flatMap(({ file, node }) => wordsOf(sourceOf(file, node)));
}

function threeNames() {
  const code = THREE_BUILDS.map((path) => withoutComments(read(`node_modules/${path}`))).join('');
  // After a dot, before a colon, or as a method.
  return code.match(/(?<=\.)[\w$]+|[\w$]+(?=:)|(?<=^\t(?:\w+ )?)[\w$]+(?=\()/gm);
}

/** The names of the DOM and of the language, as Terser lists them, and those of Node. */
async function platformNames(code) {
  const { domprops } = await import(new URL('node_modules/terser/tools/domprops.js', ROOT));
  const modules = [...NODE_GLOBALS, ...(code.match(/(?<=node:)\w+/g) ?? [])];
  const types = modules.map((name) => read(`node_modules/@types/node/${name}.d.ts`));
  return [...domprops, ...withoutComments(types.join('')).match(/[\w$]+(?=\??[:(<])/g)];
}

function wasmExportWords() {
  const files = readdirSync(new URL('src', ROOT), { recursive: true });
  const code = files.filter((name) => name.endsWith('.c')).map((name) => read(`src/${name}`));
  return wordsOf(
    code
      .join('')
      .match(/EXPORT\(.*?\)/g)
      .join(),
  );
}

/** A short name for each property that only `code`, the bundle of js/, knows. */
export async function chooseShortNames(code) {
  const statements = statementsOf(code);
  const nodes = nodesIn(statements);
  const kept = new Set([
    ...membersOfExports(statements),
    ...quotedWords(nodes),
    ...publicWords(),
    ...threeNames(),
    ...(await platformNames(code)),
    ...wasmExportWords(),
  ]);
  const uses = new Map();
  for (const name of nodes.flatMap(propertyOf)) uses.set(name, (uses.get(name) ?? 0) + 1);
  const own = [...new Set(definedNames(nodes))].filter((name) => !kept.has(name));
  own.sort((a, b) => uses.get(b) - uses.get(a));
  const free = SHORT_NAMES.filter((name) => !uses.has(name));
  return Object.fromEntries(own.map((name, i) => [name, free[i]]));
}
