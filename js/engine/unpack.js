/**
 * The bytes of a module that scripts/embed.js has packed.
 * @param {number[]} unpacker The module of src/unpack. It is small enough for any browser to
 *   compile at once.
 * @param {string} text
 */
export function unpack(unpacker, text) {
  const instance = new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(unpacker)));
  const wasm = /** @type {import('./engine.js').Exports} */ (instance.exports);
  const { buffer } = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  new TextEncoder().encodeInto(text, new Uint8Array(buffer, wasm.text()));
  return new Uint8Array(buffer, wasm.output(), wasm.unpack(text.length));
}
