import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

/**
 * Joins js/ and the module into one file, for Node and for pages without a bundler, where loading
 * each file costs more than running it. Names are kept, for stack traces.
 */
export function writeSingleFile(path) {
  buildSync({
    absWorkingDir: fileURLToPath(new URL('..', import.meta.url)),
    entryPoints: ['js/index.js'],
    outfile: path,
    banner: { js: '// three-collide (MIT), built from js/ and wasm/ by `make dist`.' },
    external: ['three'],
    bundle: true,
    minifySyntax: true,
    minifyWhitespace: true,
    format: 'esm',
  });
}
