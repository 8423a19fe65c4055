import { Texture } from 'three';

/** `{ scene, animations }` of an .obj or a .glb, in Node or in a page. Textures are left blank. */
export async function parseModel(file, bytes) {
  if (/\.obj$/i.test(file)) {
    const { OBJLoader } = await import('three/addons/loaders/OBJLoader.js');
    return { scene: new OBJLoader().parse(new TextDecoder().decode(bytes)), animations: [] };
  }
  const { GLTFLoader } = await import('three/addons/loaders/GLTFLoader.js');
  const skipTextures = () => ({ name: 'skip-textures', loadTexture: async () => new Texture() });
  return new GLTFLoader().register(skipTextures).parseAsync(new Uint8Array(bytes).buffer, '');
}
