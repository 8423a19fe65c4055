// Builds dist/, which is what users import. docs/single-file.md explains how.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const SINGLE_FILE = join(ROOT, 'dist/three-collide.js');
const STAMP = join(ROOT, 'build/single-file.stamp');

/** Changes with dist/ and with all that it is made from. */
function fingerprint() {
  const sources = ['dist', 'js', 'wasm', 'scripts'].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true })
      .filter((name) => /\.(js|txt|wasm)$/.test(name))
      .map((name) => join(ROOT, folder, name)),
  );
  const hash = createHash('sha256');
  for (const path of [join(ROOT, 'package-lock.json'), ...sources.sort()]) {
    hash.update(readFileSync(path));
  }
  return hash.digest('hex');
}

function write(path, contents) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}

/** Builds the single file, unless it is up to date. */
export async function updateSingleFile() {
  mkdirSync(dirname(SINGLE_FILE), { recursive: true });
  if (existsSync(STAMP) && readFileSync(STAMP, 'utf8') === fingerprint()) return;
  const { bundle } = await import('./bundle/bundle.js');
  for (const [name, contents] of Object.entries(await bundle())) {
    write(join(ROOT, 'dist', name), contents);
  }
  write(STAMP, fingerprint());
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await updateSingleFile();
