import { Raycaster } from 'three';
import { checkObject3D, wrong } from '../checks.js';
import { registryOf } from '../world/registry.js';
import { Cast } from './cast.js';
import { castAtTree } from './objects.js';
import { Trees } from './trees.js';
import { castAtWorld } from './world-objects.js';

/** @import { Intersection, Object3D, Vector3 } from 'three' */
/** @import { CollisionWorld } from '../world/collision-world.js' */

/** A `THREE.Raycaster` that finds the same hits through the trees of a world. */
export class CollisionRaycaster extends Raycaster {
  /** Whether a call adds at most the nearest hit to its results. */
  firstHitOnly = false;

  #trees;
  /**
   * Null while it is in use: an object's own `raycast` may call this raycaster again.
   * @type {Cast | null}
   */
  #spareCast = null;

  /**
   * @param {CollisionWorld} world Holds the trees. Objects need not have been added to it.
   * @param {Vector3} [origin]
   * @param {Vector3} [direction] Unit.
   * @param {number} [near]
   * @param {number} [far]
   */
  constructor(world, origin, direction, near, far) {
    super(origin, direction, near, far);
    this.#trees = Trees.of(registryOf(world, 'CollisionRaycaster'));
    // Their values may change at any time, so a ray that is not finite just hits nothing.
    for (const [name, vector] of Object.entries(this.ray)) {
      if (!vector?.isVector3) throw wrong(`CollisionRaycaster: ${name}`, 'a Vector3', vector);
    }
  }

  /**
   * @template {Object3D} Intersected
   * @param {Object3D} object
   * @param {boolean} [recursive]
   * @param {Intersection<Intersected>[]} [intersects] Gets the hits, and is sorted by distance.
   * @returns {Intersection<Intersected>[]}
   */
  intersectObject(object, recursive = true, intersects = []) {
    checkObject3D(object, 'intersectObject: object');
    const cast = this.#begin('intersectObject', intersects);
    if (cast.isAimed) castAtTree(cast, object, recursive === true);
    return this.#end(cast, intersects);
  }

  /**
   * @template {Object3D} Intersected
   * @param {Object3D[]} objects
   * @param {boolean} [recursive]
   * @param {Intersection<Intersected>[]} [intersects] Gets the hits, and is sorted by distance.
   * @returns {Intersection<Intersected>[]}
   */
  intersectObjects(objects, recursive = true, intersects = []) {
    if (typeof objects?.length !== 'number') {
      throw wrong('intersectObjects: objects', 'an array of Object3Ds', objects);
    }
    const cast = this.#begin('intersectObjects', intersects);
    for (let i = 0; i < objects.length && cast.isAimed; i++) {
      const object = checkObject3D(objects[i], 'intersectObjects: each of objects');
      castAtTree(cast, object, recursive === true);
    }
    return this.#end(cast, intersects);
  }

  /**
   * Casts at all that was added to the world, without visiting what lies away from the ray.
   * @param {Intersection[]} [intersects] Gets the hits, and is sorted by distance.
   * @returns {Intersection[]}
   */
  intersectWorld(intersects = []) {
    const cast = this.#begin('intersectWorld', intersects);
    if (cast.isAimed) castAtWorld(cast);
    return this.#end(cast, intersects);
  }

  /**
   * @param {string} name
   * @param {Intersection[]} intersects
   */
  #begin(name, intersects) {
    this.#trees.registry.checkAlive(name);
    if (!Array.isArray(intersects)) throw wrong(`${name}: intersects`, 'an array', intersects);
    const cast = this.#spareCast ?? new Cast(this, this.#trees);
    this.#spareCast = null;
    cast.begin(intersects, Boolean(this.firstHitOnly));
    return cast;
  }

  /**
   * @template {Intersection[]} List
   * @param {Cast} cast
   * @param {List} intersects
   */
  #end(cast, intersects) {
    cast.end();
    this.#spareCast = cast;
    return intersects;
  }
}
