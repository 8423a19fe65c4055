import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { describeApi } from '../../scripts/api-snapshot.js';
import { readPublicApi } from '../../scripts/declarations.js';
import { renderReference } from '../../scripts/reference.js';
import { installApp, ROOT, run } from './install.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');

describe('a strict TypeScript consumer', () => {
  let app;
  beforeAll(() => {
    app = installApp();
  });
  afterAll(() => app?.remove());

  test.each(['nodenext', 'preserve'])('compiles with module %s', (module) => {
    const compiler = join(ROOT, 'node_modules/typescript/bin/tsc');
    const strictness = ['--strict', '--exactOptionalPropertyTypes', '--skipLibCheck', 'false'];
    const flags = ['--noEmit', '--target', 'es2022', '--module', module, ...strictness];
    expect(run(app.folder, process.execPath, compiler, ...flags, 'consumer.ts')).toBe('');
  });
});

describe('the public declarations', () => {
  let api;
  beforeAll(() => {
    api = readPublicApi();
  });

  test('keep every line of api.txt (`make api-snapshot` accepts a change)', () => {
    const promised = read('test/package/api.txt').trimEnd().split('\n');
    const present = new Set(describeApi(api));
    expect(promised).toContain('export CollisionWorld');
    expect(promised.filter((line) => !present.has(line))).toEqual([]);
  });

  test('declare exactly the values that the package exports', async () => {
    const declared = api.filter(({ isExported, node }) => isExported && !node.typeAnnotation);
    const exported = Object.keys(await import('three-collide'));
    expect(declared.map(({ name }) => name)).toEqual(exported.sort());
  });

  test('are what docs/reference.md shows (`make reference` rewrites it)', () => {
    expect(read('docs/reference.md')).toBe(renderReference(api));
  });
});
