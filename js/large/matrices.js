import { writeVector, wrong } from '../checks.js';
import { AT_BATCH, AT_POSITION, BATCH_LENGTH } from '../engine/layout.js';
import { updateMatrixChain, writeMatrix, writeWorldMatrix } from '../world/transforms.js';

/** @import { Camera, Vector3Like } from 'three' */
/** @import { Engine } from '../engine/engine.js' */
/** @import { Registry } from '../world/registry.js' */

/**
 * @param {Float64Array} matrices
 * @param {Float32Array} target
 * @param {string} name
 */
function checkArrays(matrices, target, name) {
  if (matrices?.[Symbol.toStringTag] !== 'Float64Array') {
    throw wrong(`${name}: matrices`, 'a Float64Array', matrices);
  }
  if (target?.[Symbol.toStringTag] !== 'Float32Array') {
    throw wrong(`${name}: target`, 'a Float32Array', target);
  }
  if (matrices.length % 16 !== 0 || target.length < matrices.length) {
    throw new RangeError(
      `${name}: matrices and target need 16 numbers for each matrix, but their lengths are ` +
        `${matrices.length} and ${target.length}.`,
    );
  }
  for (let i = 0; i < matrices.length; i++) {
    if (!Number.isFinite(matrices[i])) {
      throw new RangeError(`${name}: matrix ${i >> 4} of matrices holds ${matrices[i]}.`);
    }
  }
}

/**
 * @param {Engine} engine
 * @param {Float64Array} matrices
 * @param {Float32Array} target
 * @param {number} isViewed
 */
function relate({ block, exports }, matrices, target, isViewed) {
  for (let first = 0; first < matrices.length; first += BATCH_LENGTH) {
    const length = Math.min(BATCH_LENGTH, matrices.length - first);
    for (let i = 0; i < length; i++) block[AT_BATCH + i] = matrices[first + i];
    exports.relate_matrices(length >> 4, isViewed);
    for (let i = 0; i < length; i++) target[first + i] = block[AT_BATCH + i];
  }
}

/**
 * @param {Registry} registry
 * @param {Float64Array} matrices
 * @param {Vector3Like} center
 * @param {Float32Array} target
 */
export function relativeMatrices(registry, matrices, center, target) {
  registry.checkAlive('relativeMatrices');
  checkArrays(matrices, target, 'relativeMatrices');
  writeVector(registry.engine.block, AT_POSITION, center, 'relativeMatrices: center');
  relate(registry.engine, matrices, target, 0);
}

/**
 * @param {Registry} registry
 * @param {Float64Array} matrices
 * @param {Camera} camera
 * @param {Float32Array} target
 */
export function modelViewMatrices(registry, matrices, camera, target) {
  registry.checkAlive('modelViewMatrices');
  checkArrays(matrices, target, 'modelViewMatrices');
  if (!camera?.isCamera) throw wrong('modelViewMatrices: camera', 'a Camera', camera);
  const { block } = registry.engine;
  updateMatrixChain(camera);
  writeWorldMatrix(block, camera);
  for (let i = 0; i < 3; i++) block[AT_POSITION + i] = camera.matrixWorld.elements[12 + i];
  writeMatrix(block, camera.matrixWorldInverse);
  relate(registry.engine, matrices, target, 1);
}
