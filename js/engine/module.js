import { readCopy, text, unpacker } from '../../wasm/embedded.js';
import { unpack } from './unpack.js';

/** A module of one function that returns a vector: valid only where there is SIMD. */
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15,
  11,
];

/** @type {Promise<WebAssembly.Module> | null} */
let compiling = null;

/**
 * Engines compile each function at its first call, so checking the module takes less time than
 * handing it to another thread. Chrome before 115 refuses to do it on the main one.
 * @param {BufferSource} bytes
 */
function compileSoon(bytes) {
  try {
    return new WebAssembly.Module(bytes);
  } catch {
    return WebAssembly.compile(bytes);
  }
}

async function compile() {
  if (typeof WebAssembly !== 'object') {
    throw new Error('three-collide needs WebAssembly, which is missing or turned off here.');
  }
  try {
    return await compileSoon(readCopy?.() ?? unpack(unpacker, text));
  } catch (cause) {
    if (!WebAssembly.validate(new Uint8Array(SIMD_PROBE))) {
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
