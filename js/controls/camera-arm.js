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
 * The radius of the sphere around a camera that holds its near plane.
 * @param {Camera} camera
 */
function nearPlaneReach(camera) {
  const { isPerspectiveCamera, near, projectionMatrix } = /** @type {PerspectiveCamera} */ (camera);
  if (!isPerspectiveCamera) return 0;
  const x = 1 / projectionMatrix.elements[0];
  const y = 1 / projectionMatrix.elements[5];
  return near * Math.sqrt(1 + x * x + y * y);
}

/**
 * Finds the camera's place by sweeping a sphere from the character's middle, which is always in the
 * open, up to the eye and then back along the line of sight.
 */
export class CameraArm {
  position = new Vector3();

  #lag = 0;
  /** @type {number | undefined} */
  #eyeHeight;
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
    this.#filter = { exclude: character, mask: character.body.settings.mask };
  }

  /** @param {Camera} camera */
  fit(camera) {
    const wanted = Math.max(nearPlaneReach(camera), LEAST_CLEARANCE);
    this.#sphere.radius = Math.min(wanted, 0.9 * this.#character.radius);
  }

  /**
   * @param {Vector3} feet
   * @param {Vector3} up
   * @param {number} eyeHeight
   * @param {number} delta
   */
  raise(feet, up, eyeHeight, delta) {
    const lag = this.#lag + this.#climbed(feet, up) + eyeHeight - (this.#eyeHeight ?? eyeHeight);
    this.#eyeHeight = eyeHeight;
    this.#lag = MathUtils.clamp(lag, -MAX_EYE_LAG, MAX_EYE_LAG) * Math.exp(-EYE_RATE * delta);
    const middle = this.#character.height / 2;
    this.position.copy(feet).addScaledVector(up, middle);
    this.#sweep(up, eyeHeight - this.#lag - middle);
  }

  /**
   * Draws in at once when something is in the way, and eases out again.
   * @param {Vector3} back
   * @param {number} distance
   * @param {number} delta
   */
  extend(back, distance, delta) {
    const slack = Math.max(distance - this.#length, 0) * Math.exp(-BOOM_RATE * delta);
    this.#length = this.#sweep(back, distance - slack);
  }

  /**
   * How far the feet rose by walking since the last call. Places are absolute, so that a shift of
   * the origin does not count.
   * @param {Vector3} feet
   * @param {Vector3} up
   */
  #climbed(feet, up) {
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
    return isWalking && Math.abs(rise) <= MAX_EYE_LAG ? rise : 0;
  }

  /**
   * Moves `position` as far as it is free to go, and returns that distance.
   * @param {Vector3} direction
   * @param {number} distance
   */
  #sweep(direction, distance) {
    if (Math.abs(distance) < NEGLIGIBLE) return 0;
    move.copy(direction).multiplyScalar(distance);
    const { world } = this.#character;
    const hit = world.castShape(this.#sphere, this.position, move, this.#filter, this.#hit);
    const reached = hit ? Math.sign(distance) * hit.distance : distance;
    this.position.addScaledVector(direction, reached);
    return reached;
  }
}
