import { DoubleSide } from 'three';
import { paint } from '../props/parts.js';

// Sandy floors and pale walls under a grid of metres, which also shows whether the units are right.
const GRID = /* glsl */ `
  vec3 place = cameraPosition - vViewPosition * mat3(viewMatrix);
  vec3 facing = normalize(cross(dFdx(vViewPosition), dFdy(vViewPosition))) * mat3(viewMatrix);
  vec3 pixel = fwidth(place) + 1e-5;
  vec3 line = 1.0 - smoothstep(0.0, 1.3, abs(fract(place + 0.5) - 0.5) / pixel);
  line *= step(abs(facing), vec3(0.8)) * (1.0 - smoothstep(0.02, 0.2, pixel));
  diffuseColor.rgb *= mix(vec3(0.9, 0.89, 0.86), vec3(0.86, 0.62, 0.38), smoothstep(0.6, 0.85, facing.y));
  diffuseColor.rgb *= 1.0 - 0.25 * max(line.x, max(line.y, line.z));
`;

function isBlank({ map, emissiveMap, vertexColors, transparent, color: { r, g, b } }) {
  const isPale = Math.min(r, g, b) > 0.45 && Math.max(r, g, b) - Math.min(r, g, b) < 0.05;
  return isPale && !(map || emissiveMap || vertexColors || transparent);
}

/** Makes any model readable from the inside. */
export function dress(object) {
  const grid = paint(0xffffff, { flatShading: true, side: DoubleSide });
  grid.onBeforeCompile = (shader) => {
    shader.fragmentShader = shader.fragmentShader.replace('#include <color_fragment>', GRID);
  };
  function adapt(material) {
    if (isBlank(material)) return grid;
    // Collision is two-sided, so a wall that could not be seen from behind would be a puzzle.
    material.side = DoubleSide;
    // With no surroundings to mirror, metal would be black.
    if (material.metalness > 0.3) material.metalness = 0.3;
    // Some exporters write opacity the wrong way round, which would hide the whole model.
    material.opacity = Math.max(material.opacity, 0.25);
    return material;
  }
  for (const mesh of object.getObjectsByProperty('isMesh', true)) {
    mesh.castShadow = mesh.receiveShadow = true;
    mesh.material = Array.isArray(mesh.material) ? mesh.material.map(adapt) : adapt(mesh.material);
  }
  return object;
}
