import { checkObject3D, describe, writeVector, wrong } from '../checks.js';
import { ShapeCache } from '../colliders/shapes.js';
import { AT_GRAVITY, AT_GRAVITY_CENTER } from '../engine/layout.js';
import { dropSource, readBody } from './assembly.js';
import { Body } from './body.js';
import { destroyBody } from './handles.js';
import { bodyAbove, walk } from './ownership.js';
import { Roster } from './roster.js';

/** @import { Object3D } from 'three' */
/** @import { Collider } from '../colliders/collider.js' */
/** @import { Source } from '../colliders/source.js' */
/** @import { Engine } from '../engine/engine.js' */
/** @import { Control } from './assembly.js' */
/** @import { CollisionWorld } from './collision-world.js' */
/** @import { Settings } from './options.js' */

/**
 * Takes part in every step. What `beforeStep` throws becomes an 'error' event about `object`.
 * @typedef {object} Participant
 * @property {Object3D} object
 * @property {() => void} [beforeStep] Passes the application's input to C.
 * @property {() => void} [afterStep] Reads state back, after poses are written and before events.
 */

/**
 * The registry of a world that was passed as an argument.
 * @param {CollisionWorld} world
 * @param {string} name
 */
export function registryOf(world, name) {
  if (!(world?.registry instanceof Registry)) {
    throw wrong(`${name}: world`, 'a CollisionWorld', world);
  }
  world.registry.checkAlive(name);
  return world.registry;
}

/** All that a world holds. The public classes share it, and users never see it. */
export class Registry {
  /**
   * By id.
   * @type {(Body | undefined)[]}
   */
  bodies = [];
  /**
   * By id. A destroyed one stays until its contacts have ended.
   * @type {(Collider | undefined)[]}
   */
  colliders = [];
  /**
   * The objects that were added or given to a controller.
   * @type {Map<Object3D, Body>}
   */
  roots = new Map();
  /**
   * The objects that are being added in the background. Their bodies are not in the world yet.
   * @type {Map<Object3D, Body>}
   */
  pending = new Map();
  /**
   * The objects that a streamer has. No ancestor's body takes their meshes.
   * @type {Set<Object3D>}
   */
  reserved = new Set();
  /** @type {Map<Object3D, Source>} */
  sources = new Map();
  /** @type {Roster<Participant>} */
  participants = new Roster();
  /**
   * Called once, as the world is disposed of.
   * @type {Set<() => void>}
   */
  disposers = new Set();
  /**
   * Edits of shapes that cannot be undone, and so wait until nothing else can fail.
   * @type {(() => void)[]}
   */
  refits = [];
  bodyCount = 0;
  /** Changes whenever objects join or leave. */
  revision = 0;
  /** Differs from step to step, and from world to world. */
  stepStamp = 0;
  /**
   * While a step reads its input: an object whose world matrix it has just updated.
   * @type {Object3D | null}
   */
  freshParent = null;
  isDisposed = false;

  /** @type {Collider[]} */
  #retired = [];

  /**
   * @param {CollisionWorld} world
   * @param {Engine} engine
   */
  constructor(world, engine) {
    this.world = world;
    this.engine = engine;
    this.shapes = new ShapeCache(engine);
  }

  /** @param {string} name */
  checkAlive(name) {
    if (this.isDisposed) throw new Error(`${name}: the world has been disposed of.`);
  }

  /**
   * @param {Object3D} object
   * @param {string} name
   */
  checkAddable(object, name) {
    this.checkAlive(name);
    checkObject3D(object, `${name}: object`);
    if (this.roots.has(object) || this.pending.has(object) || this.reserved.has(object)) {
      throw new RangeError(`${name}: ${describe(object)} has already been added to this world.`);
    }
  }

  /** Passes gravity to C. The application may have edited it in place at any time. */
  writeGravity() {
    const { block, exports } = this.engine;
    const { gravity, gravityCenter } = this.world;
    const hasCenter = gravityCenter !== null && gravityCenter !== undefined;
    writeVector(block, AT_GRAVITY, gravity, 'world.gravity');
    if (hasCenter) writeVector(block, AT_GRAVITY_CENTER, gravityCenter, 'world.gravityCenter');
    exports.set_gravity(hasCenter ? 1 : 0);
  }

  /**
   * Adds an object that has passed `checkAddable`, or throws and changes nothing.
   * @param {Object3D} object
   * @param {Settings} settings
   * @param {Control} [control]
   */
  add(object, settings, control) {
    return this.enter(new Body(this, object, settings), control);
  }

  /**
   * Makes the colliders of a body in the world match its objects again.
   * @param {Body} body
   */
  refresh(body) {
    readBody(body);
  }

  /**
   * Brings a new body into the world, or throws and changes nothing.
   * @param {Body} body
   * @param {Control} [control]
   */
  enter(body, control) {
    const { object } = body;
    readBody(body, control);
    if (!body.isCrowd) this.bodyCount++;
    this.roots.set(object, body);
    if (body.aim) this.participants.add(body);
    return body;
  }

  /** @param {Body} body */
  remove(body) {
    if (body.crowd && !body.isCrowd) {
      body.crowd.remove(body);
      return;
    }
    for (const source of body.sources) dropSource(source);
    destroyBody(body);
    if (!body.isCrowd) this.bodyCount--;
    this.roots.delete(body.object);
    this.participants.delete(body);
    this.omit(body.object);
    body.aim?.setParts([]);
    body.onRemoved?.();
  }

  /**
   * Takes the meshes under an object out of the body that owns them.
   * @param {Object3D} object Not itself a root.
   * @returns {boolean} Whether it was in the world.
   */
  removeDescendant(object) {
    let wasPresent = this.#bodiesAbove(object).some((body) => !body.omitted?.has(object));
    walk(object, (descendant) => {
      if (this.roots.has(descendant)) return false;
      const source = this.sources.get(descendant);
      if (source) dropSource(source);
      wasPresent ||= source !== undefined;
      return true;
    });
    this.omit(object);
    return wasPresent;
  }

  /**
   * Keeps a refresh of the body above an object from bringing it in.
   * @param {Object3D} object
   */
  omit(object) {
    this.revision++;
    for (const above of this.#bodiesAbove(object)) {
      above.omitted ??= new WeakSet();
      above.omitted.add(object);
    }
  }

  /**
   * Notes that C has destroyed a collider.
   * @param {Collider} collider
   */
  retire(collider) {
    if (this.engine.exports.collider_exists(collider.id)) this.#retired.push(collider);
    else this.colliders[collider.id] = undefined;
  }

  /** Forgets the destroyed colliders whose last events have been read. */
  sweepRetired() {
    if (this.#retired.length === 0) return;
    for (const collider of this.#retired.splice(0)) {
      if (this.colliders[collider.id] === collider) this.retire(collider);
    }
  }

  dispose() {
    if (this.isDisposed) return;
    for (const disposer of [...this.disposers]) disposer();
    this.isDisposed = true;
    for (const body of this.bodies) {
      if (!body) continue;
      body.id = -1;
      body.sources.clear();
      body.aim?.setParts([]);
    }
    this.bodies = [];
    this.colliders = [];
    this.#retired = [];
    this.participants = new Roster();
    for (const collection of [this.roots, this.reserved, this.sources, this.disposers])
      collection.clear();
    this.engine.dispose();
  }

  /**
   * The body that has an object's meshes, and the one that is about to.
   * @param {Object3D} object
   */
  #bodiesAbove(object) {
    const bodies = [bodyAbove(object, this.roots), bodyAbove(object, this.pending)];
    return bodies.filter((body) => body !== undefined);
  }
}
