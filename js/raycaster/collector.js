/**
 * One for all worlds, and never itself collected: in Node 20, a registry that is collected with a
 * call pending stops every other from calling back. It holds the calls weakly, so it keeps no world.
 * @type {FinalizationRegistry<WeakRef<() => void>>}
 */
const collector = /* @__PURE__ */ new FinalizationRegistry((free) => free.deref()?.());

/**
 * Calls `free` once `target` has been collected, unless `free` has been too.
 * @param {object} target
 * @param {() => void} free
 */
export function freeWhenCollected(target, free) {
  collector.register(target, new WeakRef(free), free);
}

/** @param {() => void} free */
export function cancelFreeing(free) {
  collector.unregister(free);
}
