// Joins js/ and the module into the text of one file, in a form that stays small when the
// application's bundler minifies it again and its server gzips it.
import { fileURLToPath } from 'node:url';
import { rolldown } from 'rolldown';
import { minify } from 'terser';
import * as embedded from '../../wasm/embedded.js';
import { chooseShortNames } from './names.js';
import { COPY_NAME, copy, READ_COPY } from './node-file.js';
import { readOrder, reorder } from './order.js';
import { declaredBy, statementsOf } from './syntax.js';

const { fullNames, ...packed } = embedded;

const BANNER = '// three-collide (MIT), built from js/ and wasm/ by `make dist`.';
const EMBEDDED = /\/embedded\.js$/;

/** The marks of pure calls are what lets a bundler drop the classes that are not used. */
const FORMAT = { comments: false, preserve_annotations: true, ascii_only: true };

/** The code is about to call the module's functions by their short names. */
const keepShortExports = {
  name: 'keep-short-exports',
  load: (id) => (id.endsWith('full-names.js') ? 'export const nameInFull = (all) => all;' : null),
};

async function joinSources() {
  const input = fileURLToPath(new URL('../../js/index.js', import.meta.url));
  const build = await rolldown({
    input,
    external: ['three', EMBEDDED],
    plugins: [keepShortExports],
  });
  const { output } = await build.generate({ format: 'esm' });
  await build.close();
  return output[0].code;
}

/** Rolldown also marks calls within functions, where Terser may misplace the mark. */
function dropInnerMarks(code) {
  const texts = statementsOf(code).map((statement) => {
    const text = code.slice(statement.start, statement.end);
    const hasBody = /^(Function|Class)/.test(declaredBy(statement).value.type);
    return hasBody ? text.replaceAll('/* @__PURE__ */', '') : text;
  });
  return texts.join('\n');
}

/** Folds constants and drops dead code. Functions are not inlined, which would gzip worse. */
async function simplify(code) {
  const compress = {
    passes: 2,
    inline: false,
    reduce_funcs: false,
    join_vars: false,
    lhs_constants: false,
    keep_classnames: true,
    keep_fnames: true,
  };
  const options = { module: true, ecma: 2022, compress, mangle: false, format: FORMAT };
  return (await minify(code, options)).code;
}

/** Renames properties and local variables. Classes and functions keep their names, for stack traces. */
async function shorten(code, shortNames) {
  const props = Object.entries(shortNames).map(([name, short]) => [`$${name}`, short]);
  const regex = new RegExp(`^(${Object.keys(shortNames).join('|')})$`);
  const mangle = { keep_classnames: true, keep_fnames: true, properties: { regex } };
  const nameCache = { props: { props: Object.fromEntries(props) } };
  const options = { ecma: 2022, compress: false, mangle, nameCache, format: FORMAT };
  return (await minify(code, options)).code;
}

const replaceNode = (code, { start, end }, text) => code.slice(0, start) + text + code.slice(end);

/** The worker's program is a string, which no minifier looks into. */
async function minifyWorker(code) {
  const { value } = statementsOf(code)
    .map(declaredBy)
    .find(({ name }) => name === 'PROGRAM');
  const program = await minify(value.value, { toplevel: true, ecma: 2022 });
  return replaceNode(code, value, JSON.stringify(program.code));
}

/** The module goes first: a gzip block that holds both it and code suits neither. */
function embed(code, sources = {}) {
  const link = statementsOf(code).find(({ source }) => EMBEDDED.test(source?.value));
  const declarations = link.specifiers.map(
    ({ imported: { name }, local }) =>
      `const ${local.name}=${sources[name] ?? JSON.stringify(packed[name])};`,
  );
  return [BANNER, ...declarations, replaceNode(code, link, ''), ''].join('\n');
}

/** All of js/ as one module, which still imports the embedded one. */
export async function compileSources() {
  const code = await minifyWorker(await simplify(dropInnerMarks(await joinSources())));
  const shortNames = await chooseShortNames(code);
  for (const [short, full] of Object.entries(fullNames)) shortNames[full] = short;
  return shorten(code, shortNames);
}

/** The contents of dist/, by name. */
export async function bundle() {
  const code = reorder(await compileSources(), readOrder());
  return {
    'three-collide.js': embed(code),
    'node.js': embed(code, { readCopy: READ_COPY }),
    [COPY_NAME]: copy,
  };
}
