import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './install.js';

const FENCED = /^ *```(.*)\n([\s\S]*?)^ *```$/gm;

const guides = readdirSync(join(ROOT, 'docs')).filter((file) => file.endsWith('.md'));
export const MANUAL = ['README.md', ...guides.map((file) => `docs/${file}`)];

const read = (page) => readFileSync(join(ROOT, page), 'utf8');

export const proseOf = (page) => read(page).replace(FENCED, '');

/** The `{ line, code }` of each block on a page whose fence names `language` and nothing else. */
export function codeBlocks(page, language) {
  const text = read(page);
  return [...text.matchAll(FENCED)]
    .filter(([, info]) => info === language)
    .map(({ index, 2: code }) => ({ line: text.slice(0, index).split('\n').length, code }));
}
