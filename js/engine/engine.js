import { nameInFull } from './full-names.js';
import { AT_BATCH, BATCH_LENGTH } from './layout.js';
import { loadModule } from './module.js';
import { outOfMemory } from './status.js';

/**
 * The functions of src/api, by their names there.
 * @typedef {Record<string, (...values: (number | boolean)[]) => number>} Exports
 */

/** One instance of the module, which holds one world. */
export class Engine {
  /** @type {Exports} */
  exports = {};

  /**
   * The doubles shared with C; see layout.js. Growing memory replaces this view, so read the field
   * again after any call that may allocate.
   * @type {Float64Array}
   */
  block = new Float64Array(0);

  /** @type {WebAssembly.Memory | null} */
  #memory = null;
  #blockAddress = 0;

  static async create() {
    const module = await loadModule();
    const engine = new Engine();
    const env = { emscripten_notify_memory_growth: () => engine.#refreshViews() };
    const { exports } = await WebAssembly.instantiate(module, { env });
    engine.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    engine.exports = nameInFull(exports);
    engine.exports._initialize?.();
    engine.#blockAddress = engine.exports.block_address() >>> 0;
    engine.#refreshViews();
    return engine;
  }

  /** All of the memory. A view of it is good until the next call that may allocate. */
  get buffer() {
    return /** @type {WebAssembly.Memory} */ (this.#memory).buffer;
  }

  /**
   * Returns the unsigned address of room for `count` items. Free it with `exports.release`.
   * @param {number} count
   * @param {number} itemSize
   * @param {string} subject What the room is for, in an error.
   */
  allocate(count, itemSize, subject) {
    const address = count < 2 ** 32 ? this.exports.allocate(count, itemSize) >>> 0 : 0;
    if (address === 0) throw outOfMemory(subject);
    return address;
  }

  /** Lets go of the instance, so that all of its memory can be collected. */
  dispose() {
    this.exports = {};
    this.block = new Float64Array(0);
    this.#memory = null;
  }

  #refreshViews() {
    this.block = new Float64Array(this.buffer, this.#blockAddress, AT_BATCH + BATCH_LENGTH);
  }
}
