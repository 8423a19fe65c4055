import { text, unpacker } from '../../wasm/embedded.js';
import { fromBase64, unpack } from './unpack.js';

/** A module of one function that returns a vector: valid only where there is SIMD. */
const SIMD_PROBE = 'AGFzbQEAAAABBQFgAAF7AwIBAAoIAQYAQQD9Dws=';

/** @type {Promise<WebAssembly.Module> | null} */
let compiling = null;

async function compile() {
  if (typeof WebAssembly !== 'object') {
    throw new Error('three-collide needs WebAssembly, which is missing or turned off here.');
  }
  try {
    return await WebAssembly.compile(unpack(unpacker, text));
  } catch (cause) {
    if (!WebAssembly.validate(fromBase64(SIMD_PROBE))) {
      throw new Error('three-collide needs WebAssembly SIMD, which this runtime does not have.');
    }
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
