import { Quaternion, Vector3 } from 'three';

/** Seeded random numbers: a counter put through an integer hash. */
export class Random {
  #counter;

  constructor(seed) {
    this.#counter = Math.imul(seed, 0x2c1b3c6d);
  }

  /** In [0, 1). */
  next() {
    this.#counter = (this.#counter + 0x9e3779b9) | 0;
    let bits = this.#counter;
    bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
    bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  between(low, high) {
    return low + (high - low) * this.next();
  }

  /** Every order of magnitude from `low` to `high` is as likely as any other. */
  magnitude(low, high) {
    return low * (high / low) ** this.next();
  }

  /** In 0 to count - 1. */
  integer(count) {
    return Math.floor(this.next() * count);
  }

  chance(probability) {
    return this.next() < probability;
  }

  pick(choices) {
    return choices[this.integer(choices.length)];
  }

  /** Each component is between `low` and `high`. */
  vector(low, high) {
    return new Vector3(this.between(low, high), this.between(low, high), this.between(low, high));
  }

  pointIn(box) {
    return this.vector(0, 1).multiply(box.getSize(new Vector3())).add(box.min);
  }

  direction() {
    const polar = Math.acos(this.between(-1, 1));
    return new Vector3().setFromSphericalCoords(1, polar, this.between(0, 2 * Math.PI));
  }

  quaternion() {
    return new Quaternion().setFromAxisAngle(this.direction(), this.between(0, 2 * Math.PI));
  }
}
