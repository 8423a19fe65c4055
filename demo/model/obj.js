import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';

export function parseObj(text) {
  // OBJLoader would take a comment after a face for more corners, and one stray line or point for
  // a sign that the whole object has no faces.
  const cleaned = text.replace(/\r\n?/g, '\n').replace(/#.*|^[ \t]*[lp][ \t].*/gm, '');
  const comma = cleaned.search(/^[ \t]*v[ \t].*\d,\d/m);
  if (comma >= 0) {
    const line = cleaned.slice(0, comma).split('\n').length;
    throw new Error(`line ${line} has a decimal comma. Export it with decimal points`);
  }
  return new OBJLoader().parse(cleaned);
}
