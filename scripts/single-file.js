// Builds dist/three-collide.js, which is what users import. docs/single-file.md explains how.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const SINGLE_FILE = join(ROOT, 'dist/three-collide.js');
const STAMP = join(ROOT, 'build/single-file.stamp');

/** Changes with the single file and with all that it is made from. */
function fingerprint() {
  const sources = ['js', 'wasm', 'scripts'].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true })
      .filter((name) => /\.(js|txt)$/.test(name))
      .map((name) => join(ROOT, folder, name)),
  );
  const hash = createHash('sha256');
  for (const path of [SINGLE_FILE, join(ROOT, 'package-lock.json'), ...sources.sort()]) {
    if (existsSync(path)) hash.update(readFileSync(path));
  }
  return hash.digest('hex');
}

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** Builds the single file, unless it is up to date. */
export async function updateSingleFile() {
  if (existsSync(STAMP) && readFileSync(STAMP, 'utf8') === fingerprint()) return;
  const { bundle } = await import('./bundle/bundle.js');
  write(SINGLE_FILE, await bundle());
  write(STAMP, fingerprint());
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await updateSingleFile();
