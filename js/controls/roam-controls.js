import { Controls, MathUtils, Quaternion, Vector3 } from 'three';
import { checkChoice, checkNumber, checkOptions, wrong } from '../checks.js';
import { CharacterController } from '../controllers/character-controller.js';
import { CameraArm } from './camera-arm.js';
import { Gaze } from './gaze.js';
import { Keyboard } from './keyboard.js';
import { setWorldPosition, setWorldQuaternion } from './placement.js';
import { Pointers } from './pointers.js';

/**
 * @typedef {object} RoamOptions
 * @property {'first' | 'third'} [view] `'first'` by default.
 * @property {number} [walkSpeed] 3 m/s by default.
 * @property {number} [runSpeed] 6 m/s by default.
 * @property {number} [jumpSpeed] 5 m/s by default. Zero forbids jumping.
 * @property {number} [eyeHeight] Above the feet, when standing. 90% of the height by default.
 * @property {number} [distance] Of the third-person camera. 2.5 times the height by default.
 */

// A jump asked for this many seconds before landing still happens.
const JUMP_PATIENCE = 0.12;
// In radii of the touch stick.
const RUN_DEFLECTION = 2;
const FACING_RATE = 14;
const VIEWS = ['first', 'third'];
const OPTIONS = ['view', 'walkSpeed', 'runSpeed', 'jumpSpeed', 'eyeHeight', 'distance'];

const feet = /* @__PURE__ */ new Vector3();
const up = /* @__PURE__ */ new Vector3();
const facing = /* @__PURE__ */ new Vector3();
const side = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();

/**
 * First- and third-person roaming by keyboard, mouse and touch.
 * @extends {Controls<{}>}
 */
export class RoamControls extends Controls {
  /**
   * The `KeyboardEvent.code`s of each action.
   * @type {import('./keyboard.js').RoamKeys}
   */
  keys = {
    forward: ['KeyW', 'ArrowUp'],
    back: ['KeyS', 'ArrowDown'],
    left: ['KeyA', 'ArrowLeft'],
    right: ['KeyD', 'ArrowRight'],
    run: ['ShiftLeft', 'ShiftRight'],
    jump: ['Space'],
  };

  #keyboard = new Keyboard(this);
  #pointers = new Pointers(this);
  /** @type {AbortController | undefined} */
  #connection;
  /** The character's orientation as the last update left it. */
  #attitude = new Quaternion();
  #jumpTimeLeft = 0;
  #isSteering = false;
  #isDisposed = false;
  #delta = 0;
  #camera;
  #gaze;
  #arm;

  /**
   * @param {CharacterController} character
   * @param {import('three').Camera} camera
   * @param {HTMLElement | null} [domElement] Without one, call `connect` later.
   * @param {RoamOptions} [options]
   */
  constructor(character, camera, domElement = null, options = {}) {
    if (!(character instanceof CharacterController)) {
      throw wrong('RoamControls: character', 'a CharacterController', character);
    }
    if (!camera?.isCamera) throw wrong('RoamControls: camera', 'a Camera', camera);
    checkOptions(options, 'RoamControls', OPTIONS);
    super(camera);
    /**
     * The character that they steer.
     * @readonly
     */
    this.character = character;
    /** Whose eyes the camera has. Like the other options, it may be changed at any time. */
    this.view = options.view ?? 'first';
    /** In metres a second. */
    this.walkSpeed = options.walkSpeed ?? 3;
    /** With a run key held, or the touch stick pushed far. */
    this.runSpeed = options.runSpeed ?? 6;
    /** Zero forbids jumping. */
    this.jumpSpeed = options.jumpSpeed ?? 5;
    /** Above the feet, when standing. */
    this.eyeHeight = options.eyeHeight ?? 0.9 * character.height;
    /** From the eye to the third-person camera. */
    this.distance = options.distance ?? 2.5 * character.height;
    this.#checkSettings();

    this.#camera = camera;
    this.#gaze = new Gaze(camera);
    this.#arm = new CameraArm(character);
    if (domElement !== null) this.connect(domElement);
  }

  /**
   * Starts listening.
   * @param {HTMLElement} element Takes the mouse and touches. Keys are read from its window.
   */
  connect(element) {
    this.#checkAlive();
    const window = element?.ownerDocument?.defaultView;
    if (!window) throw wrong('RoamControls: domElement', 'an element of a page', element);
    this.disconnect();
    this.domElement = element;
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    this.#keyboard.listen(window, signal);
    this.#pointers.listen(element, signal);
    // A key that is let go elsewhere sends no keyup here.
    window.addEventListener('blur', () => this.#letGo(), { signal });
    element.ownerDocument.addEventListener('visibilitychange', () => this.#letGo(), { signal });
  }

  /** Stops listening, and stops the character. */
  disconnect() {
    this.#connection?.abort();
    this.#letGo();
  }

  /** Disconnects for good, and leaves the character in the world. It is safe to call twice. */
  dispose() {
    this.disconnect();
    this.#isDisposed = true;
  }

  /**
   * Steers the character and places the camera. Call it before `world.step`.
   * @param {number} delta Seconds since the last frame.
   */
  update(delta) {
    this.#checkAlive();
    this.#checkSettings();
    checkNumber(delta, 'RoamControls: delta');
    if (!this.enabled) {
      this.#letGo();
      return;
    }
    this.#delta = MathUtils.clamp(delta, 0, 0.1);
    this.#locate();
    this.#look();
    this.#walk();
    this.#jump();
    this.#face();
    this.#placeCamera();
  }

  #checkAlive() {
    if (this.#isDisposed) throw new Error('RoamControls: these controls have been disposed of.');
  }

  #checkSettings() {
    checkChoice(this.view, 'RoamControls: view', VIEWS);
    checkNumber(this.walkSpeed, 'RoamControls: walkSpeed', 0);
    checkNumber(this.runSpeed, 'RoamControls: runSpeed', 0);
    checkNumber(this.jumpSpeed, 'RoamControls: jumpSpeed', 0);
    checkNumber(this.eyeHeight, 'RoamControls: eyeHeight', 0);
    checkNumber(this.distance, 'RoamControls: distance', 0);
  }

  #letGo() {
    this.#keyboard.reset();
    this.#pointers.reset();
    this.#jumpTimeLeft = 0;
    // Only once, so that the application can steer while the controls are disabled.
    if (this.#isSteering) this.character.desiredVelocity.set(0, 0, 0);
    this.#isSteering = false;
  }

  #locate() {
    const { gravity, gravityCenter } = this.character.world;
    this.character.object.getWorldPosition(feet);
    if (gravityCenter) up.subVectors(feet, gravityCenter);
    else up.copy(gravity).negate();
    if (up.lengthSq() === 0) up.set(0, 1, 0);
    up.normalize();
  }

  #look() {
    turn.copy(this.#attitude).invert();
    turn.premultiply(this.character.object.getWorldQuaternion(this.#attitude));
    this.#gaze.follow(up, turn);
    this.#gaze.turn(up, this.#pointers.look);
    this.#pointers.look.set(0, 0);
  }

  #walk() {
    const { stick } = this.#pointers;
    const isRunning =
      this.#keyboard.isRunning || stick.x ** 2 + stick.y ** 2 >= RUN_DEFLECTION ** 2;
    const velocity = this.character.desiredVelocity;
    velocity.copy(this.#gaze.right).multiplyScalar(this.#keyboard.right + stick.x);
    velocity.addScaledVector(this.#gaze.forward, this.#keyboard.forward + stick.y);
    velocity.clampLength(0, 1).multiplyScalar(isRunning ? this.runSpeed : this.walkSpeed);
    this.#isSteering = true;
  }

  #jump() {
    if (this.#keyboard.wantsJump || this.#pointers.wantsJump) this.#jumpTimeLeft = JUMP_PATIENCE;
    this.#keyboard.wantsJump = this.#pointers.wantsJump = false;
    if (this.#jumpTimeLeft > 0 && this.jumpSpeed > 0 && this.character.isGrounded) {
      this.character.jump(this.jumpSpeed);
      this.#jumpTimeLeft = 0;
    }
    this.#jumpTimeLeft -= this.#delta;
  }

  /** Turns the character's +Z, the front of a glTF model, to where it looks or walks. */
  #face() {
    const isFirst = this.view === 'first';
    const wanted = isFirst ? this.#gaze.forward : this.character.desiredVelocity;
    if (wanted.lengthSq() === 0) return;
    facing.set(0, 0, 1).applyQuaternion(this.#attitude);
    const angle = Math.atan2(side.crossVectors(facing, wanted).dot(up), facing.dot(wanted));
    const share = isFirst ? 1 : 1 - Math.exp(-FACING_RATE * this.#delta);
    this.#attitude.premultiply(turn.setFromAxisAngle(up, angle * share));
    setWorldQuaternion(this.character.object, this.#attitude);
  }

  #placeCamera() {
    this.#arm.eyeHeight = this.eyeHeight;
    this.#arm.distance = this.view === 'third' ? this.distance : 0;
    this.#arm.delta = this.#delta;
    this.#arm.place(this.#camera, feet, up, this.#gaze.back);
    setWorldPosition(this.#camera, this.#arm.position);
    this.#gaze.aimCamera();
    this.#camera.updateMatrixWorld();
  }
}
