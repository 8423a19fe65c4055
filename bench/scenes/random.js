/** Seeded uniform numbers in [0, 1): a Weyl sequence through an integer hash. */
export function createRandom(seed) {
  let state = seed >>> 0;
  const next = () => {
    state = (state + 0x9e3779b9) >>> 0;
    let x = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
    return ((x ^ (x >>> 16)) >>> 0) / 2 ** 32;
  };
  const range = (low, high) => low + (high - low) * next();
  const direction = () => {
    const y = range(-1, 1);
    const angle = range(0, 2 * Math.PI);
    const radius = Math.sqrt(1 - y * y);
    return [radius * Math.cos(angle), y, radius * Math.sin(angle)];
  };
  const quaternion = () => {
    const axis = direction();
    const halfAngle = range(0, Math.PI);
    return [...axis.map((value) => value * Math.sin(halfAngle)), Math.cos(halfAngle)];
  };
  return { next, range, direction, quaternion };
}
