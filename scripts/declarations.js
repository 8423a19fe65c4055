// Makes the type declarations from the JSDoc in js/, and reads the public API out of them.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseSync } from 'vite';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

function parse(path) {
  const text = readFileSync(path, 'utf8');
  const { program, comments, errors } = parseSync(path, text);
  if (errors.length) throw new SyntaxError(`${path}: ${errors[0].message}`);
  const commentOf = (node) =>
    comments.find(({ end }) => end <= node.start && !text.slice(end, node.start).trim());
  return { path, text, statements: program.body, commentOf };
}

/** TypeScript applies `stripInternal` to TypeScript sources only. */
function stripInternalMembers(path) {
  const { text, statements, commentOf } = parse(path);
  const members = statements
    .map((statement) => statement.declaration ?? statement)
    .filter(({ type }) => type === 'ClassDeclaration')
    .flatMap(({ body }) => body.body)
    .filter((member) => commentOf(member)?.value.includes('@internal'));
  let stripped = text;
  for (const member of members.toReversed()) {
    stripped = stripped.slice(0, commentOf(member).start).trimEnd() + stripped.slice(member.end);
  }
  writeFileSync(path, stripped);
}

export function emitDeclarations(folder) {
  rmSync(folder, { recursive: true, force: true });
  const compiler = join(ROOT, 'node_modules/typescript/bin/tsc');
  // The types are checked by `make lint`.
  const parameters = [compiler, '-p', ROOT, '--noCheck', '--outDir', folder];
  execFileSync(process.execPath, parameters, { stdio: 'inherit' });
  for (const file of readdirSync(folder, { recursive: true })) {
    if (file.endsWith('.d.ts')) stripInternalMembers(join(folder, file));
  }
}

/** What `name` stands for in the file that `file` imports, if that is within the package. */
function follow(file, { value: specifier }, name) {
  if (!specifier.startsWith('.')) return undefined;
  return resolveName(parse(join(dirname(file.path), specifier.replace(/\.js$/, '.d.ts'))), name);
}

/** What `name` stands for in a file, following imports and re-exports within the package. */
function resolveName(file, name) {
  for (const statement of file.statements) {
    const link = statement.specifiers?.find((item) => (item.exported ?? item.local).name === name);
    if (link && statement.source)
      return follow(file, statement.source, (link.imported ?? link.local).name);
    const node = statement.declaration ?? statement;
    if (node.id?.name !== name) continue;
    const alias = node.typeAnnotation;
    if (alias?.type === 'TSImportType') return follow(file, alias.source, alias.qualifier.name);
    return { name, node, file, comment: file.commentOf(statement) };
  }
  return undefined;
}

/** Each has a `name`, and a `source` if it is written as `import(source).name`. */
function* namesUsedIn(node) {
  if (node.type === 'TSTypeReference') yield node.typeName;
  if (node.type === 'TSImportType') yield { name: node.qualifier.name, source: node.source };
  if (node.superClass) yield node.superClass;
  for (const child of Object.values(node).flat()) {
    if (child?.type) yield* namesUsedIn(child);
  }
}

/**
 * The entry's exports in order of name, and then the types that they mention. Each is
 * `{ name, node, file, comment, isExported }`, where `node` is a TypeScript ESTree node.
 */
export function readPublicApi() {
  const folder = mkdtempSync(join(tmpdir(), 'three-collide-types-'));
  try {
    emitDeclarations(folder);
    const entry = parse(join(folder, 'index.d.ts'));
    const exported = entry.statements
      .filter(({ type }) => type === 'ExportNamedDeclaration')
      .flatMap(
        ({ declaration, specifiers }) => declaration?.id ?? specifiers.map((s) => s.exported),
      )
      .map(({ name }) => name)
      .sort();
    const found = new Map(
      exported.map((name) => [name, { ...resolveName(entry, name), isExported: true }]),
    );
    for (const { node, file } of found.values()) {
      for (const { name, source } of namesUsedIn(node)) {
        if (!name || found.has(name)) continue;
        const declaration = source ? follow(file, source, name) : resolveName(file, name);
        if (declaration) found.set(name, declaration);
      }
    }
    return [...found.values()];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The public members of a class or an object type. */
export const membersOf = (node) =>
  (node.body?.body ?? node.members).filter(
    ({ key, accessibility }) => key?.type !== 'PrivateIdentifier' && accessibility !== 'private',
  );

/** A stretch of a declaration file on one line, without comments or the noise that tsc adds. */
export const sourceOf = ({ text }, { start, end }) =>
  text
    .slice(start, end)
    .replace(/\/\*.*?\*\//gs, '')
    .replace(/import\(.*?\)\./g, '')
    .replaceAll('<Object3DEventMap>', '')
    .replace(/\s+/g, ' ')
    .replace(/;( }|$)/g, '$1')
    .replace(/^declare /, '')
    .trim();

/** Runs `write(path)` when the module at `url` is the program, with its one argument. */
export function whenRun(url, write) {
  if (process.argv[1] === fileURLToPath(url)) write(process.argv[2]);
}
