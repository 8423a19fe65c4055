/** A world's Engine, found by what it holds, because the single file shortens its name. */
export const engineOf = (world) => Object.values(world.registry).find((part) => part?.exports);

/**
 * Takes all of a world's room, in blocks of at least `least` bytes. Untouched pages cost nothing.
 * An address above 2 GiB is negative.
 */
export function exhaust(world, least) {
  const { allocate, release } = engineOf(world).exports;
  const blocks = [];
  for (let size = 2 ** 30; size >= least; size /= 2) {
    for (let at = allocate(size, 1); at; at = allocate(size, 1)) blocks.push(at);
  }
  return { blocks, release };
}
