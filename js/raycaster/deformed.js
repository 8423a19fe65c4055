// Meshes whose vertices are not where their geometry has them.

/** @import { Mesh } from 'three' */
/** @import { Cast } from './cast.js' */

/** @param {Mesh} mesh */
export function isMorphed({ morphTargetInfluences }) {
  return morphTargetInfluences?.some((influence) => influence !== 0) === true;
}

/**
 * Casts at a skinned or morphed mesh.
 * @param {Cast} cast
 * @param {Mesh} mesh
 */
export function castAtDeformed(cast, mesh) {
  cast.delegate(mesh);
}
