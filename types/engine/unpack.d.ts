/**
 * The bytes of a module that scripts/embed.js has packed.
 * @param {number[]} unpacker The module of src/unpack. It is small enough for any browser to
 *   compile at once.
 * @param {string} text
 */
export declare function unpack(unpacker: number[], text: string): Uint8Array<ArrayBuffer>;
