import { MathUtils, Vector3 } from 'three';
import { Hit } from '../queries/hit.js';

/** @import { Camera, Object3D, PerspectiveCamera } from 'three' */
/** @import { CharacterController } from '../controllers/character-controller.js' */

// Rates are per second: what is left of a gap shrinks by e each 1 / rate.
const EYE_RATE = 12;
const BOOM_RATE = 5;
// The eye trails by no more than this, and a greater rise within a frame is a teleport.
const MAX_EYE_LAG = 0.5;
const LEAST_CLEARANCE = 0.1;
const NEGLIGIBLE = 1e-6;

const move = /* @__PURE__ */ new Vector3();

/**
 * Finds the camera's place by sweeping a sphere from the character's middle, which is always in the
 * open, up to the eye and then back along the line of sight.
 */
export class CameraArm {
  // These are fields because V8 allocates for a fraction that is passed to a call.
  eyeHeight = 0;
  distance = 0;
  delta = 0;
  position = new Vector3();

  #lag = 0;
  #standingHeight = 0;
  #lastHeight = 0;
  #length = Infinity;
  /** @type {Object3D | null} */
  #ground = null;
  #lastGround = new Vector3();
  #lastFeet = new Vector3();
  #isRiding = false;
  #sphere = { type: /** @type {const} */ ('sphere'), radius: LEAST_CLEARANCE };
  #hit = new Hit();
  #character;
  #filter;

  /** @param {CharacterController} character */
  constructor(character) {
    this.#character = character;
    this.#standingHeight = this.#lastHeight = character.height;
    // The object also stands for the bodies under it, such as an animated figure or a sword.
    this.#filter = { exclude: character.object, mask: character.body.settings.mask };
  }

  /**
   * @param {Camera} camera
   * @param {Vector3} feet
   * @param {Vector3} up
   * @param {Vector3} back
   */
  place(camera, feet, up, back) {
    this.#holdNearPlane(/** @type {PerspectiveCamera} */ (camera));
    this.#trailFeet(feet, up);
    this.#raise(feet, up);
    this.#extend(back);
  }

  /** @param {PerspectiveCamera} camera */
  #holdNearPlane({ isPerspectiveCamera, near, projectionMatrix: { elements } }) {
    const slant = Math.sqrt(1 + 1 / elements[0] ** 2 + 1 / elements[5] ** 2);
    const wanted = Math.max(isPerspectiveCamera ? near * slant : 0, LEAST_CLEARANCE);
    this.#sphere.radius = Math.min(wanted, 0.9 * this.#character.radius);
  }

  /**
   * Adds to the lag what the feet rose by walking since the last call. Places are absolute, so that
   * a shift of the origin does not count.
   * @param {Vector3} feet
   * @param {Vector3} up
   */
  #trailFeet(feet, up) {
    const { isGrounded, groundObject, world } = this.#character;
    const rise = move.addVectors(feet, world.origin).sub(this.#lastFeet).dot(up);
    this.#lastFeet.addVectors(feet, world.origin);

    // A lift is moved before the step and its rider in it, so the feet may follow one call later.
    const wasRiding = this.#isRiding;
    const ground = this.#ground;
    ground?.getWorldPosition(move).add(world.origin).sub(this.#lastGround);
    this.#isRiding = ground !== null && Math.abs(move.dot(up)) > NEGLIGIBLE;
    this.#ground = isGrounded ? groundObject : null;
    this.#ground?.getWorldPosition(this.#lastGround).add(world.origin);

    const isWalking = isGrounded && ground !== null && !wasRiding && !this.#isRiding;
    if (isWalking && Math.abs(rise) <= MAX_EYE_LAG) this.#lag += rise;
  }

  /**
   * @param {Vector3} feet
   * @param {Vector3} up
   */
  #raise(feet, up) {
    const { height } = this.#character;
    const eyeShare = this.eyeHeight / this.#standingHeight;
    const lag = this.#lag + eyeShare * (height - this.#lastHeight);
    this.#lastHeight = height;
    this.#lag = MathUtils.clamp(lag, -MAX_EYE_LAG, MAX_EYE_LAG) * Math.exp(-EYE_RATE * this.delta);
    this.position.copy(feet).addScaledVector(up, height / 2);
    this.#sweep(move.copy(up).multiplyScalar((eyeShare - 0.5) * height - this.#lag));
  }

  /**
   * Draws in at once when something is in the way, and eases out again.
   * @param {Vector3} back
   */
  #extend(back) {
    const slack = Math.max(this.distance - this.#length, 0) * Math.exp(-BOOM_RATE * this.delta);
    this.#sweep(move.copy(back).multiplyScalar(this.distance - slack));
    this.#length = move.length();
  }

  /**
   * Shortens `displacement` to what is free, and moves `position` by it.
   * @param {Vector3} displacement
   */
  #sweep(displacement) {
    if (displacement.lengthSq() < NEGLIGIBLE ** 2) return;
    const { world } = this.#character;
    const hit = world.castShape(this.#sphere, this.position, displacement, this.#filter, this.#hit);
    if (hit) displacement.multiplyScalar(hit.fraction);
    this.position.add(displacement);
  }
}
