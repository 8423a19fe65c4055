import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './install.js';
import { MANUAL, proseOf } from './markdown.js';

const linksOf = (page) => [...proseOf(page).matchAll(/\]\(([^)\s]+)\)/g)].map(([, link]) => link);

/** As GitHub makes them from headings. */
function anchorsOf(page) {
  return [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

test.each([...MANUAL, 'demo/README.md', 'bench/README.md'])(
  'the links of %s lead somewhere',
  (page) => {
    const broken = linksOf(page).filter((link) => {
      if (link.startsWith('https:')) return false;
      const [path, anchor] = link.split('#');
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken).toEqual([]);
  },
);

test('the README links to every page of the manual', () => {
  expect(['README.md', ...linksOf('README.md')]).toEqual(expect.arrayContaining(MANUAL));
});
