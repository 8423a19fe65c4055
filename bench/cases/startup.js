// From the import to a first world, in a new process each time. Ours is timed both as the file
// that the package gives to Node and as a minified bundle, which has to unpack the module.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { PRODUCT } from '../peers/index.js';
import { bundleEntry } from './size.js';

export { peers } from './size.js';

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

export const rounds = 9;
export const rows = () => [
  { key: 'files', title: 'Start-up, as Node imports it', unit: 'ms', limit: 20 },
  { key: 'bundle', title: 'Start-up, from a bundle', unit: 'ms', limit: 20 },
];

function timeStartup(peerName) {
  const output = execFileSync(process.execPath, [pathOf('../harness/time-startup.js'), peerName]);
  return Number(output.toString().trim().split('\n').at(-1));
}

export function setup({ name }) {
  if (name !== PRODUCT) return { sample: () => ({ files: timeStartup(name) }) };
  mkdirSync(pathOf('../../build/bench'), { recursive: true });
  writeFileSync(pathOf('../../build/bench/bundle.js'), bundleEntry(name));
  return {
    sample: () => ({ files: timeStartup('collide-node'), bundle: timeStartup('collide-bundle') }),
  };
}
