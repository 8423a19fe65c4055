import { spawn } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';

test('the command behind `make demo` serves the page that it writes', async () => {
  const script = fileURLToPath(new URL('../../demo/build.js', import.meta.url));
  const server = spawn(process.execPath, [script, '--serve'], {
    env: { ...process.env, PORT: '0' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => server.kill());
  let url;
  for await (const line of createInterface(server.stdout)) {
    url = line.match(/http:\S+/)?.[0];
    if (url) break;
  }
  const served = await (await fetch(url)).text();
  const written = await readFile(new URL('../../demo/dist/index.html', import.meta.url), 'utf8');
  expect(served === written).toBe(true);
  expect(served).toContain('<canvas>');
});
