import { EventDispatcher, Quaternion, Vector3 } from 'three';
import {
  checkChoice,
  checkNumber,
  checkOptions,
  checkVector,
  describe,
  writeVector,
} from '../checks.js';
import {
  AT_COLLIDER,
  AT_HEIGHT,
  AT_MAX_SLOPE_ANGLE,
  AT_NORMAL,
  AT_RADIUS,
  AT_SCALAR,
  AT_STEP_HEIGHT,
  AT_VECTOR,
  STATE_GROUNDED,
  STATE_RESPAWNED,
} from '../engine/layout.js';
import { outOfMemory } from '../engine/status.js';
import { readBodyOptions } from '../world/options.js';
import { writePose } from '../world/poses.js';
import { readVector } from '../world/reading.js';
import { registryOf } from '../world/registry.js';
import { flipsOf, updateMatrixChain, writeWorldMatrix } from '../world/transforms.js';

/** @import { Object3D, Vector3Like } from 'three' */
/** @import { CollisionWorld } from '../world/collision-world.js' */
/** @import { ContactEventMap } from '../world/events.js' */

/**
 * @typedef {object} CharacterOptions
 * @property {number} [radius] `0.3` by default.
 * @property {number} [height] From feet to crown, at least twice the radius. `1.8` by default.
 * @property {number} [stepHeight] `0.3` by default.
 * @property {number} [maxSlopeAngle] `Math.PI / 4` by default.
 * @property {number} [mass] How hard it pushes and weighs on dynamic bodies. `70` by default.
 * @property {'respawn' | 'stop' | 'fall'} [onVoid] What it does with nothing at all below it.
 * @property {number} [group] A bit set, `1` by default.
 * @property {number} [mask] The groups that it meets, all by default.
 */

/** @typedef {ContactEventMap & { respawn: object }} CharacterEventMap */

/** In the order of C's VoidRule. */
const VOID_RULES = /** @type {const} */ (['respawn', 'stop', 'fall']);
const OPTIONS = [
  'radius',
  'height',
  'stepHeight',
  'maxSlopeAngle',
  'mass',
  'onVoid',
  'group',
  'mask',
];
/** A character rests 1 mm from things, which must be small beside its radius. */
const LEAST_RADIUS = 0.005;
const GREATEST_SIZE = 1e4;

/**
 * A capsule that walks, climbs steps, falls and rides platforms. `object.position` is its feet.
 * @extends {EventDispatcher<CharacterEventMap>}
 */
export class CharacterController extends EventDispatcher {
  /** The velocity to walk at. Its part along up is ignored. */
  desiredVelocity = new Vector3();
  /**
   * Over the last step.
   * @readonly
   */
  velocity = new Vector3();
  /** Whether it stands on something. */
  isGrounded = false;
  /**
   * Of what it stands on, or up in the air.
   * @readonly
   */
  groundNormal = new Vector3(0, 1, 0);
  /**
   * What it stands on, or `null` in the air.
   * @type {Object3D | null}
   */
  groundObject = null;

  #height;
  #onVoid;
  /** The object's pose as it was last written or read. */
  #position = new Vector3();
  #quaternion = new Quaternion();

  /**
   * Adds it to the world, and frees it if it starts in something.
   * @param {CollisionWorld} world
   * @param {Object3D} object
   * @param {CharacterOptions} [options]
   */
  constructor(world, object, options = {}) {
    super();
    const registry = registryOf(world, 'CharacterController');
    registry.checkAddable(object, 'CharacterController');
    const name = `CharacterController of ${describe(object)}`;
    checkOptions(options, name, OPTIONS);
    const {
      radius = 0.3,
      height = 1.8,
      maxSlopeAngle = Math.PI / 4,
      mass = 70,
      onVoid = 'respawn',
    } = options;
    /**
     * The world that moves it.
     * @readonly
     */
    this.world = world;
    /**
     * What it moves, whose `position` is its feet.
     * @readonly
     */
    this.object = object;
    /**
     * Of its capsule.
     * @readonly
     */
    this.radius = checkNumber(radius, `${name}: radius`, LEAST_RADIUS, GREATEST_SIZE);
    this.#height = checkNumber(height, `${name}: height`, 2 * radius, 2 * GREATEST_SIZE);
    const { stepHeight = Math.min(0.3, height), group, mask } = options;
    /**
     * The highest ledge that it walks up.
     * @readonly
     */
    this.stepHeight = checkNumber(stepHeight, `${name}: stepHeight`, 0, height);
    /**
     * The steepest slope that it stands on.
     * @readonly
     */
    this.maxSlopeAngle = checkNumber(maxSlopeAngle, `${name}: maxSlopeAngle`, 0, Math.PI / 2);
    this.#onVoid = checkChoice(onVoid, `${name}: onVoid`, VOID_RULES);

    const settings = readBodyOptions({ group, mask, mass }, name);
    /**
     * What events, hits and `moved` call it.
     * @readonly
     */
    this.body = registry.add(
      object,
      { ...settings, type: 'character', shape: null },
      {
        controller: this,
        attach: ({ id }) => {
          const { block, exports } = registry.engine;
          block[AT_RADIUS] = radius;
          block[AT_HEIGHT] = height;
          block[AT_STEP_HEIGHT] = stepHeight;
          block[AT_MAX_SLOPE_ANGLE] = maxSlopeAngle;
          if (!exports.character_create(id, VOID_RULES.indexOf(onVoid))) throw outOfMemory(name);
        },
      },
    );
    this.body.onRemoved = () => registry.participants.delete(this);
    registry.participants.add(this);
    writePose(this.body);
    this.#notePose();
  }

  /** From feet to crown. `setHeight` changes it. */
  get height() {
    return this.#height;
  }

  /** What it does with nothing at all below it. */
  get onVoid() {
    return this.#onVoid;
  }

  set onVoid(rule) {
    this.body.checkAlive('onVoid');
    this.#onVoid = checkChoice(rule, 'onVoid', VOID_RULES);
    this.body.registry.engine.exports.character_set_void_rule(
      this.body.id,
      VOID_RULES.indexOf(rule),
    );
  }

  /**
   * Leaves the ground, if it is on it.
   * @param {number} speed
   */
  jump(speed) {
    const { block, exports } = this.#engineFor('jump');
    block[AT_SCALAR] = checkNumber(speed, 'jump: speed', 0);
    exports.character_jump(this.body.id);
    this.#read();
  }

  /**
   * Moves at once, with collision.
   * @param {Vector3Like} displacement
   */
  move(displacement) {
    const { block, exports } = this.#engineFor('move');
    this.#passHeading();
    writeVector(block, AT_VECTOR, displacement, 'move: displacement');
    exports.character_move(this.body.id);
    writePose(this.body);
    this.#notePose();
  }

  /**
   * Puts its feet there, and frees it if it is stuck in something.
   * @param {Vector3Like} position
   */
  teleport(position) {
    this.#engineFor('teleport');
    // It may be the object's own position, which passing the heading puts back.
    const given = new Vector3().copy(checkVector(position, 'teleport: position'));
    this.#passHeading();
    this.body.teleport(given);
    this.#notePose();
  }

  /**
   * Crouches or stands. Returns false where there is no headroom.
   * @param {number} height
   */
  setHeight(height) {
    const { block, exports } = this.#engineFor('setHeight');
    block[AT_HEIGHT] = checkNumber(height, 'setHeight: height', 2 * this.radius, 2 * GREATEST_SIZE);
    const fits = exports.character_set_height(this.body.id) !== 0;
    if (fits) this.#height = height;
    return fits;
  }

  /** Takes it out of the world. It is safe to call twice. */
  dispose() {
    const { registry, id } = this.body;
    if (id >= 0 && !registry.isDisposed) registry.remove(this.body);
  }

  /** @internal */
  beforeStep() {
    const { id, registry } = this.body;
    const { block, exports } = registry.engine;
    try {
      this.#passHeading();
      writeVector(block, AT_VECTOR, this.desiredVelocity, 'desiredVelocity');
    } catch (cause) {
      block.fill(0, AT_VECTOR, AT_VECTOR + 3);
      throw new RangeError(`${describe(this.object)}: ${/** @type {Error} */ (cause).message}`);
    } finally {
      exports.character_drive(id);
    }
  }

  /** @internal */
  afterStep() {
    if (!(this.#notePose() & STATE_RESPAWNED)) return;
    this.body.bringAlong();
    this.world.stepper.queue.post(this, { type: 'respawn' });
  }

  /** @param {string} name */
  #engineFor(name) {
    this.body.checkAlive(name);
    this.body.registry.writeGravity();
    return this.body.registry.engine;
  }

  /** The heading is the application's, but the position is the world's, and is put back. */
  #passHeading() {
    const { object, body } = this;
    const { parent } = object;
    const isFree =
      object.matrixAutoUpdate &&
      (parent === null || (parent.parent === null && parent.quaternion.w === 1));
    if (
      isFree &&
      object.quaternion.equals(this.#quaternion) &&
      object.position.equals(this.#position)
    )
      return;
    const { block, exports } = body.registry.engine;
    object.position.copy(this.#position);
    updateMatrixChain(object);
    writeWorldMatrix(block, object);
    exports.character_face(body.id, flipsOf(object));
    writePose(body);
  }

  /** Call it when the object's pose is the body's. Returns the state. */
  #notePose() {
    this.#position.copy(this.object.position);
    this.#quaternion.copy(this.object.quaternion);
    return this.#read();
  }

  #read() {
    const { body } = this;
    const { engine, colliders } = body.registry;
    const state = engine.exports.character_read(body.id);
    const { block } = engine;
    const ground = block[AT_COLLIDER] | 0;
    readVector(block, AT_VECTOR, this.velocity);
    readVector(block, AT_NORMAL, this.groundNormal);
    this.isGrounded = (state & STATE_GROUNDED) !== 0;
    this.groundObject = ground < 0 ? null : (colliders[ground]?.object ?? null);
    return state;
  }
}
