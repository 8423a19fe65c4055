import { Quaternion } from 'three';

/** @import { Object3D, Vector3 } from 'three' */

const parentTurn = /* @__PURE__ */ new Quaternion();

/**
 * @param {Object3D} object
 * @param {Quaternion} quaternion
 */
export function setWorldQuaternion(object, quaternion) {
  if (object.parent) object.parent.getWorldQuaternion(parentTurn).invert();
  else parentTurn.identity();
  object.quaternion.multiplyQuaternions(parentTurn, quaternion).normalize();
}

/**
 * @param {Object3D} object
 * @param {Vector3} position
 */
export function setWorldPosition(object, position) {
  object.position.copy(position);
  object.parent?.worldToLocal(object.position);
}
