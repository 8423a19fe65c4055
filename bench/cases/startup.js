// From the import to a first world, in a new process each time. Ours is timed both as the file
// that the package gives to Node and as a minified bundle, which is how an application ships it.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { PRODUCT } from '../peers/index.js';

export { peers } from './size.js';

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

export const rounds = 9;
export const rows = () => [
  { key: 'files', title: 'Start-up, as published', unit: 'ms', limit: 20 },
  { key: 'bundle', title: 'Start-up, from a bundle', unit: 'ms', limit: 20 },
];

function timeStartup(peerName) {
  const output = execFileSync(process.execPath, [pathOf('../harness/time-startup.js'), peerName]);
  return Number(output.toString().trim().split('\n').at(-1));
}

export function setup({ name }) {
  if (name !== PRODUCT) return { sample: () => ({ files: timeStartup(name) }) };
  buildSync({
    entryPoints: [pathOf('../../dist/three-collide.js')],
    outfile: pathOf('../../build/bench/bundle.js'),
    external: ['three', 'node:*'],
    bundle: true,
    minify: true,
    format: 'esm',
  });
  return {
    sample: () => ({ files: timeStartup(name), bundle: timeStartup('collide-bundle') }),
  };
}
