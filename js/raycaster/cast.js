import { Beam } from './beam.js';

/** @import { Intersection, Object3D, Raycaster } from 'three' */
/** @import { Trees } from './trees.js' */

/** @type {Intersection[]} */
const NO_HITS = [];

/** Up to this many hits, sorting by insertion beats the cost of starting the built-in sort. */
const MOST_INSERTED = 32;

/** @param {Intersection[]} hits */
function sortByDistance(hits) {
  if (hits.length > MOST_INSERTED) {
    hits.sort((a, b) => a.distance - b.distance);
    return;
  }
  for (let i = 1; i < hits.length; i++) {
    const hit = hits[i];
    let place = i;
    for (; place > 0 && hits[place - 1].distance > hit.distance; place--)
      hits[place] = hits[place - 1];
    hits[place] = hit;
  }
}

/** One call of a raycaster: its ray, and the hits so far. */
export class Cast {
  beam = new Beam();
  /** False for a ray that is not finite or has no direction, and so hits nothing. */
  isAimed = false;
  isFirstOnly = false;

  #hits = NO_HITS;
  /** @type {Intersection | null} */
  #nearest = null;

  /**
   * @param {Raycaster} raycaster
   * @param {Trees} trees
   */
  constructor(raycaster, trees) {
    this.raycaster = raycaster;
    this.trees = trees;
  }

  /**
   * @param {Intersection[]} hits
   * @param {boolean} isFirstOnly
   */
  begin(hits, isFirstOnly) {
    this.#hits = hits;
    this.isFirstOnly = isFirstOnly;
    this.isAimed = this.beam.aim(this.raycaster);
  }

  /**
   * Whether a hit at this distance would be kept. Of equal ones, the first found is the nearest.
   * @param {number} distance
   */
  wants(distance) {
    const { near, far } = this.beam;
    return distance >= near && (this.#nearest === null ? distance <= far : distance < far);
  }

  /** @param {Intersection} hit */
  add(hit) {
    if (!this.isFirstOnly) {
      this.#hits.push(hit);
    } else if (this.#nearest === null || hit.distance < this.#nearest.distance) {
      this.#nearest = hit;
      this.beam.far = hit.distance;
    }
  }

  /**
   * Leaves an object to its own `raycast`.
   * @param {Object3D} object
   * @returns {boolean} Whether its children are to be tested.
   */
  delegate(object) {
    const hits = this.isFirstOnly ? [] : this.#hits;
    const result = /** @type {unknown} */ (object.raycast(this.raycaster, hits));
    if (this.isFirstOnly) for (const hit of hits) this.add(hit);
    return result !== false;
  }

  end() {
    if (this.#nearest !== null) this.#hits.push(this.#nearest);
    sortByDistance(this.#hits);
    this.#hits = NO_HITS;
    this.#nearest = null;
  }
}
