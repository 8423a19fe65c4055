import { MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import { setWorldQuaternion } from './placement.js';

/** @import { Object3D } from 'three' */

// Short of straight up and down, where a view has no heading.
const MAX_PITCH = 1.5;
const LEAST_HEADING_SQUARED = 1e-12;

const basis = /* @__PURE__ */ new Matrix4();
const turn = /* @__PURE__ */ new Quaternion();
const top = /* @__PURE__ */ new Vector3();

/** Where a camera looks, kept as vectors rather than angles so that up may be any direction. */
export class Gaze {
  /** Level with the ground, as is `right`. */
  forward = new Vector3();
  right = new Vector3();
  /** Against the line of sight. */
  back = new Vector3();

  #pitch = 0;
  #written = new Quaternion(0, 0, 0, 0);
  #camera;

  /** @param {Object3D} camera */
  constructor(camera) {
    this.#camera = camera;
  }

  /**
   * Starts a frame. A camera that the application has turned is taken as it is; otherwise the
   * heading turns by `carried`, as the character did.
   * @param {Vector3} up
   * @param {Quaternion} carried
   */
  follow(up, carried) {
    const { forward } = this;
    if (this.#camera.quaternion.equals(this.#written)) {
      forward.applyQuaternion(carried);
    } else {
      forward.set(0, 0, -1).applyQuaternion(this.#camera.getWorldQuaternion(turn));
      this.#pitch = Math.asin(MathUtils.clamp(forward.dot(up), -1, 1));
    }
    const rise = forward.dot(up);
    if (forward.addScaledVector(up, -rise).lengthSq() < LEAST_HEADING_SQUARED) {
      forward.crossVectors(up, this.#anyRight(up));
    }
    forward.normalize();
  }

  /**
   * @param {Vector3} up
   * @param {import('three').Vector2} look Radians to the right and down.
   */
  turn(up, look) {
    this.forward.applyAxisAngle(up, -look.x);
    this.right.crossVectors(this.forward, up);
    this.#pitch = MathUtils.clamp(this.#pitch - look.y, -MAX_PITCH, MAX_PITCH);
    this.back.copy(this.forward).multiplyScalar(-Math.cos(this.#pitch));
    this.back.addScaledVector(up, -Math.sin(this.#pitch));
  }

  aimCamera() {
    basis.makeBasis(this.right, top.crossVectors(this.back, this.right), this.back);
    setWorldQuaternion(this.#camera, turn.setFromRotationMatrix(basis));
    this.#written.copy(this.#camera.quaternion);
  }

  /**
   * The camera's right, unless up has swung round to lie along it.
   * @param {Vector3} up
   */
  #anyRight(up) {
    this.right.set(1, 0, 0).applyQuaternion(this.#camera.getWorldQuaternion(turn));
    if (Math.abs(this.right.dot(up)) > 0.9) this.right.set(0, 1, 0).applyQuaternion(turn);
    return this.right;
  }
}
