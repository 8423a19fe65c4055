// Indexed geometry as model files, and images of one colour.
import { crc32, deflateSync } from 'node:zlib';
import { Document, NodeIO } from '@gltf-transform/core';
import {
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRTextureBasisu,
} from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer';
import { createDefaultContainer, write } from 'three/addons/libs/ktx-parse.module.js';

const COMPRESSIONS = { draco: KHRDracoMeshCompression, meshopt: EXTMeshoptCompression };

/** `offset` is added in doubles. */
export function asObj({ attributes, index }, offset = [0, 0, 0]) {
  const triples = (array) =>
    Array.from({ length: array.length / 3 }, (_, i) => [...array.slice(3 * i, 3 * i + 3)]);
  const vertex = (point) => `v ${point.map((x, axis) => x + offset[axis]).join(' ')}\n`;
  const face = (corners) => `f ${corners.map((i) => i + 1).join(' ')}\n`;
  return [
    ...triples(attributes.position.array).map(vertex),
    ...triples(index.array).map(face),
  ].join('');
}

/** `placement` is the node's matrix, `ktx2` a texture, and `compression` 'draco' or 'meshopt'. */
function asDocument({ attributes, index }, { placement, ktx2, compression } = {}) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) =>
    document.createAccessor('', buffer).setType(type).setArray(array);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', attributes.position.array))
    .setIndices(accessor('SCALAR', index.array));
  if (ktx2) {
    document.createExtension(KHRTextureBasisu).setRequired(true);
    const texture = document.createTexture().setImage(ktx2).setMimeType('image/ktx2');
    primitive.setMaterial(
      document.createMaterial().setBaseColorTexture(texture.setURI('paint.ktx2')),
    );
  }
  if (compression) document.createExtension(COMPRESSIONS[compression]).setRequired(true);
  const node = document.createNode().setMesh(document.createMesh().addPrimitive(primitive));
  if (placement) node.setMatrix(placement.elements);
  document.getRoot().setDefaultScene(document.createScene().addChild(node));
  return document;
}

async function createWriter() {
  await MeshoptEncoder.ready;
  return new NodeIO()
    .registerExtensions([KHRTextureBasisu, ...Object.values(COMPRESSIONS)])
    .registerDependencies({
      'draco3d.encoder': await draco.createEncoderModule(),
      'meshopt.encoder': MeshoptEncoder,
    });
}

export async function asGlb(geometry, options) {
  return (await createWriter()).writeBinary(asDocument(geometry, options));
}

/** The text of a .gltf that finds its buffer at `uri`, and that buffer. */
export async function asGltf(geometry, uri, options) {
  const { json, resources } = await (await createWriter()).writeJSON(asDocument(geometry, options));
  const buffer = resources[json.buffers[0].uri];
  json.buffers[0].uri = uri;
  return { text: JSON.stringify(json), buffer };
}

/** One pixel. */
export function asPng(rgb) {
  const word = (value) => Buffer.from(Uint32Array.of(value).buffer).reverse();
  function chunk(type, bytes) {
    const body = Buffer.from([...Buffer.from(type), ...bytes]);
    return [...word(bytes.length), ...body, ...word(crc32(body))];
  }
  return Buffer.from([
    ...Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    ...chunk('IHDR', [...word(1), ...word(1), 8, 2, 0, 0, 0]),
    ...chunk('IDAT', deflateSync(Buffer.from([0, ...rgb]))),
    ...chunk('IEND', []),
  ]);
}

/** One UASTC block, so that it takes the Basis transcoder to draw it. */
export function asKtx2([red, green, blue]) {
  const SOLID_MODE = 0x17n;
  const rgba = BigInt(red + 2 ** 8 * green + 2 ** 16 * blue + 2 ** 24 * 255);
  const levelData = new Uint8Array(BigUint64Array.of(SOLID_MODE | (rgba << 5n), 0n).buffer);
  const container = { ...createDefaultContainer(), pixelWidth: 4, pixelHeight: 4, levelCount: 1 };
  container.levels = [{ levelData, uncompressedByteLength: 16 }];
  const sample = { bitOffset: 0, bitLength: 127, channelType: 0, samplePosition: [0, 0, 0, 0] };
  Object.assign(container.dataFormatDescriptor[0], {
    colorModel: 166,
    texelBlockDimension: [3, 3, 0, 0],
    bytesPlane: [16, 0, 0, 0, 0, 0, 0, 0],
    samples: [{ ...sample, sampleLower: 0, sampleUpper: 2 ** 32 - 1 }],
  });
  return write(container);
}
