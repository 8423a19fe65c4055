import { fullNames } from '../../wasm/embedded.js';

/**
 * Most of the module's functions have short names, to save bytes. The single file calls them by
 * those, and so leaves this file out.
 * @param {WebAssembly.Exports} exports
 */
export function nameInFull(exports) {
  const entries = Object.entries(exports).map(([name, value]) => [fullNames[name] ?? name, value]);
  return /** @type {import('./engine.js').Exports} */ (Object.fromEntries(entries));
}
