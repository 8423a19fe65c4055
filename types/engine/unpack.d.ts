/** @param {string} base64 */
export declare function fromBase64(base64: string): Uint8Array<ArrayBuffer>;
/**
 * The bytes of a module that scripts/embed.js has packed.
 * @param {string} unpacker The module of src/unpack, in base64. It is small enough for any browser to
 *   compile at once.
 * @param {string} text
 */
export declare function unpack(unpacker: string, text: string): Uint8Array<ArrayBuffer>;
