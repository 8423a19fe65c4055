import dracoModule from 'bytes:three/examples/jsm/libs/draco/gltf/draco_decoder.wasm';
import dracoScript from 'bytes:three/examples/jsm/libs/draco/gltf/draco_wasm_wrapper.js';
import { Box3, LoadingManager } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { parseObj } from './obj.js';

const addressOf = (bytes) => URL.createObjectURL(new Blob([bytes]));
const draco = new DRACOLoader().setDecoderPath({
  js: addressOf(dracoScript),
  wasm: addressOf(dracoModule),
});

/** `as` is 'Text' or 'ArrayBuffer'. */
function readFile(file, as, onProgress) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onprogress = ({ loaded }) => onProgress(`Reading ${file.name}`, loaded / file.size);
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader[`readAs${as}`](file);
  });
}

/** Finds the files that a glTF names among those dropped with it, and never on the network. */
function companionsManager(addresses, missing) {
  return new LoadingManager().setURLModifier((url) => {
    if (/^(data|blob):/i.test(url)) return url;
    const name = url
      .replace(/(%[\da-f]{2})+/gi, decodeURIComponent)
      .split(/[/\\]/)
      .pop();
    const address = addresses.get(name.toLowerCase());
    if (!address) missing.add(name);
    return address ?? 'data:,';
  });
}

async function readGltf(file, files, onProgress) {
  const isBinary = (await file.slice(0, 4).text()) === 'glTF';
  const data = await readFile(file, isBinary ? 'ArrayBuffer' : 'Text', onProgress);
  if (!isBinary && !data.trimStart().startsWith('{')) throw new Error('it is not a glTF file');
  if (isBinary && (file.size < 12 || new DataView(data).getUint32(8, true) > file.size)) {
    throw new Error('it is cut short');
  }
  const addresses = new Map(files.map((one) => [one.name.toLowerCase(), addressOf(one)]));
  const missing = new Set();
  const loader = new GLTFLoader(companionsManager(addresses, missing))
    .setDRACOLoader(draco)
    .setMeshoptDecoder(MeshoptDecoder)
    // Walking needs no KTX2 textures, and their decoder is bigger than the rest of the page.
    .register(() => ({ name: 'KHR_texture_basisu', loadTexture: () => Promise.resolve(null) }));
  try {
    const { scene, scenes } = await loader.parseAsync(data, '');
    return { object: scene ?? scenes[0], missing: [...missing] };
  } catch (error) {
    if (missing.size === 0) throw error;
    throw new Error(`it needs ${[...missing].join(', ')}. Drop them all together`);
  } finally {
    for (const address of addresses.values()) URL.revokeObjectURL(address);
  }
}

function checkTriangles(object) {
  const meshes = object?.getObjectsByProperty('isMesh', true) ?? [];
  if (!meshes.some(({ geometry }) => geometry.attributes.position?.count >= 3))
    throw new Error('it has no triangles');
  // The bounds that a glTF declares may be wrong.
  for (const geometry of new Set(meshes.map((mesh) => mesh.geometry))) {
    geometry.computeBoundingBox();
    geometry.computeBoundingSphere();
  }
  const { min, max } = new Box3().setFromObject(object);
  if (!Number.isFinite(min.distanceTo(max)))
    throw new Error('some of its vertices are missing or not numbers');
}

/** Reads the model among `files`. Resolves to `{ name, object, missing }`; `missing` are textures. */
export async function readModel(files, onProgress) {
  const file = files.find(({ name }) => /\.(glb|gltf|obj)$/i.test(name));
  if (!file) throw new Error(`Cannot open ${files[0].name}: it is not a .glb, .gltf or .obj file.`);
  try {
    if (file.size === 0) throw new Error('it is empty');
    onProgress(`Reading ${file.name}`, 0);
    const isObj = /\.obj$/i.test(file.name);
    const model = isObj
      ? { object: parseObj(await readFile(file, 'Text', onProgress)), missing: [] }
      : await readGltf(file, files, onProgress);
    checkTriangles(model.object);
    return { name: file.name, ...model };
  } catch (cause) {
    const reason = cause?.message ?? cause?.error ?? cause;
    throw new Error(`Cannot open ${file.name}: ${reason}`.replace(/\.?$/, '.'), { cause });
  }
}
