import { checkObject3D, describe, writeVector, wrong } from '../checks.js';
import { Collider } from '../colliders/collider.js';
import { ShapeCache } from '../colliders/shapes.js';
import { createSource } from '../colliders/sources.js';
import { CrowdSource } from '../dynamic/crowd.js';
import {
  AT_FRICTION,
  AT_GRAVITY,
  AT_GRAVITY_CENTER,
  AT_MASS,
  AT_RESTITUTION,
  BODY_TYPES,
} from '../engine/layout.js';
import { outOfMemory } from '../engine/status.js';
import { dress, findWearer, undress } from '../skin/avatar.js';
import { Body } from './body.js';
import { bodyAbove, pathsTo, survey, walk } from './ownership.js';
import { Roster } from './roster.js';
import { checkMatrix, flipsOf, writeMatrix } from './transforms.js';

/** @import { EventDispatcher, Object3D } from 'three' */
/** @import { Source } from '../colliders/source.js' */
/** @import { Engine } from '../engine/engine.js' */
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
 * Makes a body the body of a controller, which then gets its events too.
 * @typedef {object} Control
 * @property {EventDispatcher<any>} controller
 * @property {(body: Body) => void} attach Sets the new body up in C. If it throws, the body is
 *   removed again. The colliders that it makes stand for the body's object.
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
   * Brings a new body into the world, or throws and changes nothing.
   * @param {Body} body
   * @param {Control} [control]
   */
  enter(body, control) {
    const { object } = body;
    this.read(body, control);
    if (!body.isCrowd) this.bodyCount++;
    this.roots.set(object, body);
    if (body.aim) this.participants.add(body);
    return body;
  }

  /**
   * Makes a body's colliders match its objects, creating the body in C if it is new.
   * @param {Body} body
   * @param {Control} [control]
   */
  read(body, control) {
    const { object } = body;
    const isNew = body.id < 0;
    const { colliding, owned, stillOmitted } = survey(body);
    // A filter is the application's code, and may have done anything.
    if (!isNew) body.checkAlive('refresh');
    else if (this.isDisposed || this.roots.has(object)) this.checkAddable(object, 'add');
    const sources = colliding.map((mesh) => {
      const present = this.sources.get(mesh);
      if (present?.body === body) return present;
      return body.isCrowd && mesh === object
        ? new CrowdSource(body, mesh)
        : createSource(body, mesh);
    });
    this.#prepare(body, sources, control);
    if (!control) findWearer(body);
    const faults = this.runRefits();
    if (!isNew) this.engine.exports.body_place(body.id, this.#writeMatrixOf(object));
    for (const source of sources) source.commit();
    this.engine.exports.rigid_reweigh(body.id);
    const kept = new Set(sources);
    for (const source of body.sources) if (!kept.has(source)) this.#drop(source);
    for (const mesh of [object, ...owned]) {
      const source = this.sources.get(mesh);
      if (source && source.body !== body) this.#drop(source);
    }
    for (const source of sources) this.sources.set(source.object, source);
    body.sources = kept;
    this.revision++;
    body.omitted = stillOmitted.length > 0 ? new WeakSet(stillOmitted) : null;
    body.isStale = true;
    body.aim?.setParts(pathsTo(object, colliding));
    if (faults.length > 0) throw faults[0];
  }

  /** Returns the errors of those that failed. Their shapes are as they were. */
  runRefits() {
    const faults = [];
    for (const refit of this.refits.splice(0)) {
      try {
        refit();
      } catch (error) {
        faults.push(error);
      }
    }
    return faults;
  }

  /** @param {Body} body */
  remove(body) {
    if (body.crowd && !body.isCrowd) {
      body.crowd.remove(body);
      return;
    }
    for (const source of body.sources) this.#drop(source);
    this.destroyBody(body);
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
      if (source) this.#drop(source);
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

  /**
   * Does all that may fail, and undoes it if any does.
   * @param {Body} body
   * @param {Source[]} sources
   * @param {Control} [control]
   */
  #prepare(body, sources, control) {
    const isNew = body.id < 0;
    try {
      this.#writeMatrixOf(body.object);
      for (const source of sources) source.prepare();
      if (isNew) this.createBody(body, this.#writeMatrixOf(body.object));
      for (const source of sources) source.create(isNew);
      if (control) this.#attach(body, control);
    } catch (error) {
      this.refits.length = 0;
      for (const source of sources) source.abandon();
      if (isNew && body.id >= 0) this.destroyBody(body);
      throw error;
    }
  }

  /**
   * Writes an object's world matrix to AT_MATRIX, and returns the flips that go with it.
   * @param {Object3D} object
   */
  #writeMatrixOf(object) {
    writeMatrix(this.engine.block, object.matrixWorld.elements);
    checkMatrix(this.engine.block, object);
    return flipsOf(object);
  }

  /**
   * Makes a body in C, at AT_MATRIX.
   * @param {Body} body
   * @param {number} flips
   */
  createBody(body, flips) {
    const moving = body.settings.isDynamic ? 'dynamic' : body.type;
    const type = body.isCrowd ? 'static' : moving;
    const { flags, group, mask, mass, friction, restitution } = body.settings;
    const { block, exports } = this.engine;
    block[AT_MASS] = mass;
    block[AT_FRICTION] = friction;
    block[AT_RESTITUTION] = restitution;
    const id = exports.body_create(BODY_TYPES.indexOf(type), flags, group, mask, flips);
    if (id < 0) throw outOfMemory(describe(body.object));
    body.id = id;
    this.bodies[id] = body;
  }

  /**
   * @param {Body} body
   * @param {Control} control
   */
  #attach(body, { controller, attach }) {
    this.writeGravity();
    body.controller = controller;
    dress(body);
    attach(body);
    for (const id of this.#colliderIds(body)) {
      if (this.colliders[id]?.body !== body)
        this.colliders[id] = new Collider(id, body, body.object);
    }
  }

  /** @param {Body} body */
  #colliderIds(body) {
    const next = this.engine.exports.collider_next;
    const ids = [];
    for (let id = next(body.id, -1); id >= 0; id = next(body.id, id)) ids.push(id);
    return ids;
  }

  /** @param {Body} body */
  destroyBody(body) {
    const ids = this.#colliderIds(body);
    undress(body);
    this.engine.exports.body_remove(body.id);
    for (const id of ids) if (this.colliders[id]) this.retire(this.colliders[id]);
    this.bodies[body.id] = undefined;
    body.id = -1;
  }

  /** @param {Source} source */
  #drop(source) {
    source.destroy();
    source.body.sources.delete(source);
    source.body.hasLostSource = true;
    this.sources.delete(source.object);
  }
}
