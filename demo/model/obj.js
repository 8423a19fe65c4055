import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { readMaterials } from './mtl.js';

const VERTEX = /^[ \t]*v[ \t]+(\S+)[ \t]+(\S+)[ \t]+(\S+)/gm;
/** A float's steps are a millimetre here. */
const FAR = 10_000;

/**
 * OBJLoader would take a comment after a face for more corners, and one stray line or point for a
 * sign that the whole object has no faces. A '#' in a name stays, as in 'Material #25'.
 */
function clean(text) {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/^([ \t]*(?:f|v[nt]?)[ \t][^#\n]*)#.*/gm, '$1')
    .replace(/^[ \t]*[lp][ \t].*/gm, '');
}

function checkDecimalPoints(text) {
  const comma = text.search(/^[ \t]*v[ \t].*\d,\d/m);
  if (comma < 0) return;
  const line = text.slice(0, comma).split('\n').length;
  throw new Error(`line ${line} has a decimal comma. Export it with decimal points`);
}

/** OBJLoader makes floats, which would spoil survey coordinates, so it gets offsets from a vertex. */
function anchor(text) {
  const [first = []] = text.matchAll(VERTEX);
  const origin = first.slice(1).map(Number);
  if (!origin.some((coordinate) => Math.abs(coordinate) > FAR)) return { text, origin: [0, 0, 0] };
  const offset = (_, x, y, z) => `v ${x - origin[0]} ${y - origin[1]} ${z - origin[2]}`;
  return { text: text.replace(VERTEX, offset), origin };
}

export async function readObj(file, drop) {
  const cleaned = clean(await drop.read(file, 'Text'));
  checkDecimalPoints(cleaned);
  const { text, origin } = anchor(cleaned);
  const object = new OBJLoader().setMaterials(await readMaterials(text, drop)).parse(text);
  object.position.set(...origin);
  return object;
}
