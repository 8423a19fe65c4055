// The download: each library's entry minified without three.js, and its wasm, gzipped.
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { readBytes } from '../harness/platform.js';
import { ENGINES } from '../peers/index.js';

const ENTRIES = {
  collide: ['../dist/three-collide.js'],
  jolt: ['jolt-physics/wasm-multithread', 'jolt-physics/jolt-physics.multithread.wasm.wasm'],
  physx: ['physx-js-webidl', 'physx-js-webidl/physx-js-webidl.wasm'],
  havok: ['@babylonjs/havok', '@babylonjs/havok/lib/esm/HavokPhysics.wasm'],
  rapier: ['@dimforge/rapier3d-simd-compat'],
  bvh: ['three-mesh-bvh'],
};

export const peers = [...ENGINES, 'bvh'];
export const rounds = 1;
export const rows = () => [{ key: 'size', title: 'Download, gzipped', unit: 'kB', limit: 120 }];

/** A library's entry, as an application's bundler leaves it. */
export function bundleEntry(name) {
  const [entry] = ENTRIES[name];
  const { outputFiles } = buildSync({
    absWorkingDir: fileURLToPath(new URL('..', import.meta.url)),
    entryPoints: [entry],
    external: ['three', 'node:*', 'module', 'worker_threads'],
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
    logLevel: 'error',
  });
  return outputFiles[0].contents;
}

export async function setup({ name }) {
  const [, wasm] = ENTRIES[name];
  const files = [bundleEntry(name)];
  if (wasm) files.push(await readBytes(import.meta.resolve(wasm)));
  const bytes = files.reduce((sum, file) => sum + gzipSync(file, { level: 9 }).length, 0);
  return { sample: () => ({ size: bytes / 1000 }) };
}
