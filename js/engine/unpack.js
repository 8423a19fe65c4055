/** @param {string} base64 */
export function fromBase64(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/**
 * The bytes of a module that scripts/embed.js has packed.
 * @param {string} unpacker The module of src/unpack, in base64. It is small enough for any browser to
 *   compile at once.
 * @param {string} text
 */
export function unpack(unpacker, text) {
  const instance = new WebAssembly.Instance(new WebAssembly.Module(fromBase64(unpacker)));
  const wasm = /** @type {import('./engine.js').Exports} */ (instance.exports);
  const { buffer } = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  new TextEncoder().encodeInto(text, new Uint8Array(buffer, wasm.text()));
  return new Uint8Array(buffer, wasm.output(), wasm.unpack(text.length));
}
