import { outOfMemory } from '../engine/status.js';

/** @import { Object3D } from 'three' */
/** @import { Registry } from '../world/registry.js' */
/** @import { Tile } from './tile.js' */

/** @type {WeakMap<Registry, Vacancies>} */
const byRegistry = /* @__PURE__ */ new WeakMap();

/** The ground that has not arrived, of all of a world's streamers. C holds bodies still there. */
export class Vacancies {
  /** A step names a participant's object in its faults, and this one has none. */
  object = /** @type {Object3D} */ (/** @type {unknown} */ (undefined));

  /** @type {Set<Tile>} */
  #tiles = new Set();
  #hasChanged = false;
  #registry;

  /** @param {Registry} registry */
  static of(registry) {
    return byRegistry.get(registry) ?? new Vacancies(registry);
  }

  /** @param {Registry} registry */
  constructor(registry) {
    this.#registry = registry;
    byRegistry.set(registry, this);
    registry.participants.add(this);
  }

  /**
   * @param {Tile} tile
   * @param {boolean} isVacant
   */
  set(tile, isVacant) {
    if (isVacant) this.#tiles.add(tile);
    else this.#tiles.delete(tile);
    this.#hasChanged = true;
  }

  beforeStep() {
    if (!this.#hasChanged) return;
    const { engine } = this.#registry;
    const address = engine.exports.set_vacancy_count(this.#tiles.size) >>> 0;
    if (address === 0) throw outOfMemory('ColliderStreamer');
    const boxes = new Float64Array(engine.buffer, address, 6 * this.#tiles.size);
    let at = 0;
    for (const { bounds } of this.#tiles) {
      bounds.min.toArray(boxes, at);
      bounds.max.toArray(boxes, at + 3);
      at += 6;
    }
    this.#hasChanged = false;
  }
}
