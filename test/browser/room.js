// One room in every form that a model can be dropped in.
import { Document, NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer';
import { BoxGeometry } from 'three';

/** 10 m square and 3 m high, with its floor at 2 m and its faces turned inwards. */
export function room() {
  const geometry = new BoxGeometry(10, 3, 10, 4, 2, 4).translate(20, 3.5, 0);
  geometry.index.array.reverse();
  return geometry;
}

export function asObj({ attributes, index }) {
  const triples = (array) =>
    Array.from({ length: array.length / 3 }, (_, i) => [...array.slice(3 * i, 3 * i + 3)]);
  const vertices = triples(attributes.position.array).map((vertex) => `v ${vertex.join(' ')}\n`);
  const faces = triples(index.array).map((face) => `f ${face.map((i) => i + 1).join(' ')}\n`);
  return [...vertices, ...faces].join('');
}

function asDocument({ attributes, index }) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) =>
    document.createAccessor('', buffer).setType(type).setArray(array);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', attributes.position.array))
    .setIndices(accessor('SCALAR', index.array));
  const node = document.createNode().setMesh(document.createMesh().addPrimitive(primitive));
  document.createScene().addChild(node);
  return document;
}

/** `compression` is 'draco', 'meshopt' or left out. */
export async function asGlb(geometry, compression) {
  const document = asDocument(geometry);
  const extensions = { draco: KHRDracoMeshCompression, meshopt: EXTMeshoptCompression };
  if (compression) document.createExtension(extensions[compression]).setRequired(true);
  await MeshoptEncoder.ready;
  return new NodeIO()
    .registerExtensions(Object.values(extensions))
    .registerDependencies({
      'draco3d.encoder': await draco.createEncoderModule(),
      'meshopt.encoder': MeshoptEncoder,
    })
    .writeBinary(document);
}

/** The text of a .gltf that finds its buffer at `uri`, and that buffer. */
export async function asGltf(geometry, uri) {
  const { json, resources } = await new NodeIO().writeJSON(asDocument(geometry));
  json.buffers[0].uri = uri;
  return { text: JSON.stringify(json), buffer: Object.values(resources)[0] };
}
