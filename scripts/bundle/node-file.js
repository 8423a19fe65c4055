// Node downloads nothing, so its file reads a plain copy of the module that lies beside it.
// Where that copy has been left behind, the text is unpacked as anywhere else.
import { unpack } from '../../js/engine/unpack.js';
import { text, unpacker } from '../../wasm/embedded.js';

export const COPY_NAME = 'three-collide.wasm';
export const copy = unpack(unpacker, text);

/** What the Node file has for `readCopy`. A file of another length is of another release. */
export const READ_COPY = `()=>{try{
const bytes=process.getBuiltinModule('node:fs').readFileSync(new URL('${COPY_NAME}',import.meta.url));
if(bytes.length===${copy.length})return bytes}catch{}}`;
