import { MTLLoader } from 'three/addons/loaders/MTLLoader.js';

/** The materials of the libraries that an .obj names, or `null` if none of them was dropped. */
export async function readMaterials(objText, drop) {
  const names = [...objText.matchAll(/^[ \t]*mtllib[ \t]+(.+)/gm)].flatMap(([, line]) =>
    line.trim().split(/(?<=\.mtl)\s+/i),
  );
  const files = [...new Set(names)].map((name) => drop.find(name)).filter(Boolean);
  if (files.length === 0) return null;
  const texts = await Promise.all(files.map((file) => drop.read(file, 'Text')));
  // MTLLoader ends a line only at a line feed, and a keyword only at a space.
  const text = texts.join('\n').replaceAll('\r', '\n').replaceAll('\t', ' ');
  const library = new MTLLoader(drop.manager).parse(text, '');
  await new Promise((resolve) => {
    drop.manager.onLoad = resolve;
    // An item of its own, so that `onLoad` comes even with no texture.
    drop.manager.itemStart('materials');
    library.preload();
    drop.manager.itemEnd('materials');
  });
  Object.values(library.materials).forEach(repair);
  return library;
}

function repair(material) {
  // A texture with no image is drawn black.
  for (const [slot, value] of Object.entries(material)) {
    if (value?.isTexture && !value.image) material[slot] = null;
  }
  // What is drawn must be what collides.
  material.displacementMap = null;
  // Some exporters mean a texture to replace the colour, and write black.
  if (material.map && material.color.getHex() === 0) material.color.set(0xffffff);
}
