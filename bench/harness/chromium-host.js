import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { MODELS } from '../scenes/models.js';

const PEERS = '/bench/node_modules';
const imports = {
  three: '/node_modules/three/build/three.module.js',
  'three/addons/': '/node_modules/three/examples/jsm/',
  'three-mesh-bvh': `${PEERS}/three-mesh-bvh/src/index.js`,
  'jolt-physics/wasm-multithread': `${PEERS}/jolt-physics/dist/jolt-physics.multithread.wasm.js`,
  'physx-js-webidl': `${PEERS}/physx-js-webidl/physx-js-webidl.mjs`,
  'physx-js-webidl/': `${PEERS}/physx-js-webidl/`,
  '@babylonjs/havok': `${PEERS}/@babylonjs/havok/lib/esm/HavokPhysics_es.js`,
  '@babylonjs/havok/': `${PEERS}/@babylonjs/havok/`,
  '@dimforge/rapier3d-simd-compat': `${PEERS}/@dimforge/rapier3d-simd-compat/dist/rapier.mjs`,
};

// Jolt's SIMD build needs shared memory. Isolation also makes the clock finer.
const ISOLATION = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};

function modelFiles() {
  const folder = process.env.MODELS_DIR;
  if (!folder) return {};
  const entries = MODELS.map((file) => [`/models/${file}`, readFileSync(join(folder, file))]);
  return Object.fromEntries(entries);
}

async function callInPage([command, argument]) {
  const { commands } = await import('/bench/harness/guest.js');
  return commands[command](argument);
}

/** Gives each peer a page, in a browser context and so a process of its own. */
export async function createChromiumHost() {
  const { launchBrowser, openPage, serve } = await import('../../test/support/browser.js');
  const browser = await launchBrowser();
  const html = `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script>`;
  const server = await serve({
    folder: fileURLToPath(new URL('../..', import.meta.url)),
    files: { '/index.html': html, ...modelFiles() },
    headers: ISOLATION,
  });
  return {
    name: `Chromium ${browser.version().split('.')[0]}`,
    async open() {
      const { page } = await openPage(browser, server.url);
      return {
        call: (command, argument) => page.evaluate(callInPage, [command, argument]),
        close: () => page.close(),
      };
    },
    async close() {
      await browser.close();
      await server.close();
    },
  };
}
