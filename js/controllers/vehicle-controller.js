import { EventDispatcher } from 'three';
import { checkNumber, describe } from '../checks.js';
import {
  AT_ACCELERATION,
  AT_BRAKE,
  AT_CLEARANCE,
  AT_DAMPING_RATIO,
  AT_FREQUENCY,
  AT_HEIGHT,
  AT_LENGTH,
  AT_MAX_SPEED,
  AT_MAX_STEERING_ANGLE,
  AT_SPEED,
  AT_STEERING,
  AT_THROTTLE,
  AT_TRAVEL,
  AT_VECTOR,
  AT_WHEELS,
  AT_WIDTH,
  STATE_GROUNDED,
} from '../engine/layout.js';
import { outOfMemory } from '../engine/status.js';
import { readBodyOptions } from '../world/options.js';
import { writePose } from '../world/poses.js';
import { registryOf } from '../world/registry.js';
import { readVehicleOptions } from './vehicle-options.js';
import { Wheel } from './wheel.js';

/** @import { Object3D, QuaternionLike, Vector3Like } from 'three' */
/** @import { CollisionWorld } from '../world/collision-world.js' */
/** @import { ContactEventMap } from '../world/events.js' */
/** @import { VehicleOptions } from './vehicle-options.js' */

/**
 * @param {Float64Array} block
 * @param {ReturnType<typeof readVehicleOptions>} definition
 */
function writeDefinition(block, definition) {
  definition.forward.toArray(block, AT_VECTOR);
  block[AT_LENGTH] = definition.length;
  block[AT_WIDTH] = definition.width;
  block[AT_HEIGHT] = definition.height;
  block[AT_CLEARANCE] = definition.clearance;
  block[AT_MAX_SPEED] = definition.maxSpeed;
  block[AT_ACCELERATION] = definition.acceleration;
  block[AT_MAX_STEERING_ANGLE] = definition.maxSteeringAngle;
  block[AT_TRAVEL] = definition.springs.travel;
  block[AT_FREQUENCY] = definition.springs.frequency;
  block[AT_DAMPING_RATIO] = definition.springs.dampingRatio;
  definition.wheels.forEach(({ center, radius }, index) => {
    block.set([...center, radius], AT_WHEELS + 4 * index);
  });
}

/**
 * Inputs add up, so one a little out of range is clamped. Only one that is no number is refused.
 * @param {number} value
 * @param {string} name
 * @param {number} least
 */
function readInput(value, name, least) {
  return Math.min(Math.max(checkNumber(value, name), least), 1);
}

/**
 * Drives a chassis, whose origin is at ground level under its centre.
 * @extends {EventDispatcher<ContactEventMap>}
 */
export class VehicleController extends EventDispatcher {
  /** Along its heading, and negative in reverse. */
  speed = 0;
  /** Whether the ground bears it. */
  isGrounded = false;

  #throttle = 0;
  #steering = 0;
  #brake = 0;
  #wheels;

  /**
   * Adds it to the world. It falls if it starts above the ground, and is lifted out if partly inside.
   * @param {CollisionWorld} world
   * @param {Object3D} chassis
   * @param {VehicleOptions} [options]
   */
  constructor(world, chassis, options = {}) {
    super();
    const registry = registryOf(world, 'VehicleController');
    registry.checkAddable(chassis, 'VehicleController');
    const name = `VehicleController of ${describe(chassis)}`;
    const definition = readVehicleOptions(chassis, options, name);
    const { group, mask, mass = 1200 } = options;
    const settings = readBodyOptions({ group, mask, mass }, name);
    const { wheels, forward } = definition;
    const places = wheels.map(({ center }) => center.dot(forward));
    const middle = (Math.min(...places) + Math.max(...places)) / 2;
    this.#wheels = wheels.map(
      (wheel, index) => new Wheel(wheel, chassis, definition, places[index] > middle + 1e-3),
    );
    /**
     * The world that moves it.
     * @readonly
     */
    this.world = world;
    /**
     * The chassis.
     * @readonly
     */
    this.object = chassis;
    /**
     * What events, hits and `moved` call it.
     * @readonly
     */
    this.body = registry.add(
      chassis,
      { ...settings, type: 'vehicle', shape: null, isDynamic: definition.mode === 'suspension' },
      {
        controller: this,
        attach: ({ id }) => {
          writeDefinition(registry.engine.block, definition);
          if (!registry.engine.exports.vehicle_create(id, wheels.length)) throw outOfMemory(name);
        },
      },
    );
    this.body.onRemoved = () => registry.participants.delete(this);
    registry.participants.add(this);
  }

  /** From -1 to 1. It tends to `maxSpeed * throttle ** 3`. */
  get throttle() {
    return this.#throttle;
  }

  set throttle(value) {
    this.#throttle = readInput(value, 'throttle', -1);
  }

  /** From -1 to 1, and cubed. Positive is left. */
  get steering() {
    return this.#steering;
  }

  set steering(value) {
    this.#steering = readInput(value, 'steering', -1);
  }

  /** From 0 to 1. */
  get brake() {
    return this.#brake;
  }

  set brake(value) {
    this.#brake = readInput(value, 'brake', 0);
  }

  /**
   * Puts it there, at rest.
   * @param {Vector3Like} position
   * @param {QuaternionLike} [quaternion]
   */
  teleport(position, quaternion) {
    this.body.teleport(position, quaternion);
    this.speed = 0;
    this.isGrounded = false;
  }

  /** Takes it out of the world. It is safe to call twice. */
  dispose() {
    const { registry, id } = this.body;
    if (id >= 0 && !registry.isDisposed) registry.remove(this.body);
  }

  /** @internal */
  beforeStep() {
    const { block, exports } = this.body.registry.engine;
    block[AT_THROTTLE] = this.#throttle;
    block[AT_STEERING] = this.#steering;
    block[AT_BRAKE] = this.#brake;
    exports.vehicle_drive(this.body.id);
  }

  /** @internal */
  afterStep() {
    const { block, exports } = this.body.registry.engine;
    this.isGrounded = (exports.vehicle_read(this.body.id) & STATE_GROUNDED) !== 0;
    this.speed = block[AT_SPEED];
    // A step writes only what moved, and the parent of a parked one may have.
    if (this.speed === 0) writePose(this.body);
    const wheels = this.#wheels;
    for (let i = 0; i < wheels.length; i++) wheels[i].pose(block, i);
  }
}
