// Writes the poses of bodies to their objects.

import { Quaternion } from 'three';
import { AT_MATRIX, AT_POSITION, AT_QUATERNION } from '../engine/layout.js';
import { readMatrix, readVector } from './reading.js';
import {
  Stack,
  updateMatrixChain,
  updateOwnMatrix,
  writeMatrix,
  writeWorldMatrix,
} from './transforms.js';

/** @import { Matrix4, Object3D } from 'three' */
/** @import { Engine } from '../engine/engine.js' */
/** @import { Body } from './body.js' */

/** @type {Stack<Object3D>} */
const pending = /* @__PURE__ */ new Stack();
const rotation = /* @__PURE__ */ new Quaternion();

/** @param {Matrix4} matrix */
function isIdentity({ elements }) {
  for (let i = 0; i < 15; i++) if (elements[i] !== (i % 5 === 0 ? 1 : 0)) return false;
  return true;
}

/**
 * Leaves a rotation that has not changed alone: a write would also rewrite the Euler angles.
 * @param {Quaternion} quaternion
 * @param {Float64Array} block
 */
function takeRotation(quaternion, block) {
  const x = block[AT_QUATERNION];
  const y = block[AT_QUATERNION + 1];
  const z = block[AT_QUATERNION + 2];
  const w = block[AT_QUATERNION + 3];
  const dot = x * quaternion.x + y * quaternion.y + z * quaternion.z + w * quaternion.w;
  const change =
    Math.abs(x * dot - quaternion.x) +
    Math.abs(y * dot - quaternion.y) +
    Math.abs(z * dot - quaternion.z) +
    Math.abs(w * dot - quaternion.w);
  if (change < 1e-13 && Math.abs(dot) > 0.5) return;
  // Setting the parts of `quaternion` itself would rewrite the angles four times.
  rotation.x = x;
  rotation.y = y;
  rotation.z = z;
  rotation.w = w;
  quaternion.copy(rotation);
}

/**
 * @param {Engine} engine
 * @param {Matrix4} matrix
 */
function repose({ block, exports }, matrix) {
  writeMatrix(block, matrix);
  exports.repose_matrix();
  readMatrix(block, AT_MATRIX, matrix);
}

/**
 * Writes a parent's world matrix to AT_MATRIX, and says whether it is finite. One that is not is
 * reported once, until it is again.
 * @param {Body} body
 * @param {Object3D} parent
 */
function writeParent(body, parent) {
  const { object, registry } = body;
  try {
    writeWorldMatrix(registry.engine.block, object, parent.matrixWorld);
    body.hasUnsoundParent = false;
  } catch (error) {
    if (!body.hasUnsoundParent) registry.world.stepper.report(error, object);
    body.hasUnsoundParent = true;
  }
  return !body.hasUnsoundParent;
}

/**
 * Gives an object its body's pose, under its parent's world matrix as that stands.
 * @param {Body} body
 */
function writeOwnPose(body) {
  const { object, id, registry } = body;
  const { engine } = registry;
  const { block, exports } = engine;
  const parent = object.matrixWorldAutoUpdate ? object.parent : null;
  const hasParent = parent !== null && !isIdentity(parent.matrixWorld);
  if ((!hasParent || writeParent(body, parent)) && exports.body_local_pose(id, hasParent ? 1 : 0)) {
    const { position, matrix } = object;
    readVector(block, AT_POSITION, position);
    takeRotation(object.quaternion, block);
    if (!object.matrixWorldAutoUpdate) {
      repose(engine, object.matrixWorld);
    } else if (!object.matrixAutoUpdate) {
      repose(engine, matrix);
      object.matrixWorldNeedsUpdate = true;
    } else if (object.pivot) {
      object.updateMatrix();
      position.x += position.x - matrix.elements[12];
      position.y += position.y - matrix.elements[13];
      position.z += position.z - matrix.elements[14];
    }
  }
  updateOwnMatrix(object);
}

/**
 * Writes a body's pose to its object, and updates the world matrices below it. A body down there
 * that the world has put somewhere stays there, so parents and children may come in any order.
 * @param {Body} body
 */
export function writePose(body) {
  const { object, registry } = body;
  body.isStale = true;
  if (body.crowd) {
    body.crowd.writePose(body);
    return;
  }
  updateMatrixChain(object.parent);
  writeOwnPose(body);
  if (object.children.length > 0) updateBelow(object, registry.roots);
}

/**
 * Updates the world matrices of an object's descendants.
 * @param {Object3D} object
 * @param {Map<Object3D, Body> | null} roots Where given, bodies that hold their pose keep it.
 */
export function updateBelow(object, roots) {
  for (let node = object; ; node = pending.pop()) {
    if (node !== object) {
      const nested = roots?.get(node);
      if (nested?.holdsPose) writeOwnPose(nested);
      else updateOwnMatrix(node);
    }
    const { children } = node;
    for (let i = 0; i < children.length; i++) pending.push(children[i]);
    if (pending.size === 0) return;
  }
}
