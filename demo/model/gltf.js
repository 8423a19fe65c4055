import basisScript from 'bytes:three/examples/jsm/libs/basis/basis_transcoder.js';
import basisModule from 'bytes:three/examples/jsm/libs/basis/basis_transcoder.wasm';
import dracoModule from 'bytes:three/examples/jsm/libs/draco/gltf/draco_decoder.wasm';
import dracoScript from 'bytes:three/examples/jsm/libs/draco/gltf/draco_wasm_wrapper.js';
import { LoadingManager } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';

const IMAGE = /\.(png|jpe?g|webp|avif|ktx2|dds|tga|tiff?|bmp|gif)$/i;

const addressOf = (bytes) => URL.createObjectURL(new Blob([bytes]));
const draco = new DRACOLoader().setDecoderPath({
  js: addressOf(dracoScript),
  wasm: addressOf(dracoModule),
});
const basis = new Map([
  ['embedded:basis_transcoder.js', addressOf(basisScript)],
  ['embedded:basis_transcoder.wasm', addressOf(basisModule)],
]);

function createKtx2Loader(drop, renderer) {
  const resolve = (url) => basis.get(url) ?? drop.manager.resolveURL(url);
  return new KTX2Loader(new LoadingManager().setURLModifier(resolve))
    .setTranscoderPath('embedded:')
    .detectSupport(renderer);
}

/** The contents decide between text and binary, whatever the extension says. */
async function readContents(file, drop) {
  if ((await file.slice(0, 4).text()) !== 'glTF') {
    const text = await drop.read(file, 'Text');
    if (!text.trimStart().startsWith('{')) throw new Error('it is not a glTF file');
    return text;
  }
  const bytes = await drop.read(file, 'ArrayBuffer');
  if (file.size < 12 || new DataView(bytes).getUint32(8, true) > file.size) {
    throw new Error('it is cut short');
  }
  return bytes;
}

export async function readGltf(file, drop, renderer) {
  const contents = await readContents(file, drop);
  const ktx2 = createKtx2Loader(drop, renderer);
  const loader = new GLTFLoader(drop.manager)
    .setDRACOLoader(draco)
    .setKTX2Loader(ktx2)
    .setMeshoptDecoder(MeshoptDecoder);
  try {
    const { scene, scenes } = await loader.parseAsync(contents, '');
    return scene ?? scenes[0];
  } catch (error) {
    const buffers = [...drop.missing].filter((name) => !IMAGE.test(name));
    if (buffers.length === 0) throw error;
    throw new Error(`it needs ${buffers.join(', ')}. Drop them all together`);
  } finally {
    ktx2.dispose();
  }
}
