import { AT_ADDRESS, AT_BATCH, AT_MATRIX, SHAPE_BLOCK_COUNT } from './layout.js';
import { loadModule } from './module.js';

/**
 * @typedef {object} Order
 * @property {number} kind
 * @property {Float64Array} matrix
 * @property {ArrayBuffer} data The positions, then any indices.
 * @property {number[]} counts Of the vertices and the triangles, and the first face.
 */

/** @typedef {{ status: number, blocks: ArrayBuffer[] }} Delivery The blocks of a shape. */

/** An idle worker is stopped after this long, in milliseconds. */
const IDLE_TIME = 5000;

/** So many frames in one turn of the event loop mean a headless loop that never yields. */
const MOST_FRAMES_IN_TURN = 16;

/**
 * The worker is text, which no bundler has to find and none can rewrite. Its first message is the
 * compiled module. Memory never shrinks, so an instance that has grown large is replaced.
 */
const PROGRAM = `
const port = globalThis.process?.getBuiltinModule?.('node:worker_threads').parentPort ?? self;
let module, wasm;
function build({ kind, matrix, data, counts }, blocks) {
  if (!wasm) {
    wasm = new WebAssembly.Instance(module, { env: { emscripten_notify_memory_growth() {} } }).exports;
    wasm._initialize?.();
  }
  const block = () => new Float64Array(wasm.memory.buffer, wasm.block_address());
  const positions = wasm.allocate(data.byteLength, 1) >>> 0;
  if (!positions) return 1;
  new Uint8Array(wasm.memory.buffer).set(new Uint8Array(data), positions);
  block().set(matrix, ${AT_MATRIX});
  const indices = data.byteLength > 12 * counts[0] ? positions + 12 * counts[0] : 0;
  const status = wasm.shape_fit(kind, positions, indices, ...counts);
  wasm.release(positions);
  if (status) return status;
  const shape = block()[${AT_ADDRESS}];
  wasm.shape_list_blocks(shape);
  for (let i = 0; i < ${SHAPE_BLOCK_COUNT}; i++) {
    const [start, size] = block().subarray(${AT_BATCH} + 2 * i);
    blocks.push(wasm.memory.buffer.slice(start, start + size));
  }
  wasm.shape_release(shape);
  return 0;
}
port.addEventListener('message', ({ data: order }) => {
  if (!module) return void (module = order);
  if (!order.data) return;
  const blocks = [];
  port.postMessage({ status: build(order, blocks), blocks }, blocks);
  if (wasm.memory.buffer.byteLength > 2 ** 26) wasm = null;
});`;

/**
 * Node's worker or the web's, which differ in how they are made and heard.
 * @param {(delivery: Delivery) => void} onMessage
 * @param {() => void} onError
 * @returns {Worker & { ref?: () => void, unref?: () => void }}
 */
function spawn(onMessage, onError) {
  const { process, Worker: WebWorker } = /** @type {any} */ (globalThis);
  const threads = WebWorker ? undefined : process?.getBuiltinModule?.('node:worker_threads');
  if (threads) {
    const worker = new threads.Worker(PROGRAM, { eval: true, execArgv: [] });
    return worker.on('message', onMessage).on('messageerror', onError).on('error', onError);
  }
  const url = URL.createObjectURL(new Blob([PROGRAM], { type: 'text/javascript' }));
  try {
    const worker = new Worker(url);
    worker.onmessage = ({ data }) => onMessage(data);
    worker.onmessageerror = onError;
    worker.onerror = (event) => {
      event.preventDefault();
      onError();
    };
    return worker;
  } finally {
    // Some browsers fetch the script only after the constructor has returned.
    /** @type {any} */ (setTimeout(() => URL.revokeObjectURL(url), IDLE_TIME)).unref?.();
  }
}

/** Builds shapes on another thread. It keeps Node alive only while it has work. */
export class ShapeWorker {
  /** Whether a worker could not be started, or has failed. None is tried again. */
  isBroken = false;
  /** Whether frames are being run in a loop that lets no message through. */
  isUnheard = false;

  /** @type {ReturnType<typeof spawn> | null} */
  #worker = null;
  /** @type {Promise<void> | null} */
  #ready = null;
  /**
   * Answers come in the order of the orders.
   * @type {((delivery: Delivery | null) => void)[]}
   */
  #waiting = [];
  #keeperCount = 0;
  #framesInTurn = 0;
  /** @type {any} */
  #timer;

  /**
   * Resolves to null if there is no worker to be had. The order's data is given away.
   * @param {Order} order
   * @returns {Promise<Delivery | null>}
   */
  build(order) {
    const worker = this.#start();
    if (!worker) return Promise.resolve(null);
    this.#ready?.then(() => this.#post(worker, order, [order.data]));
    return new Promise((resolve) => {
      this.#waiting.push(resolve);
      this.#review();
    });
  }

  /**
   * Gives delivered blocks back. Left to this thread's collector, they would set off full
   * collections, which take whole frames.
   * @param {ArrayBuffer[]} blocks
   */
  discard(blocks) {
    if (this.#worker) this.#post(this.#worker, { blocks }, blocks);
  }

  /**
   * Starting a worker takes milliseconds, so whoever has a budget keeps one running.
   * @param {1 | -1} change
   */
  keep(change) {
    this.#keeperCount += change;
    if (change > 0) this.#start();
    this.#review();
  }

  countFrame() {
    if (this.#waiting.length === 0) return;
    this.isUnheard = ++this.#framesInTurn > MOST_FRAMES_IN_TURN;
    if (this.#framesInTurn > 1) return;
    const { setImmediate = setTimeout } = /** @type {any} */ (globalThis);
    setImmediate(() => {
      this.#framesInTurn = 0;
      this.isUnheard = false;
    });
  }

  stop() {
    clearTimeout(this.#timer);
    this.#worker?.terminate();
    this.#worker = null;
    for (const resolve of this.#waiting.splice(0)) resolve(null);
  }

  #start() {
    if (this.#worker || this.isBroken) return this.#worker;
    try {
      const worker = spawn(
        (delivery) => {
          if (worker === this.#worker) this.#waiting.shift()?.(delivery);
          this.#review();
        },
        () => worker === this.#worker && this.#fail(),
      );
      this.#worker = worker;
      this.#ready = loadModule().then((module) => this.#post(worker, module, []));
    } catch {
      this.#fail();
    }
    return this.#worker;
  }

  /**
   * @param {Worker} worker
   * @param {unknown} message
   * @param {Transferable[]} transfers
   */
  #post(worker, message, transfers) {
    try {
      if (worker === this.#worker) worker.postMessage(message, transfers);
    } catch {
      this.#fail();
    }
  }

  #fail() {
    this.isBroken = true;
    this.stop();
  }

  #review() {
    clearTimeout(this.#timer);
    if (!this.#worker) return;
    if (this.#waiting.length > 0) {
      this.#worker.ref?.();
      return;
    }
    this.#worker.unref?.();
    if (this.#keeperCount > 0) return;
    this.#timer = setTimeout(() => this.stop(), IDLE_TIME);
    this.#timer.unref?.();
  }
}
