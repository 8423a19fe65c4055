import { EventDispatcher } from 'three';
import { checkVector, describe, writeQuaternion, writeVector } from '../checks.js';
import { Velocities } from '../dynamic/velocities.js';
import { AT_POSITION, AT_QUATERNION, AT_VECTOR } from '../engine/layout.js';
import { Aim } from './aim.js';
import { walk } from './ownership.js';
import { writePose } from './poses.js';
import { isUneven, updateMatrixChain, writeWorldMatrix } from './transforms.js';

/** @import { Object3D, QuaternionLike, Vector3, Vector3Like } from 'three' */
/** @import { CrowdSource } from '../dynamic/crowd.js' */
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
  /** @internal */
  hasUnsoundParent = false;
  /**
   * Of a dynamic `InstancedMesh`, and of each of its instances.
   * @internal
   * @type {CrowdSource | null}
   */
  crowd = null;
  /**
   * Of a kinematic or swept body.
   * @internal
   * @type {Aim | null}
   */
  aim = null;

  /** @type {Velocities | null} */
  #velocities = null;

  /**
   * Use `world.add`.
   * @internal
   * @param {Registry} registry
   * @param {Object3D} object
   * @param {Settings} settings
   * @param {number} [instanceId]
   */
  constructor(registry, object, settings, instanceId) {
    super();
    if (!settings) throw new TypeError('A Body is made by world.add(object).');
    /**
     * The object that was added.
     * @readonly
     */
    this.object = object;
    /**
     * As it was added, or `'character'` or `'vehicle'` for the body of a controller.
     * @readonly
     * @type {BodyType}
     */
    this.type = settings.type;
    /**
     * Which instance it is, for one instance of a dynamic `InstancedMesh`.
     * @readonly
     */
    this.instanceId = instanceId;
    /**
     * Whether it is a whole dynamic `InstancedMesh`, of which only the instances move.
     * @internal
     */
    this.isCrowd =
      settings.type === 'dynamic' && 'isInstancedMesh' in object && instanceId === undefined;
    /** @internal */
    this.registry = registry;
    /** @internal */
    this.settings = settings;
    /**
     * Whether its object stays put in the world when a pose is written to one of its ancestors.
     * @internal
     */
    this.holdsPose = !this.isCrowd && !['static', 'kinematic', 'swept'].includes(settings.type);
    if (this.type === 'kinematic' || this.type === 'swept') this.aim = new Aim(this);
  }

  /**
   * In metres a second, over the last step. That of a dynamic body is the present one of its centre
   * of mass, and may be written to.
   * @returns {Vector3}
   */
  get velocity() {
    return this.#watchVelocities().linear;
  }

  /** @param {Vector3Like} value */
  set velocity(value) {
    this.#checkDynamic('velocity');
    this.velocity.copy(checkVector(value, 'velocity'));
  }

  /**
   * The same in radians a second.
   * @returns {Vector3}
   */
  get angularVelocity() {
    return this.#watchVelocities().angular;
  }

  /** @param {Vector3Like} value */
  set angularVelocity(value) {
    this.#checkDynamic('angularVelocity');
    this.angularVelocity.copy(checkVector(value, 'angularVelocity'));
  }

  /**
   * A dynamic `InstancedMesh` sleeps when all of its instances do.
   * @returns {boolean}
   */
  get isSleeping() {
    if (this.id < 0 || !this.settings.isDynamic || this.#velocities?.areEdited) return false;
    if (this.isCrowd) return this.crowd?.instances.every((one) => one?.isSleeping ?? true) ?? true;
    return this.registry.engine.exports.body_is_sleeping(this.id) !== 0;
  }

  /**
   * Changes a dynamic body's velocity at once.
   * @param {Vector3Like} impulse
   * @param {Vector3Like} [point] Where it is struck. The default is its centre of mass.
   */
  applyImpulse(impulse, point) {
    this.#checkDynamic('applyImpulse');
    this.#velocities?.write(this);
    const { block, exports } = this.registry.engine;
    writeVector(block, AT_VECTOR, impulse, 'applyImpulse: impulse');
    if (point !== undefined) writeVector(block, AT_POSITION, point, 'applyImpulse: point');
    if (!exports.rigid_apply_impulse(this.id, point === undefined ? 0 : 1)) {
      throw new RangeError(
        `applyImpulse: the impulse would give ${describe(this.object)} a velocity over 1e+12.`,
      );
    }
    this.#velocities?.read(this);
  }

  /**
   * The body of one instance of a dynamic `InstancedMesh`.
   * @param {number} index
   * @returns {Body}
   */
  getInstance(index) {
    this.checkAlive('getInstance');
    if (this.isCrowd && this.crowd) return this.crowd.instanceAt(index);
    throw new TypeError(`getInstance: ${describe(this.object)} is not a dynamic InstancedMesh.`);
  }

  /**
   * Puts it there with no sweep, writes its object and zeroes its velocity.
   * @param {Vector3Like} position
   * @param {QuaternionLike} [quaternion]
   */
  teleport(position, quaternion) {
    this.checkSingle('teleport');
    const { engine } = this.registry;
    const turns = quaternion !== undefined;
    this.registry.writeGravity();
    writeVector(engine.block, AT_POSITION, position, 'teleport: position');
    if (turns) writeQuaternion(engine.block, AT_QUATERNION, quaternion, 'teleport: quaternion');
    const { parent } = this.object;
    if (parent) {
      updateMatrixChain(parent);
      writeWorldMatrix(engine.block, parent);
    }
    engine.exports.body_teleport(this.id, turns ? 1 : 0);
    writePose(this);
    // Such a parent gives a turned object another shape.
    if (turns && !this.holdsPose && parent && isUneven(parent.matrixWorld.elements)) this.refresh();
    this.afterStep();
    this.bringAlong();
  }

  /**
   * After a jump, puts the kinematic and swept bodies under its object in their new places. The next
   * step would otherwise sweep them there, through all that lies between.
   * @internal
   */
  bringAlong() {
    if (!this.crowd && this.object.children.length > 0) this.#placeDescendants();
  }

  /** A function of its own, as one that holds a closure allocates as soon as it is called. */
  #placeDescendants() {
    const { object, registry } = this;
    walk(object, (descendant) => {
      const body = descendant === object ? undefined : registry.roots.get(descendant);
      try {
        if (body?.aim) body.refresh();
      } catch (error) {
        registry.world.stepper.report(error, descendant);
      }
      return !body?.holdsPose;
    });
  }

  /** Reads transforms, children, instances and edited attributes again, at once and with no sweep. */
  refresh() {
    this.checkAlive('refresh');
    this.registry.refresh(this.crowd?.body ?? this);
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

  /** @internal */
  beforeStep() {
    if (this.aim) this.aim.take();
    else if (this.settings.isDynamic) this.#velocities?.write(this);
  }

  /** @internal */
  afterStep() {
    // A dynamic body that has not been written to is asleep.
    if (!this.#velocities || (this.settings.isDynamic && !this.isStale)) return;
    this.#velocities.read(this);
    if (this.settings.isDynamic) this.isStale = false;
  }

  /** @param {string} name */
  #checkDynamic(name) {
    this.checkSingle(name);
    if (this.settings.isDynamic) return;
    throw new TypeError(`${name}: ${describe(this.object)} is ${this.type}, not dynamic.`);
  }

  /**
   * @internal
   * @param {string} name
   */
  checkSingle(name) {
    this.checkAlive(name);
    if (!this.isCrowd) return;
    throw new TypeError(
      `${name}: each instance of ${describe(this.object)} is a body of its own. Use getInstance.`,
    );
  }

  /** Steps keep the velocities current from the first time that they are asked for. */
  #watchVelocities() {
    if (this.#velocities === null) {
      this.#velocities = new Velocities();
      if (this.id >= 0 && this.type !== 'static' && !this.isCrowd) {
        this.registry.participants.add(this);
        this.#velocities.read(this);
      }
    }
    return this.#velocities;
  }
}
