// Bundles the demo into one file, dist/index.html. With --serve, also serves it on localhost.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { build, context } from 'esbuild';
import { SINGLE_FILE, updateSingleFile } from '../scripts/single-file.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Lets a module import any file's bytes, as in `import bytes from 'bytes:package/file'`. */
const bytes = {
  name: 'bytes',
  setup(bundler) {
    bundler.onResolve({ filter: /^bytes:/ }, async ({ path, kind, resolveDir }) => ({
      path: (await bundler.resolve(path.slice('bytes:'.length), { kind, resolveDir })).path,
      namespace: 'bytes',
    }));
    bundler.onLoad({ filter: /./, namespace: 'bytes' }, async ({ path }) => ({
      contents: await readFile(path),
      loader: 'binary',
    }));
  },
};

async function bundle(entry) {
  const { outputFiles } = await build({
    entryPoints: [here(entry)],
    alias: { 'three-collide': SINGLE_FILE },
    plugins: [bytes],
    bundle: true,
    format: 'esm',
    target: 'es2022',
    minifyWhitespace: true,
    write: false,
  });
  return outputFiles[0].text;
}

/** The whole page, as text. */
export async function buildPage() {
  await updateSingleFile();
  const [script, style] = await Promise.all([bundle('main.js'), bundle('style.css')]);
  return (await readFile(here('index.html'), 'utf8'))
    .replace('<link rel="stylesheet" href="style.css">', () => `<style>${style}</style>`)
    .replace(' src="main.js">', () => `>${script}`);
}

if (process.argv[1] === here('build.js')) {
  await mkdir(here('dist'), { recursive: true });
  await writeFile(here('dist/index.html'), await buildPage());
  console.log('Wrote demo/dist/index.html');
  if (process.argv.includes('--serve')) {
    const { port } = await (await context({})).serve({
      servedir: here('dist'),
      host: '127.0.0.1',
      port: process.env.PORT ? Number(process.env.PORT) : undefined,
    });
    console.log(`The demo is at http://localhost:${port}/ (Ctrl+C stops it)`);
  }
}
