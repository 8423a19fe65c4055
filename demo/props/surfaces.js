// Textured materials, painted on canvases so that the page needs no image.
import * as THREE from 'three';
import { paint, seededRandom } from './parts.js';

const SIZE = 256;

function texture(draw) {
  const canvas = Object.assign(document.createElement('canvas'), { width: SIZE, height: SIZE });
  const context = canvas.getContext('2d');
  context.scale(SIZE, SIZE);
  draw((lightness, ...rectangle) => {
    context.fillStyle = `hsl(30 12% ${lightness}%)`;
    context.fillRect(...rectangle);
  });
  const map = new THREE.CanvasTexture(canvas);
  map.colorSpace = THREE.SRGBColorSpace;
  map.wrapS = map.wrapT = THREE.RepeatWrapping;
  map.anisotropy = 4;
  return map;
}

/** Staggered slabs or boards. The pattern, of `columns` by `rows`, repeats `repeat` times. */
export function paving(color, repeat, { columns = 4, rows = 4 } = {}) {
  const random = seededRandom(3);
  const map = texture((fill) => {
    fill(85, 0, 0, 1, 1);
    for (let i = 0; i < columns * rows; i++) {
      const row = Math.floor(i / columns);
      const x = ((i % columns) + (row % 2) / 2) / columns;
      const lightness = 94 + 6 * random();
      for (const left of [x, x - 1]) {
        fill(lightness, left, row / rows, 1 / columns - 0.006, 1 / rows - 0.006);
      }
    }
  });
  map.repeat.set(...repeat);
  return paint(color, { map });
}

export function crateSides(color) {
  const map = texture((fill) => {
    fill(100, 0, 0, 1, 1);
    fill(66, 0.11, 0.11, 0.78, 0.78);
    for (let i = 0; i < 4; i++) fill(86 + 4 * (i % 2), 0.125, 0.125 + i * 0.19, 0.75, 0.178);
  });
  return paint(color, { map });
}

/** A wall with a door and shuttered windows. */
export function houseFront() {
  const map = texture((fill) => {
    fill(100, 0, 0, 1, 1);
    fill(84, 0, 0.93, 1, 0.07);
    fill(42, 0.42, 0.68, 0.16, 0.32);
    for (const [x, y] of [0.2, 0.5, 0.8].flatMap((x) => [0.14, 0.4, 0.7].map((y) => [x, y]))) {
      if (x === 0.5 && y === 0.7) continue;
      fill(72, x - 0.09, y, 0.18, 0.15);
      fill(34, x - 0.045, y, 0.09, 0.15);
    }
  });
  return paint(0xffffff, { map });
}
