// Writes the module as ASCII text, so that no bundler has to be told about a .wasm file.
// docs/packing.md explains how.
import { readFileSync, writeFileSync } from 'node:fs';
import { unpack } from '../js/engine/unpack.js';
import { shortenExports } from './bundle/exports.js';
import { removeCopies } from './pack/locals.js';
import { readModule } from './pack/read.js';
import { packModule } from './pack/text.js';
import { splitWebs } from './pack/webs.js';

const [modulePath, unpackerPath, output] = process.argv.slice(2);
const { bytes: renamed, fullNames } = shortenExports(readFileSync(modulePath));
const module = readModule(renamed);
const functions = module.functions.map(splitWebs).map(removeCopies);
const { text, bytes } = packModule({ ...module, functions });
const unpacker = [...readFileSync(unpackerPath)];

if (Buffer.compare(unpack(unpacker, text), bytes) !== 0) {
  throw new Error('The module does not unpack as it was packed: see the limits in src/unpack.');
}
new WebAssembly.Module(bytes);

writeFileSync(
  output,
  `// Built from src/ by \`make wasm\`.
export const fullNames = ${JSON.stringify(fullNames)};
export const readCopy = null;
export const unpacker = [${unpacker}];
export const text = '${text}';
`,
);
writeFileSync(
  output.replace(/\.js$/, '.d.ts'),
  `export const fullNames: Record<string, string>;
/** Only dist/node.js has one. It gives the unpacked module, if that lies beside it. */
export const readCopy: (() => BufferSource | undefined) | null;
export const unpacker: number[];
export const text: string;
`,
);
