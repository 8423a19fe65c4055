import { Box3 } from 'three';
import { Drop } from './drop.js';
import { readGltf } from './gltf.js';
import { readObj } from './obj.js';

function checkTriangles(object) {
  const meshes = object?.getObjectsByProperty('isMesh', true) ?? [];
  if (!meshes.some(({ geometry }) => geometry.attributes.position?.count >= 3)) {
    throw new Error('it has no triangles');
  }
  // The bounds that a glTF declares may be wrong.
  for (const geometry of new Set(meshes.map((mesh) => mesh.geometry))) {
    geometry.computeBoundingBox();
    geometry.computeBoundingSphere();
  }
  const { min, max } = new Box3().setFromObject(object);
  if (!Number.isFinite(min.distanceTo(max))) {
    throw new Error('some of its vertices are missing or not numbers');
  }
}

/** Reads the model among `files`. Resolves to `{ name, object, missing }`; `missing` are names. */
export async function readModel(files, renderer, onProgress) {
  // macOS leaves a '._' twin beside each file on other systems' disks.
  const file = files.find(({ name }) => /^(?!\._).*\.(glb|gltf|obj)$/i.test(name));
  if (files.length === 1 && !file) {
    throw new Error(`Cannot open ${files[0].name}: it is not a .glb, .gltf or .obj file.`);
  }
  if (!file) throw new Error('There is no .glb, .gltf or .obj among those files.');
  const drop = new Drop(files, onProgress);
  try {
    if (file.size === 0) throw new Error('it is empty');
    const read = /\.obj$/i.test(file.name) ? readObj : readGltf;
    const object = await read(file, drop, renderer);
    checkTriangles(object);
    return { name: file.name, object, missing: [...drop.missing] };
  } catch (cause) {
    const reason = cause?.message ?? cause?.error ?? cause;
    throw new Error(`Cannot open ${file.name}: ${reason}`.replace(/\.?$/, '.'), { cause });
  } finally {
    drop.dispose();
  }
}
