export const fullNames: Record<string, string>;
/** Only dist/node.js has one. It gives the unpacked module, if that lies beside it. */
export const readCopy: (() => BufferSource | undefined) | null;
export const unpacker: number[];
export const text: string;
