import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const CONDITIONS = process.env.SOURCE ? ['--conditions=source'] : [];

const PRELUDE = `
  import * as THREE from 'three';
  import * as library from 'three-collide';
  import { engineOf } from './test/support/memory.js';
  const { CollisionWorld } = library;
  const report = (value) => console.log(JSON.stringify(value));`;

/** Runs a module in a Node of its own, which has `gc`, and resolves to what it gives `report`. */
export async function runScript(source, flags = []) {
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ['--expose-gc', ...CONDITIONS, ...flags, '--input-type=module', '-e', PRELUDE + source],
    { cwd: fileURLToPath(new URL('../..', import.meta.url)), timeout: 120_000 },
  );
  return JSON.parse(stdout);
}
