import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';

/** In bytes: what the README promises. */
const LIMIT = 120_000;

test('the whole entry, minified and gzipped with its WebAssembly, is within the limit', () => {
  const { outputFiles } = buildSync({
    entryPoints: [fileURLToPath(new URL('../../dist/three-collide.js', import.meta.url))],
    external: ['three'],
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  expect(gzipSync(outputFiles[0].contents, { level: 9 }).length).toBeLessThan(LIMIT);
});
