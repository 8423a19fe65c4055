import { describe } from '../checks.js';
import { Body } from '../world/body.js';
import { readBodyOptions } from '../world/options.js';
import { arrive } from './arrival.js';
import { Task } from './task.js';

/** @import { Object3D } from 'three' */
/** @import { BodyOptions } from '../world/options.js' */
/** @import { Registry } from '../world/registry.js' */

/** How long all the calls together may hold the main thread at a time, in milliseconds. */
const TURN = 2;

/**
 * The calls that have work to do. Each gets a deadline, and says whether it has more.
 * @type {Set<(deadline: number) => boolean>}
 */
const runners = /* @__PURE__ */ new Set();
let isScheduled = false;

function takeTurn() {
  isScheduled = false;
  const deadline = performance.now() + TURN;
  for (const runner of runners) {
    if (!runner(deadline)) runners.delete(runner);
    if (performance.now() >= deadline) break;
  }
  if (runners.size > 0) schedule();
}

/** A timer would be slowed to 4 ms, and in a hidden tab to a second. */
function schedule() {
  if (isScheduled) return;
  isScheduled = true;
  const { setImmediate } = /** @type {any} */ (globalThis);
  if (setImmediate) {
    setImmediate(takeTurn);
    return;
  }
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    takeTurn();
  };
  port2.postMessage(null);
}

/**
 * @param {Registry} registry
 * @param {Object3D} object
 * @param {BodyOptions} [options]
 * @returns {Promise<Body>}
 */
export function addAsync(registry, object, options) {
  const promise = new Promise((resolve, reject) => {
    registry.checkAddable(object, 'addAsync');
    const body = new Body(registry, object, readBodyOptions(options, describe(object)));
    const task = new Task(arrive(body));

    function close() {
      if (registry.pending.get(object) === body) registry.pending.delete(object);
      registry.disposers.delete(cancel);
      body.onRemoved = null;
    }
    function cancel() {
      task.cancel();
      close();
      // The application asked for this, so it is no unhandled rejection.
      promise.catch(() => {});
      const why = 'was removed, or its world disposed of, before it was ready';
      reject(new DOMException(`addAsync: ${describe(object)} ${why}.`, 'AbortError'));
    }
    function wake() {
      runners.add(run);
      schedule();
    }
    /** @param {number} deadline */
    function run(deadline) {
      try {
        task.run(deadline);
        if (task.isDone) resolve(body);
      } catch (error) {
        reject(error);
      }
      if (task.isDone) close();
      else task.awaited?.then(wake);
      return !task.isDone && !task.awaited;
    }

    registry.pending.set(object, body);
    registry.disposers.add(cancel);
    body.onRemoved = cancel;
    wake();
  });
  return promise;
}
