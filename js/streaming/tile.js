import { Box3, Vector3 } from 'three';
import { arrive } from '../background/arrival.js';
import { Task } from '../background/task.js';
import { checkObject3D, checkVector, wrong } from '../checks.js';
import { Body } from '../world/body.js';
import { updateMatrixChain } from '../world/transforms.js';
import { measureBody } from './bounds.js';
import { Vacancies } from './vacancies.js';

/** @import { Object3D } from 'three' */
/** @import { Settings } from '../world/options.js' */
/** @import { Registry } from '../world/registry.js' */

/**
 * Something that is loaded on demand.
 * @typedef {object} TileSource
 * @property {Box3} bounds In absolute coordinates.
 * @property {(signal: AbortSignal) => Object3D | Promise<Object3D>} load Gives an object that it
 *   has put in the scene. The signal aborts when the tile is no longer wanted.
 * @property {(object: any) => void} [unload] Gets back every object that `load` gave.
 */

const NAME = 'ColliderStreamer.add';
/** How many frames the first retry waits, and the last. A frame counts as at most 1/60 s. */
const FIRST_WAIT = 15;
const LONGEST_WAIT = 600;

const travel = /* @__PURE__ */ new Vector3();

/** @param {TileSource} source */
function checkSource(source) {
  if (typeof source?.load !== 'function') {
    throw wrong(`${NAME}: source`, 'an Object3D or { bounds, load, unload }', source);
  }
  const { bounds, unload } = source;
  if (!bounds?.isBox3) throw wrong(`${NAME}: source.bounds`, 'a Box3', bounds);
  if (bounds.isEmpty()) throw new RangeError(`${NAME}: source.bounds is empty.`);
  checkVector(bounds.min, `${NAME}: source.bounds.min`);
  checkVector(bounds.max, `${NAME}: source.bounds.max`);
  if (unload !== undefined && typeof unload !== 'function') {
    throw wrong(`${NAME}: source.unload`, 'a function', unload);
  }
}

/** One source of a streamer, on its way in or out of the world. */
export class Tile {
  /** @type {'absent' | 'loading' | 'building' | 'present'} */
  state = 'absent';
  /** In absolute coordinates. */
  bounds = new Box3();
  /** From the nearest anchor, at the last update. */
  distance = Infinity;
  /** Whether an anchor was near enough to load it then, or heading there. */
  isWanted = false;
  /** @type {Task<Body> | null} */
  task = null;
  isDisposed = false;

  /** @type {TileSource | null} */
  #loader = null;
  /** @type {Object3D | null} */
  #object = null;
  /** @type {Body | null} */
  #body = null;
  /** @type {AbortController | null} */
  #request = null;
  /**
   * Where an object that can move was when its bounds were last right.
   * @type {Vector3 | null}
   */
  #place = null;
  #wait = FIRST_WAIT;
  #framesToRetry = 0;
  #retryTime = 0;
  #registry;
  #settings;
  #onRemoved;

  /**
   * @param {Registry} registry
   * @param {Object3D | TileSource} source
   * @param {Settings} settings
   * @param {() => void} onRemoved Called if the application takes a given object out of the world.
   */
  constructor(registry, source, settings, onRemoved) {
    this.#registry = registry;
    this.#settings = settings;
    this.#onRemoved = onRemoved;
    const object = /** @type {Object3D} */ (source);
    if (object?.isObject3D) {
      const { origin } = registry.world;
      registry.checkAddable(object, NAME);
      this.bounds = measureBody(new Body(registry, object, settings)).translate(origin);
      if (settings.type !== 'static') {
        this.#place = new Vector3().setFromMatrixPosition(object.matrixWorld).add(origin);
      }
      this.#reserve(object);
    } else {
      this.#loader = /** @type {TileSource} */ (source);
      checkSource(this.#loader);
      this.bounds.copy(this.#loader.bounds);
    }
    this.#setVacant(true);
  }

  /** Takes the bounds along with an object that can move. */
  follow() {
    if (!this.#place || !this.#object) return;
    updateMatrixChain(this.#object);
    travel.setFromMatrixPosition(this.#object.matrixWorld).add(this.#registry.world.origin);
    const square = travel.sub(this.#place).lengthSq();
    if (!(square > 0 && square < Infinity)) return;
    this.#place.add(travel);
    this.bounds.translate(travel);
    if (this.state !== 'present') this.#setVacant(true);
  }

  /**
   * Counts a frame, and says whether it may be loaded now.
   * @param {number} now
   */
  isDue(now) {
    if (this.#framesToRetry > 0) this.#framesToRetry--;
    return this.#framesToRetry === 0 || now >= this.#retryTime;
  }

  load() {
    const loader = this.#loader;
    if (!loader) {
      this.#startBuilding(/** @type {Object3D} */ (this.#object));
      return;
    }
    const request = new AbortController();
    this.#request = request;
    this.state = 'loading';
    new Promise((resolve) => resolve(loader.load(request.signal)))
      .then((object) => this.#receive(object, request))
      .catch((error) => request === this.#request && this.#fail(error));
  }

  /** @param {number} deadline */
  build(deadline) {
    const task = /** @type {Task<Body>} */ (this.task);
    try {
      task.run(deadline);
    } catch (error) {
      this.#fail(error);
    }
    if (task !== this.task || !task.result) return;
    this.#registry.pending.delete(task.result.object);
    this.task = null;
    this.state = 'present';
    this.#wait = FIRST_WAIT;
    this.#setVacant(false);
  }

  /** Takes it out of the world, or stops it on its way in. */
  unload() {
    const registry = this.#registry;
    const body = this.#body;
    const request = this.#request;
    this.task?.cancel();
    this.task = this.#body = this.#request = null;
    if (this.state === 'present') this.#setVacant(true);
    const wasLoading = this.state === 'loading';
    this.state = 'absent';
    if (wasLoading) request?.abort();
    if (!body) return;
    body.onRemoved = null;
    registry.pending.delete(body.object);
    if (body.id >= 0) registry.remove(body);
    if (!this.#loader) return;
    this.#release();
    this.#giveBack(body.object);
  }

  dispose() {
    this.isDisposed = true;
    this.unload();
    this.#release();
    this.#setVacant(false);
  }

  /** @param {boolean} isVacant */
  #setVacant(isVacant) {
    // Nothing waits for a dynamic body to stand on, least of all that body itself.
    Vacancies.of(this.#registry).set(this, isVacant && this.#settings.type !== 'dynamic');
  }

  /**
   * Keeps the object's meshes out of any added ancestor's body, where they would never unload.
   * @param {Object3D} object
   */
  #reserve(object) {
    this.#object = object;
    this.#registry.removeDescendant(object);
    this.#registry.reserved.add(object);
  }

  #release() {
    if (this.#object) this.#registry.reserved.delete(this.#object);
    this.#object = null;
  }

  /**
   * @param {Object3D} object
   * @param {AbortController} request
   */
  #receive(object, request) {
    if (request !== this.#request) {
      // A loader that caches may have given the same object to a later request.
      const isInUse = this.#registry.reserved.has(object);
      if (object?.isObject3D && !isInUse) this.#giveBack(object);
      return;
    }
    checkObject3D(object, 'ColliderStreamer: the result of load');
    this.#registry.checkAddable(object, 'ColliderStreamer');
    this.#reserve(object);
    this.#startBuilding(object);
  }

  /** @param {Object3D} object */
  #startBuilding(object) {
    const body = new Body(this.#registry, object, this.#settings);
    body.onRemoved = this.#loader ? () => this.unload() : this.#onRemoved;
    this.#registry.pending.set(object, body);
    this.#body = body;
    this.task = new Task(arrive(body));
    this.state = 'building';
  }

  /** @param {Object3D} object */
  #giveBack(object) {
    try {
      this.#loader?.unload?.(object);
    } catch (error) {
      this.#registry.world.stepper.report(error, object);
    }
  }

  /** @param {unknown} error */
  #fail(error) {
    const object = this.#object ?? undefined;
    this.unload();
    this.#framesToRetry = this.#wait;
    this.#retryTime = performance.now() + (this.#wait * 1000) / 60;
    this.#wait = Math.min(2 * this.#wait, LONGEST_WAIT);
    this.#registry.world.stepper.report(error, object);
  }
}
