import { Vector3 } from 'three';
import {
  AT_BONE,
  AT_COLLIDER,
  AT_FACE,
  AT_NORMAL,
  AT_POINT,
  AT_SPEED,
  AT_TIME,
  EVENT_TYPES,
} from '../engine/layout.js';
import { readVector } from './reading.js';
import { Stack } from './transforms.js';

/** @import { Bone, EventDispatcher, Object3D } from 'three' */
/** @import { Collider } from '../colliders/collider.js' */
/** @import { Body } from './body.js' */
/** @import { Registry } from './registry.js' */

/**
 * Two things met or parted. The object is used again by the next step, so copy what you keep.
 * @typedef {object} ContactEvent
 * @property {'contactstart' | 'contactend' | 'triggerenter' | 'triggerexit'} type What happened.
 * @property {Body} bodyA The listener's own body; elsewhere the one that moves, if only one does.
 * @property {Body} bodyB The other body.
 * @property {Object3D} objectA The mesh that touched, or the body's object where it has one shape.
 * @property {Object3D} objectB The same for B.
 * @property {number} time Seconds from the start of the step.
 * @property {Vector3} point Where they met. An end or an exit repeats the last known one.
 * @property {Vector3} normal Unit, from B to A.
 * @property {number} speed How fast the two were closing.
 * @property {number | undefined} faceIndexA The triangle of a mesh or a terrain.
 * @property {number | undefined} faceIndexB The same for B.
 * @property {number | undefined} instanceIdA The instance of an `InstancedMesh`.
 * @property {number | undefined} instanceIdB The same for B.
 * @property {number | undefined} batchIdA The instance of a `BatchedMesh`.
 * @property {number | undefined} batchIdB The same for B.
 * @property {Bone | undefined} boneA The bone that moves the place that touched.
 * @property {Bone | undefined} boneB The same for B.
 */

/**
 * @typedef {{ contactstart: ContactEvent, contactend: ContactEvent,
 *   triggerenter: ContactEvent, triggerexit: ContactEvent }} ContactEventMap
 */

/** @returns {ContactEvent} */
function blankEvent() {
  return /** @type {any} */ ({
    type: 'contactstart',
    target: null,
    bodyA: null,
    bodyB: null,
    objectA: null,
    objectB: null,
    time: Number.NaN,
    point: new Vector3(),
    normal: new Vector3(),
    speed: Number.NaN,
    faceIndexA: undefined,
    faceIndexB: undefined,
    instanceIdA: undefined,
    instanceIdB: undefined,
    batchIdA: undefined,
    batchIdB: undefined,
    boneA: undefined,
    boneB: undefined,
  });
}

/**
 * Keeps an idle event from holding on to objects that have been removed.
 * @param {any} event
 */
function release(event) {
  if (!event) return;
  event.bodyA = event.bodyB = event.objectA = event.objectB = null;
  event.boneA = event.boneB = undefined;
}

/**
 * The face at AT_FACE, on side 0 or 1.
 * @param {Collider} collider
 * @param {Float64Array} block
 * @param {number} side
 */
export function readFace(collider, block, side) {
  const face = block[AT_FACE + side] | 0;
  return face >= 0 && collider.hasFaces ? face : undefined;
}

/**
 * The bone at AT_BONE, on side 0 or 1.
 * @param {Collider} collider
 * @param {Float64Array} block
 * @param {number} side
 */
export function readBone({ source, slot }, block, side) {
  return source?.boneAt(slot, block[AT_BONE + side] | 0);
}

/**
 * @param {Registry} registry
 * @param {number} index
 * @param {ContactEvent} event
 */
function readEvent({ engine: { exports, block }, colliders }, index, event) {
  event.type = EVENT_TYPES[exports.read_event(index)];
  const a = /** @type {Collider} */ (colliders[block[AT_COLLIDER] | 0]);
  const b = /** @type {Collider} */ (colliders[block[AT_COLLIDER + 1] | 0]);
  event.bodyA = a.body;
  event.bodyB = b.body;
  event.objectA = a.object;
  event.objectB = b.object;
  event.time = block[AT_TIME];
  readVector(block, AT_POINT, event.point);
  readVector(block, AT_NORMAL, event.normal);
  event.speed = block[AT_SPEED];
  event.faceIndexA = readFace(a, block, 0);
  event.faceIndexB = readFace(b, block, 1);
  event.instanceIdA = a.instanceId;
  event.instanceIdB = b.instanceId;
  event.batchIdA = a.batchId;
  event.batchIdB = b.batchId;
  event.boneA = readBone(a, block, 0);
  event.boneB = readBone(b, block, 1);
}

/**
 * Makes `mirror` the same event as B sees it.
 * @param {ContactEvent} event
 * @param {ContactEvent} mirror
 */
function reflect(event, mirror) {
  mirror.type = event.type;
  mirror.bodyA = event.bodyB;
  mirror.bodyB = event.bodyA;
  mirror.objectA = event.objectB;
  mirror.objectB = event.objectA;
  mirror.time = event.time;
  mirror.point.copy(event.point);
  mirror.normal.set(0, 0, 0).sub(event.normal);
  mirror.speed = event.speed;
  mirror.faceIndexA = event.faceIndexB;
  mirror.faceIndexB = event.faceIndexA;
  mirror.instanceIdA = event.instanceIdB;
  mirror.instanceIdB = event.instanceIdA;
  mirror.batchIdA = event.batchIdB;
  mirror.batchIdB = event.batchIdA;
  mirror.boneA = event.boneB;
  mirror.boneB = event.boneA;
}

/**
 * three.js's own dispatch copies the list on every call, and stops at a listener that throws.
 * @param {EventDispatcher<any> | null} target
 * @param {string} type
 * @returns {Function[] | undefined}
 */
export function listenersOf(target, type) {
  const listeners = /** @type {any} */ (target)?._listeners?.[type];
  return listeners?.length > 0 ? listeners : undefined;
}

/** Turns C's events into objects, which it reuses, and hands them to listeners. */
export class EventQueue {
  /**
   * Those of the last step.
   * @type {ContactEvent[]}
   */
  events = [];

  /** @type {ContactEvent[]} */
  #pool = [];
  /** @type {ContactEvent[]} */
  #mirrors = [];
  /** @type {{ target: EventDispatcher<any>, event: { type: string } }[]} */
  #posted = [];
  /** @type {Stack<Function>} */
  #calls = new Stack();
  /** @type {unknown[]} */
  #thrown = [];

  /**
   * Reads every event before any listener runs, because a listener may give ids a new meaning.
   * @param {Registry} registry
   * @param {number} count
   */
  read(registry, count) {
    const { events } = this;
    for (let i = 0; i < count; i++) {
      this.#pool[i] ??= blankEvent();
      events[i] = this.#pool[i];
      readEvent(registry, i, events[i]);
    }
    while (events.length > count) {
      release(this.#mirrors[events.length - 1]);
      release(events.pop());
    }
  }

  /**
   * Has any other event dispatched at the end of the step that is running.
   * @param {EventDispatcher<any>} target
   * @param {{ type: string } & Record<string, unknown>} event
   */
  post(target, event) {
    this.#posted.push({ target, event });
  }

  /**
   * Delivers everything, and then throws the first error that a listener threw.
   * @param {EventDispatcher<any>} world
   */
  dispatch(world) {
    const { events } = this;
    for (let i = 0; i < events.length; i++) {
      const event = events[i];
      const { type, bodyA, bodyB } = event;
      this.#deliver(world, event);
      this.#deliver(bodyA, event);
      this.#deliver(bodyA.controller, event);
      if (!listenersOf(bodyB, type) && !listenersOf(bodyB.controller, type)) continue;
      while (this.#mirrors.length <= i) this.#mirrors.push(blankEvent());
      reflect(event, this.#mirrors[i]);
      this.#deliver(bodyB, this.#mirrors[i]);
      this.#deliver(bodyB.controller, this.#mirrors[i]);
    }
    if (this.#posted.length > 0) {
      for (const { target, event } of this.#posted.splice(0)) this.#deliver(target, event);
    }
    if (this.#thrown.length > 0) throw this.#thrown.splice(0)[0];
  }

  /**
   * @param {EventDispatcher<any> | null} target
   * @param {{ type: string, target?: unknown }} event
   */
  #deliver(target, event) {
    const listeners = listenersOf(target, event.type);
    if (!listeners) return;
    const calls = this.#calls;
    for (let i = listeners.length - 1; i >= 0; i--) calls.push(listeners[i]);
    event.target = target;
    while (calls.size > 0) {
      try {
        calls.pop().call(target, event);
      } catch (error) {
        this.#thrown.push(error);
      }
    }
    event.target = null;
  }
}
