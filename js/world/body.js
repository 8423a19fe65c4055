import { EventDispatcher, Vector3 } from 'three';
import { describe, writeQuaternion, writeVector } from '../checks.js';
import { AT_POSITION, AT_QUATERNION, AT_SPIN, AT_VECTOR } from '../engine/layout.js';
import { writePose } from './poses.js';
import {
  checkMatrix,
  flipsOf,
  takeChange,
  updateMatrixChain,
  updateOwnMatrix,
  writeMatrix,
} from './transforms.js';

/** @import { Object3D, QuaternionLike, Vector3Like } from 'three' */
/** @import { Source } from '../colliders/source.js' */
/** @import { ContactEventMap } from './events.js' */
/** @import { BodyType, Settings } from './options.js' */
/** @import { Registry } from './registry.js' */

/**
 * What `world.add` makes of an object and its descendants.
 * @extends {EventDispatcher<ContactEventMap>}
 */
export class Body extends EventDispatcher {
  /**
   * Which instance it is, for one instance of a dynamic `InstancedMesh`.
   * @type {number | undefined}
   */
  instanceId = undefined;

  /**
   * C's name for it, or -1 while it is not in a world.
   * @internal
   */
  id = -1;
  /**
   * @internal
   * @type {Set<Source>}
   */
  sources = new Set();
  /**
   * Descendants that were removed, which a refresh leaves out.
   * @internal
   * @type {WeakSet<Object3D> | null}
   */
  omitted = null;
  /**
   * @internal
   * @type {EventDispatcher<any> | null}
   */
  controller = null;
  /**
   * Tells its controller that it has left the world.
   * @internal
   * @type {(() => void) | null}
   */
  onRemoved = null;
  /**
   * Whether the next step must read its matrices even if they look unchanged.
   * @internal
   */
  isStale = true;
  /** @internal */
  hasLostSource = false;

  /**
   * The objects between its own and its sources.
   * @type {Object3D[]}
   */
  #parts = [];
  /** @type {Source[]} */
  #sourceList = [];
  /** @type {Float64Array | null} */
  #seen = null;
  /** @type {{ linear: Vector3, angular: Vector3 } | null} */
  #velocities = null;

  /**
   * Use `world.add`.
   * @internal
   * @param {Registry} registry
   * @param {Object3D} object
   * @param {Settings} settings
   */
  constructor(registry, object, settings) {
    super();
    if (!settings) throw new TypeError('A Body is made by world.add(object).');
    /** @readonly */
    this.object = object;
    /**
     * @readonly
     * @type {BodyType}
     */
    this.type = settings.type;
    /** @internal */
    this.registry = registry;
    /** @internal */
    this.settings = settings;
    /**
     * Whether its object stays put in the world when a pose is written to one of its ancestors.
     * @internal
     */
    this.holdsPose = !['static', 'kinematic', 'swept'].includes(settings.type);
  }

  /** In metres a second, over the last step. */
  get velocity() {
    return this.#watchVelocities().linear;
  }

  /** In radians a second, over the last step. */
  get angularVelocity() {
    return this.#watchVelocities().angular;
  }

  get isSleeping() {
    return this.id >= 0 && this.registry.engine.exports.body_is_sleeping(this.id) !== 0;
  }

  /**
   * Changes a dynamic body's velocity at once.
   * @param {Vector3Like} _impulse
   * @param {Vector3Like} [_point] Where it is struck. The default is its centre of mass.
   */
  applyImpulse(_impulse, _point) {
    this.checkAlive('applyImpulse');
    throw new TypeError(`applyImpulse: ${describe(this.object)} is ${this.type}, not dynamic.`);
  }

  /**
   * The body of one instance of a dynamic `InstancedMesh`.
   * @param {number} _index
   * @returns {Body}
   */
  getInstance(_index) {
    this.checkAlive('getInstance');
    throw new TypeError(`getInstance: ${describe(this.object)} is not a dynamic InstancedMesh.`);
  }

  /**
   * Puts it there with no sweep, writes its object and zeroes its velocity.
   * @param {Vector3Like} position
   * @param {QuaternionLike} [quaternion]
   */
  teleport(position, quaternion) {
    this.checkAlive('teleport');
    const { engine } = this.registry;
    const turns = quaternion !== undefined;
    this.registry.writeGravity();
    writeVector(engine.block, AT_POSITION, position, 'teleport: position');
    if (turns) writeQuaternion(engine.block, AT_QUATERNION, quaternion, 'teleport: quaternion');
    const { parent } = this.object;
    if (parent) {
      updateMatrixChain(parent);
      writeMatrix(engine.block, parent.matrixWorld.elements);
      checkMatrix(engine.block, parent);
    }
    engine.exports.body_teleport(this.id, turns ? 1 : 0);
    writePose(this);
    this.afterStep();
  }

  /** Reads transforms, children, instances and edited attributes again, at once and with no sweep. */
  refresh() {
    this.checkAlive('refresh');
    this.registry.read(this);
  }

  /**
   * @internal
   * @param {string} name
   */
  checkAlive(name) {
    this.registry.checkAlive(name);
    if (this.id < 0) {
      throw new RangeError(`${name}: the body of ${describe(this.object)} has been removed.`);
    }
  }

  /**
   * @internal
   * @param {Object3D[]} parts
   */
  setParts(parts) {
    this.#parts = parts;
    this.#sourceList = [...this.sources];
    this.hasLostSource = false;
    this.isStale = true;
  }

  /**
   * Aims a kinematic or swept body, and its colliders, at where their objects now are.
   * @internal
   */
  beforeStep() {
    if (this.type !== 'kinematic' && this.type !== 'swept') return;
    const { object } = this;
    const { block, exports } = this.registry.engine;
    if (this.hasLostSource) this.setParts(this.#parts);
    updateMatrixChain(object);
    this.#seen ??= new Float64Array(16);
    const hasMoved = takeChange(this.#seen, object.matrixWorld.elements) || this.isStale;
    // It stays stale if anything below throws.
    this.isStale = true;
    if (hasMoved) {
      writeMatrix(block, object.matrixWorld.elements);
      checkMatrix(block, object);
      exports.body_aim(this.id, flipsOf(object));
    }
    const parts = this.#parts;
    const sources = this.#sourceList;
    for (let i = 0; i < parts.length; i++) updateOwnMatrix(parts[i]);
    for (let i = 0; i < sources.length; i++) sources[i].aim(hasMoved);
    this.isStale = false;
  }

  /** @internal */
  afterStep() {
    if (this.#velocities === null) return;
    const { engine } = this.registry;
    engine.exports.body_velocity(this.id);
    this.#velocities.linear.fromArray(engine.block, AT_VECTOR);
    this.#velocities.angular.fromArray(engine.block, AT_SPIN);
  }

  /** Steps keep the velocities current from the first time that they are asked for. */
  #watchVelocities() {
    if (this.#velocities === null) {
      this.#velocities = { linear: new Vector3(), angular: new Vector3() };
      if (this.id >= 0 && this.type !== 'static') {
        this.registry.participants.add(this);
        this.afterStep();
      }
    }
    return this.#velocities;
  }
}
