// Shortens the names of the module's functions. The single file calls them by the short names, and
// js/ gives them their full ones again.
import { readFileSync } from 'node:fs';
import { leb } from '../pack/operands.js';
import { SHORT_NAMES } from './short-names.js';

const HEADER_LENGTH = 8;
const EXPORT_SECTION = 7;

/** A name of one word may be that of another property too, and the worker's program is text. */
function canShorten(name) {
  const worker = readFileSync(new URL('../../js/engine/worker.js', import.meta.url), 'utf8');
  return /^[a-z]+_/.test(name) && !worker.includes(name);
}

/** Returns the new module as `bytes`, and as `fullNames` what each short name stands for. */
export function shortenExports(module) {
  let at = HEADER_LENGTH;
  function readNumber() {
    const byte = module[at++];
    return byte < 128 ? byte : (byte & 127) + 128 * readNumber();
  }
  while (module[at++] !== EXPORT_SECTION) {
    const size = readNumber();
    at += size;
  }
  const head = module.subarray(0, at);
  readNumber();
  const count = readNumber();
  const section = leb(count);
  const fullNames = {};
  for (let i = 0; i < count; i++) {
    const length = readNumber();
    const full = module.toString('latin1', at, at + length);
    const name = canShorten(full) ? SHORT_NAMES[Object.keys(fullNames).length] : full;
    if (name !== full) fullNames[name] = full;
    at += length;
    const kind = module[at++];
    section.push(name.length, ...Buffer.from(name), kind, ...leb(readNumber()));
  }
  const middle = Buffer.from([...leb(section.length), ...section]);
  return { bytes: Buffer.concat([head, middle, module.subarray(at)]), fullNames };
}
