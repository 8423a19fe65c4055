import { Matrix4, Quaternion, Vector3 } from 'three';
import { AT_ROLLED, AT_STEERING_ANGLE, AT_WHEELS } from '../engine/layout.js';
import { updateOwnMatrix } from '../world/transforms.js';

/** @import { Object3D } from 'three' */
/** @import { WheelMeasures } from './vehicle-options.js' */

const turn = /* @__PURE__ */ new Quaternion();
const spin = /* @__PURE__ */ new Quaternion();

/** Steers, spins and lifts the object of a wheel, about its centre and from its first pose. */
export class Wheel {
  #angle = 0;
  #object;
  #radius;
  #restRotation;
  // These are in the space of the object's parent.
  #center;
  #arm;
  #axle;
  #up;
  /** How far it goes there for a metre up. */
  #lift;

  /**
   * @param {WheelMeasures} measures
   * @param {Object3D} chassis
   * @param {{ forward: Vector3, rotation: Quaternion }} frame The chassis's, in the world.
   * @param {boolean} steers
   */
  constructor({ object, center, radius }, chassis, { forward, rotation }, steers) {
    const toParent = new Matrix4().compose(
      new Vector3().setFromMatrixPosition(chassis.matrixWorld),
      rotation,
      new Vector3(1, 1, 1),
    );
    if (object.parent) toParent.premultiply(object.parent.matrixWorld.clone().invert());
    const hand = Math.sign(toParent.determinant());
    const up = new Vector3(0, 1, 0);
    this.steers = steers;
    this.#object = object;
    this.#radius = radius;
    this.#restRotation = object.quaternion.clone();
    this.#center = center.clone().applyMatrix4(toParent);
    this.#arm = object.position.clone().sub(this.#center);
    this.#lift = center.clone().add(up).applyMatrix4(toParent).sub(this.#center);
    this.#axle = up.clone().cross(forward).transformDirection(toParent).multiplyScalar(hand);
    this.#up = up.transformDirection(toParent).multiplyScalar(hand);
  }

  /**
   * @param {Float64Array} block
   * @param {number} index Its place among the vehicle's wheels.
   */
  pose(block, index) {
    const { position, quaternion, children } = this.#object;
    this.#angle = (this.#angle + block[AT_ROLLED] / this.#radius) % (2 * Math.PI);
    turn.setFromAxisAngle(this.#up, this.steers ? block[AT_STEERING_ANGLE] : 0);
    turn.multiply(spin.setFromAxisAngle(this.#axle, this.#angle));
    quaternion.multiplyQuaternions(turn, this.#restRotation);
    position.copy(this.#arm).applyQuaternion(turn).add(this.#center);
    position.addScaledVector(this.#lift, block[AT_WHEELS + index]);
    updateOwnMatrix(this.#object);
    for (let i = 0; i < children.length; i++) children[i].updateMatrixWorld(true);
  }
}
