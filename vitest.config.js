import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { SINGLE_FILE, updateSingleFile } from './scripts/single-file.js';

// The tests run the file that users get, just as it is. SOURCE=1 runs js/, to debug with full names.
await updateSingleFile();
const source = fileURLToPath(new URL('js/index.js', import.meta.url));

export default defineConfig({
  resolve: { alias: { 'three-collide': process.env.SOURCE ? source : SINGLE_FILE } },
  test: {
    include: ['test/**/*.test.js'],
    server: { deps: { external: [/dist\/three-collide\.js/] } },
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
