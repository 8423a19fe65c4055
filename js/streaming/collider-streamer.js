import { Vector3 } from 'three';
import { workerOf } from '../background/builds.js';
import {
  checkNumber,
  checkObject3D,
  checkOptions,
  checkPositive,
  describe,
  wrong,
} from '../checks.js';
import { readBodyOptions } from '../world/options.js';
import { registryOf } from '../world/registry.js';
import { Roster } from '../world/roster.js';
import { updateMatrixChain } from '../world/transforms.js';
import { Tile } from './tile.js';

/** @import { Box3, Object3D } from 'three' */
/** @import { CollisionWorld } from '../world/collision-world.js' */
/** @import { BodyOptions } from '../world/options.js' */
/** @import { TileSource } from './tile.js' */

/**
 * @typedef {object} StreamerOptions
 * @property {Object3D[]} anchors What colliders are kept near: the camera, an avatar.
 * @property {number} [loadDistance] From an anchor to a source's bounds. 100 by default.
 * @property {number} [unloadDistance] At least `loadDistance`, and by default half as much again.
 * @property {number} [budgetMs] The main thread's time for each `update`. 2 by default.
 */

const NAME = 'ColliderStreamer';
const LOOK_AHEAD_FRAMES = 60;
/** No slice starts after this share of the budget, so that the last one still ends within it. */
const WORKING_SHARE = 0.6;

/** Where an anchor is and where it is heading, in absolute coordinates. */
class Track {
  position = new Vector3(Number.NaN, 0, 0);
  ahead = new Vector3();
  #stride = new Vector3();
  #next = new Vector3();

  /**
   * @param {Object3D} anchor
   * @param {Vector3} origin
   * @param {number} reach The furthest that it looks ahead.
   */
  update(anchor, origin, reach) {
    updateMatrixChain(anchor);
    const next = this.#next.setFromMatrixPosition(anchor.matrixWorld).add(origin);
    // One that has turned non-finite stays where it was, and keeps its ground.
    if (!(next.lengthSq() < Infinity)) return;
    const stride = this.ahead.subVectors(next, this.position);
    // Only what two strides agree on counts, so a teleport is no heading.
    const length = stride.length();
    const agreed = Math.min(length, stride.dot(this.#stride) / length);
    const lead = Math.min(agreed * LOOK_AHEAD_FRAMES, reach);
    this.#stride.copy(stride);
    this.position.copy(next);
    // Passing a number to `multiplyScalar` would box it.
    stride.x *= lead / length;
    stride.y *= lead / length;
    stride.z *= lead / length;
    if (lead > 0) stride.add(next);
    else stride.copy(next);
  }
}

/**
 * As `distanceToPoint`, which makes garbage.
 * @param {Box3} box
 * @param {Vector3} point
 */
function distanceTo({ min, max }, { x, y, z }) {
  return Math.sqrt(
    Math.max(min.x - x, x - max.x, 0) ** 2 +
      Math.max(min.y - y, y - max.y, 0) ** 2 +
      Math.max(min.z - z, z - max.z, 0) ** 2,
  );
}

/**
 * Sets a tile's `distance` and `isWanted`.
 * @param {Tile} tile
 * @param {Track[]} tracks
 * @param {ColliderStreamer} streamer
 */
function measure(tile, tracks, { loadDistance, unloadDistance }) {
  tile.distance = Infinity;
  tile.isWanted = loadDistance === Infinity;
  for (let i = 0; i < tracks.length; i++) {
    const distance = distanceTo(tile.bounds, tracks[i].position);
    if (distance < tile.distance) tile.distance = distance;
    tile.isWanted ||=
      distance <= unloadDistance &&
      Math.min(distance, distanceTo(tile.bounds, tracks[i].ahead)) <= loadDistance;
  }
}

/**
 * @param {Tile} a
 * @param {Tile} b
 */
function byDistance(a, b) {
  return a.distance - b.distance;
}

/** Keeps colliders only for what is near its anchors. */
export class ColliderStreamer {
  /** @type {Map<Object3D | TileSource, Tile>} */
  #tiles = new Map();
  /** @type {Roster<Tile>} */
  #roster = new Roster();
  /** @type {Track[]} */
  #tracks = [];
  /**
   * Those with something to do in this update.
   * @type {Tile[]}
   */
  #agenda = [];
  #registry;
  #worker;
  #isDisposed = false;
  #disposer = () => this.dispose();

  /**
   * Starts with no sources.
   * @param {CollisionWorld} world
   * @param {StreamerOptions} options
   */
  constructor(world, options) {
    this.#registry = registryOf(world, NAME);
    checkOptions(options, NAME, ['anchors', 'loadDistance', 'unloadDistance', 'budgetMs']);
    const { anchors, loadDistance = 100, budgetMs = 2 } = options;
    checkNumber(loadDistance, `${NAME}: loadDistance`, 0, Infinity);
    const { unloadDistance = 1.5 * loadDistance } = options;
    /** The array is kept, not copied, and may be edited. */
    this.anchors = anchors;
    /** A source is loaded once its bounds are this near to an anchor. */
    this.loadDistance = loadDistance;
    /** It is unloaded once they are further than this from every anchor. */
    this.unloadDistance = unloadDistance;
    /** The main thread's time for each `update`, in milliseconds. */
    this.budgetMs = budgetMs;
    this.#checkSettings();
    this.#registry.disposers.add(this.#disposer);
    this.#worker = workerOf(this.#registry);
    this.#worker.keep(1);
  }

  /**
   * Until its collider is ready, characters, vehicles and dynamic bodies wait within its bounds.
   * @param {Object3D | TileSource} source
   * @param {BodyOptions} [bodyOptions]
   */
  add(source, bodyOptions) {
    this.#checkAlive();
    const object = /** @type {Object3D} */ (source);
    const name = object?.isObject3D ? describe(object) : 'the source';
    if (this.#tiles.has(source))
      throw new RangeError(`${NAME}.add: ${name} has already been added.`);
    const settings = readBodyOptions(bodyOptions, `${NAME}.add: ${name}`);
    const tile = new Tile(this.#registry, source, settings, () => this.remove(source));
    this.#tiles.set(source, tile);
    this.#roster.add(tile);
  }

  /**
   * Unloads a source and forgets it.
   * @param {Object3D | TileSource} source
   */
  remove(source) {
    this.#checkAlive();
    const tile = this.#tiles.get(source);
    if (!tile) throw wrong(`${NAME}.remove: source`, 'one that was added', source, true);
    this.#tiles.delete(source);
    this.#roster.delete(tile);
    tile.dispose();
  }

  /** Loads and unloads, nearest first. Call it once a frame, before `world.step`. */
  update() {
    const start = performance.now();
    this.#checkAlive();
    this.#checkSettings();
    this.#trackAnchors();
    this.#worker.countFrame();
    this.#plan(start);
    if (this.#agenda.length === 0) return;
    const deadline = start + WORKING_SHARE * this.budgetMs;
    for (const tile of this.#agenda.splice(0).sort(byDistance)) {
      // The application's callbacks may have removed it.
      if (tile.isDisposed) continue;
      if (tile.state === 'absent') tile.load();
      if (tile.state === 'building') tile.build(deadline);
      if (performance.now() >= deadline) return;
    }
  }

  /** Unloads every source. It is safe to call twice. */
  dispose() {
    if (this.#isDisposed) return;
    this.#isDisposed = true;
    for (const tile of this.#tiles.values()) tile.dispose();
    this.#tiles.clear();
    this.#roster = new Roster();
    this.#registry.disposers.delete(this.#disposer);
    this.#worker.keep(-1);
  }

  #checkAlive() {
    this.#registry.checkAlive(NAME);
    if (this.#isDisposed) throw new Error(`${NAME}: it has been disposed of.`);
  }

  #checkSettings() {
    const { anchors, loadDistance } = this;
    if (!Array.isArray(anchors)) throw wrong(`${NAME}: anchors`, 'an array of Object3Ds', anchors);
    for (let i = 0; i < anchors.length; i++)
      checkObject3D(anchors[i], 'ColliderStreamer: each of anchors');
    checkNumber(loadDistance, 'ColliderStreamer: loadDistance', 0, Infinity);
    checkNumber(this.unloadDistance, 'ColliderStreamer: unloadDistance', loadDistance, Infinity);
    if (this.budgetMs !== Infinity) checkPositive(this.budgetMs, 'ColliderStreamer: budgetMs');
  }

  #trackAnchors() {
    const { anchors } = this;
    const tracks = this.#tracks;
    // What is loaded for further ahead than this would be unloaded again at once.
    const reach = this.unloadDistance - this.loadDistance;
    while (tracks.length < anchors.length) tracks.push(new Track());
    if (tracks.length > anchors.length) tracks.length = anchors.length;
    for (let i = 0; i < anchors.length; i++) {
      tracks[i].update(anchors[i], this.#registry.world.origin, reach);
    }
  }

  /**
   * Unloads what is far, and lists what needs work.
   * @param {number} now
   */
  #plan(now) {
    const tiles = this.#roster.list;
    const tracks = this.#tracks;
    for (let i = 0; i < tiles.length; i++) {
      const tile = tiles[i];
      if (tile.isDisposed) continue;
      tile.follow();
      measure(tile, tracks, this);
      if (tile.state === 'absent') {
        if (tile.isWanted && tile.isDue(now)) this.#agenda.push(tile);
      } else if (tile.distance > this.unloadDistance) {
        tile.unload();
      } else if (tile.task) {
        if (this.#worker.isUnheard) tile.task.stopWaiting();
        if (!tile.task.awaited) this.#agenda.push(tile);
      }
    }
  }
}
