import * as THREE from 'three';
import { block, COLORS, cushion, group, paint, solid } from './parts.js';

function wheel(x, z) {
  const disc = (radius, width) =>
    new THREE.CylinderGeometry(radius, radius, width, 20).rotateZ(Math.PI / 2);
  const spoke = block([0.38, 0.44, 0.08], COLORS.navy, [0, -0.22, 0]);
  const parts = [solid(disc(0.45, 0.34), 0x2b2f36), solid(disc(0.25, 0.36), COLORS.chalk), spoke];
  return group('wheel', parts, [x, 0.45, z]);
}

/** A pickup that faces +Z, with its origin on the ground. */
export function car() {
  const gloss = paint(COLORS.coral, { roughness: 0.35 });
  const glow = (color) => paint(color, { emissive: color, emissiveIntensity: 0.6 });
  const wheels = [1.2, -1.2].flatMap((z) => [wheel(0.92, z), wheel(-0.92, z)]);
  const chassis = group('car', [
    cushion([1.7, 0.62, 3.8], gloss, [0, 0.5, 0]),
    cushion([1.5, 0.6, 1.6], paint(0x39566f, { roughness: 0.2 }), [0, 1.02, 0.1]),
    cushion([1.58, 0.12, 1.75], COLORS.chalk, [0, 1.58, 0.08]),
    block([1.36, 0.04, 0.95], COLORS.navy, [0, 1.1, -1.25]),
    ...[1.9, -1.9].map((z) => cushion([1.8, 0.2, 0.22], COLORS.chalk, [0, 0.48, z])),
    ...[0.6, -0.6].map((x) => block([0.3, 0.16, 0.06], glow(0xfff2c0), [x, 0.82, 1.89])),
    ...[0.6, -0.6].map((x) => block([0.3, 0.14, 0.06], glow(0xa01010), [x, 0.84, -1.89])),
    ...wheels,
  ]);
  return { chassis, wheels };
}
