// What differs between Node and a page. Cases and peers run unchanged in both.
export const isNode = typeof document === 'undefined';

const files = isNode ? await import('node:fs/promises') : undefined;

export async function readBytes(url) {
  if (isNode) return new Uint8Array(await files.readFile(new URL(url)));
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

export async function readModel(file) {
  if (!isNode) return readBytes(`/models/${file}`);
  if (!process.env.MODELS_DIR) throw new Error(`Set MODELS_DIR to the folder that holds ${file}.`);
  return new Uint8Array(await files.readFile(`${process.env.MODELS_DIR}/${file}`));
}

/** CPU time of the whole process in milliseconds, or NaN in a page, which cannot tell. */
export function cpuMs() {
  if (!isNode) return Number.NaN;
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
