import { text } from '../../wasm/embedded.js';

/** A module of one function that returns a vector: valid only where there is SIMD. */
const SIMD_PROBE = 'AGFzbQEAAAABBQFgAAF7AwIBAAoIAQYAQQD9Dws=';

/** @type {Promise<WebAssembly.Module> | null} */
let compiling = null;

/** Undoes scripts/embed.js. A space or a '!' starts a code of two characters. */
function decode() {
  const characters = new TextEncoder().encode(text);
  const byteOf = new Uint8Array(3 * 128);
  let at = 0;
  for (let byte = 0; byte < 256; byte++) {
    const page = characters[at] < 34 ? characters[at++] - 31 : 0;
    byteOf[128 * page + characters[at++]] = byte;
  }
  let length = 0;
  // The bytes are fewer than the characters, and so can take their place.
  while (at < characters.length) {
    let code = characters[at++];
    if (code < 34) code = 128 * (code - 31) + characters[at++];
    characters[length++] = byteOf[code];
  }
  return characters.subarray(0, length);
}

async function compile() {
  if (typeof WebAssembly !== 'object') {
    throw new Error('three-collide needs WebAssembly, which is missing or turned off here.');
  }
  if (!WebAssembly.validate(Uint8Array.from(atob(SIMD_PROBE), (byte) => byte.charCodeAt(0)))) {
    throw new Error('three-collide needs WebAssembly SIMD, which this runtime does not have.');
  }
  try {
    return await WebAssembly.compile(decode());
  } catch (cause) {
    throw new Error(
      'three-collide could not compile its WebAssembly. If the page has a Content Security ' +
        `Policy, its script-src must allow 'wasm-unsafe-eval'. (${cause})`,
      { cause },
    );
  }
}

/** The compiled module, which all worlds share. A failure is not remembered. */
export function loadModule() {
  compiling ??= compile().catch((error) => {
    compiling = null;
    throw error;
  });
  return compiling;
}
