import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './install.js';

/** The `{ line, code }` of each block on a page whose fence names `language` and nothing else. */
export function codeBlocks(page, language) {
  const text = readFileSync(join(ROOT, page), 'utf8');
  return [...text.matchAll(/^ *```(.*)\n([\s\S]*?)^ *```$/gm)]
    .filter(([, info]) => info === language)
    .map(({ index, 2: code }) => ({ line: text.slice(0, index).split('\n').length, code }));
}
