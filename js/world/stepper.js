import { wrong } from '../checks.js';
import { AT_EVENT_COUNT, AT_MOVED_COUNT, AT_SCALAR } from '../engine/layout.js';
import { statusError } from '../engine/status.js';
import { EventQueue, listenersOf } from './events.js';
import { bodyAbove } from './ownership.js';
import { writePose } from './poses.js';
import { flipsOf, writeMatrix } from './transforms.js';

/** @import { Object3D } from 'three' */
/** @import { Body } from './body.js' */
/** @import { ContactEvent } from './events.js' */
/** @import { Participant, Registry } from './registry.js' */

/**
 * Both arrays, and their entries, are valid until the next step.
 * @typedef {object} StepResult
 * @property {ContactEvent[]} events In order of time.
 * @property {Body[]} moved The bodies whose pose was written.
 */

const LONGEST_STEP = 0.1;

let lastStamp = 0;

/** The order of a step: read the objects, run C, write the poses, deliver the events. */
export class Stepper {
  queue = new EventQueue();
  isRunning = false;
  /** While it writes poses, no code of the application's runs. */
  isWriting = false;
  /**
   * What listeners have removed in this step. One body may have several events in a step, so
   * removing it again there is no fault.
   * @type {Set<unknown>}
   */
  removed = new Set();

  /** @type {StepResult} */
  #result = { events: this.queue.events, moved: [] };
  /**
   * Those whose fault has been reported, and has not gone away since.
   * @type {Set<Participant>}
   */
  #faulty = new Set();
  /**
   * Room for the places in `moved` of the bodies whose pose is to be written.
   * @type {number[]}
   */
  #unwritten = [];
  #registry;

  /** @param {Registry} registry */
  constructor(registry) {
    this.#registry = registry;
  }

  /** @param {number} delta */
  step(delta) {
    const registry = this.#registry;
    registry.checkAlive('step');
    if (this.isRunning) throw new Error('step cannot be called from a listener, during a step.');
    if (!Number.isFinite(delta)) {
      throw wrong('step: delta', 'a finite number of seconds', delta, typeof delta === 'number');
    }
    registry.writeGravity();
    registry.stepStamp = lastStamp = (lastStamp + 1) % 2 ** 30;
    this.isRunning = true;
    try {
      this.#readInput();
      registry.engine.block[AT_SCALAR] = Math.min(Math.max(delta, 0), LONGEST_STEP);
      const status = registry.engine.exports.step();
      if (status !== 0) this.report(statusError(status, 'step'), undefined);
      this.#readOutput();
      this.queue.dispatch(registry.world);
    } finally {
      this.isRunning = false;
      if (this.removed.size > 0) this.removed.clear();
    }
    return this.#result;
  }

  /**
   * Raises the world's 'error' event: after the step if one is running, and otherwise at once.
   * @param {unknown} error
   * @param {Object3D | undefined} object
   */
  report(error, object) {
    const { world } = this.#registry;
    const event = /** @type {const} */ ({
      type: 'error',
      error: /** @type {Error} */ (error),
      object,
    });
    if (!listenersOf(world, 'error')) console.error('three-collide:', error);
    else if (this.isRunning) this.queue.post(world, event);
    else world.dispatchEvent(event);
  }

  #readInput() {
    const participants = this.#registry.participants.list;
    const faulty = this.#faulty;
    /** @type {Set<Participant> | null} */
    let stillFaulty = null;
    for (let i = 0; i < participants.length; i++) {
      const participant = participants[i];
      try {
        participant.beforeStep?.();
      } catch (error) {
        if (!faulty.has(participant)) this.report(error, participant.object);
        stillFaulty ??= new Set();
        stillFaulty.add(participant);
      }
    }
    this.#registry.freshParent = null;
    if (stillFaulty) this.#faulty = stillFaulty;
    else if (faulty.size > 0) faulty.clear();
  }

  #readOutput() {
    const registry = this.#registry;
    const { block } = registry.engine;
    this.queue.read(registry, block[AT_EVENT_COUNT] | 0);
    this.#writePoses(block[AT_MOVED_COUNT] | 0);
    registry.sweepRetired();
    const participants = registry.participants.list;
    for (let i = 0; i < participants.length; i++) participants[i].afterStep?.();
  }

  /** @param {number} count */
  #writePoses(count) {
    const { engine, bodies } = this.#registry;
    const { moved } = this.#result;
    const unwritten = this.#unwritten;
    let writeCount = 0;
    for (let i = 0; i < count; i++) {
      const code = engine.exports.moved_body(i);
      const body = /** @type {Body} */ (bodies[code >> 1]);
      moved[i] = body;
      if (body.aim !== null) body.holdsPose = this.#needsWrite(body, (code & 1) === 1);
      if (body.holdsPose) unwritten[writeCount++] = i;
    }
    if (moved.length > count) moved.length = count;
    let hasCorrected = false;
    this.isWriting = true;
    for (let i = 0; i < writeCount; i++) {
      const body = moved[unwritten[i]];
      if (body.aim) {
        body.aim.correct();
        hasCorrected = true;
      } else {
        writePose(body);
      }
    }
    this.isWriting = false;
    for (let i = 0; hasCorrected && i < writeCount; i++) {
      const body = moved[unwritten[i]];
      if (body.aim) body.holdsPose = false;
    }
  }

  /**
   * A swept object that got where it was going keeps the application's own numbers, unless the
   * correction of a swept ancestor may take it from there.
   * @param {Body} body
   * @param {boolean} isOnTarget
   */
  #needsWrite({ id, object }, isOnTarget) {
    const { engine, roots } = this.#registry;
    let mayDiffer = !isOnTarget;
    for (let above = bodyAbove(object, roots); above; above = bodyAbove(above.object, roots)) {
      if (above.type === 'swept') return true;
      // A controller may have put its object back, and this one with it, since that was read.
      mayDiffer ||= above.holdsPose;
    }
    if (!mayDiffer) return false;
    writeMatrix(engine.block, object.matrixWorld);
    return engine.exports.body_differs(id, flipsOf(object)) !== 0;
  }
}
