import { base64 } from '../../wasm/embedded.js';

/** A module of one function that returns a vector: valid only where there is SIMD. */
const SIMD_PROBE = 'AGFzbQEAAAABBQFgAAF7AwIBAAoIAQYAQQD9Dws=';

/** @type {Promise<WebAssembly.Module> | null} */
let compiling = null;

/**
 * @param {string} text
 * @returns {Uint8Array<ArrayBuffer>}
 */
function decode(text) {
  const { Uint8Array: Bytes, Buffer } = /** @type {any} */ (globalThis);
  if (Bytes.fromBase64) return Bytes.fromBase64(text);
  if (Buffer?.from) return Buffer.from(text, 'base64');
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

async function compile() {
  if (typeof WebAssembly !== 'object') {
    throw new Error('three-collide needs WebAssembly, which is missing or turned off here.');
  }
  if (!WebAssembly.validate(decode(SIMD_PROBE))) {
    throw new Error('three-collide needs WebAssembly SIMD, which this runtime does not have.');
  }
  try {
    return await WebAssembly.compile(decode(base64));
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
