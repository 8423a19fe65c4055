/**
 * Work that can be put down. A plain `yield` ends a slice of well under a millisecond; yielding a
 * promise waits for it. Its `finally` blocks free what it holds when it is cancelled.
 * @template Result
 * @typedef {Generator<Promise<unknown> | undefined, Result, any>} Work
 */

/**
 * Runs work a slice at a time.
 * @template Result
 */
export class Task {
  isDone = false;
  /**
   * What it is waiting for.
   * @type {Promise<void> | null}
   */
  awaited = null;
  /** @type {Result | undefined} */
  result = undefined;

  #work;
  /** @type {unknown} */
  #input;
  #isRunning = false;

  /** @param {Work<Result>} work The promises that it yields never reject. */
  constructor(work) {
    this.#work = work;
  }

  /**
   * Runs at least one slice, unless it is waiting, and starts none after the deadline. Throws what
   * the work throws, and is then done.
   * @param {number} deadline By `performance.now`.
   */
  run(deadline) {
    while (!this.isDone && !this.awaited) {
      this.#runSlice();
      if (performance.now() >= deadline) return;
    }
  }

  cancel() {
    this.isDone = true;
    if (!this.#isRunning) this.#work.return(/** @type {Result} */ (undefined));
  }

  /** Goes on as if the promise had resolved to nothing. */
  stopWaiting() {
    this.awaited = null;
  }

  /** @param {Promise<unknown>} promise */
  #await(promise) {
    const awaited = promise.then((input) => {
      if (this.awaited !== awaited) return;
      this.#input = input;
      this.awaited = null;
    });
    this.awaited = awaited;
  }

  #runSlice() {
    this.#isRunning = true;
    try {
      const { done, value } = this.#work.next(this.#input);
      this.#input = undefined;
      if (done) {
        this.isDone = true;
        this.result = value;
      } else if (value) {
        this.#await(value);
      }
    } catch (error) {
      this.isDone = true;
      throw error;
    } finally {
      this.#isRunning = false;
      // The application's filter may have cancelled it from within the slice.
      if (this.isDone) this.cancel();
    }
  }
}
