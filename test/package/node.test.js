import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { unpacker } from '../../wasm/embedded.js';
import { installApp, ROOT, run } from './install.js';
import { expectScenario } from './outcome.js';

const node = ({ folder }, ...parameters) =>
  JSON.parse(run(folder, process.execPath, ...parameters));
const manifestIn = (...path) => JSON.parse(readFileSync(join(...path, 'package.json'), 'utf8'));

describe('the packed package in Node', () => {
  let app;
  beforeAll(() => {
    app = installApp();
  });
  afterAll(() => app?.remove());

  test('P1: runs by import, and lets the process end', () => {
    expectScenario(node(app, 'node.js'));
  });

  test('reads the plain copy of the module, and unpacks its own if that is missing or stale', () => {
    const path = join(app.folder, 'node_modules/three-collide/dist/three-collide.wasm');
    const copy = readFileSync(path);
    onTestFinished(() => writeFileSync(path, copy));
    expect(node(app, 'compiles.js')).toEqual([copy.length]);
    const unpacked = [unpacker.length, copy.length];
    writeFileSync(path, copy.subarray(1));
    expect(node(app, 'compiles.js')).toEqual(unpacked);
    rmSync(path);
    expect(node(app, 'compiles.js')).toEqual(unpacked);
    expectScenario(node(app, 'node.js'));
  });

  test('its sources run too, under the condition `source`', () => {
    expectScenario(node(app, '--conditions=source', 'node.js'));
    expect(node(app, '--conditions=source', 'features.js')).toEqual([]);
  });

  test.runIf(process.features.require_module)('P1: runs by require', () => {
    expect(node(app, 'require.cjs')).toBeCloseTo(4, 6);
  });

  // Jest turns it into CommonJS, and a bundler would ship the plain copy as well.
  test.each(['--no-experimental-require-module', '--conditions=module'])(
    'tools that rewrite it get a file without import.meta: %s',
    (flag) => {
      const path = node(app, flag, '-p', "JSON.stringify(require.resolve('three-collide'))");
      expect(readFileSync(path, 'utf8').includes('import.meta')).toBe(false);
    },
  );

  test('importing it on a server touches no global, no prototype and no WebAssembly', () => {
    expect(node(app, 'server-render.js')).toEqual({ effects: [], hasWorld: true });
  });

  // V8 has no wasm SIMD on an x86 processor without SSE4.1.
  test.runIf(process.arch === 'x64')('an engine without SIMD gets a clear error', () => {
    expect(node(app, '--no-enable-sse4-1', 'node.js').message).toMatch(/needs WebAssembly SIMD/);
  });

  test('has no script that installing runs, and no dependency but three.js', () => {
    const manifest = manifestIn(app.folder, 'node_modules/three-collide');
    const scripts = Object.keys(manifest.scripts ?? {});
    expect(scripts.filter((name) => /install|prepare|prepack|^build$/.test(name))).toEqual([]);
    expect(Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies })).toEqual([
      'three',
    ]);
  });

  test('runs on the oldest three.js of its peer range', () => {
    const { version } = manifestIn(ROOT, 'node_modules/three-oldest');
    expect(manifestIn(ROOT).peerDependencies.three).toBe(`>=${version}`);
    app.link('three', 'three-oldest');
    onTestFinished(() => app.link('three'));
    expectScenario(node(app, 'node.js'));
    expect(node(app, 'features.js')).toEqual([]);
  });
});

test('installed from a git URL, it runs with no build step', () => {
  const app = installApp('git');
  onTestFinished(app.remove);
  expectScenario(node(app, 'node.js'));
});
