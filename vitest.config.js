import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { 'three-collide': fileURLToPath(new URL('js/index.js', import.meta.url)) } },
  test: { include: ['test/**/*.test.js'], testTimeout: 180_000, hookTimeout: 180_000 },
});
