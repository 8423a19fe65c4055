import { EventDispatcher, Vector3 } from 'three';
import { addAsync } from '../background/add-async.js';
import { checkOptions, checkVector, describe, writeVector, wrong } from '../checks.js';
import { Engine } from '../engine/engine.js';
import { AT_POSITION } from '../engine/layout.js';
import { modelViewMatrices, relativeMatrices } from '../large/matrices.js';
import { asBody, checkSameWorld } from '../queries/filter.js';
import { Queries } from '../queries/queries.js';
import { readBodyOptions } from './options.js';
import { Registry } from './registry.js';
import { Stepper } from './stepper.js';

/** @import { Camera, Object3D, Vector3Like } from 'three' */
/** @import { ShapeObject } from '../colliders/shape-object.js' */
/** @import { CastOptions, OverlapOptions, RayOptions } from '../queries/filter.js' */
/** @import { Hit } from '../queries/hit.js' */
/** @import { Body } from './body.js' */
/** @import { ContactEventMap } from './events.js' */
/** @import { BodyOptions } from './options.js' */
/** @import { StepResult } from './stepper.js' */

/** @typedef {ContactEventMap & { error: { error: Error, object: Object3D | undefined } }} WorldEventMap */

/**
 * Holds the bodies of a scene, moves them and answers queries. Units are metres, seconds and
 * radians, and vectors are in the scene's space.
 * @extends {EventDispatcher<WorldEventMap>}
 */
export class CollisionWorld extends EventDispatcher {
  /** Up is against it, or +Y when it is zero. */
  gravity = new Vector3(0, -9.81, 0);

  /**
   * When it is set, gravity keeps its strength and points there.
   * @type {Vector3 | null}
   */
  gravityCenter = null;

  #origin = new Vector3();
  #originCopy = new Vector3();
  #queries;

  /**
   * Makes a world. The first call also compiles the WebAssembly module.
   * @param {{ gravity?: Vector3Like }} [options]
   * @returns {Promise<CollisionWorld>}
   */
  static async create(options = {}) {
    checkOptions(options, 'CollisionWorld.create', ['gravity']);
    const { gravity } = options;
    const given =
      gravity === undefined ? null : new Vector3().copy(checkVector(gravity, 'gravity'));
    const world = new CollisionWorld(await Engine.create());
    if (given) world.gravity = given;
    return world;
  }

  /**
   * Use `CollisionWorld.create`.
   * @private
   * @param {unknown} engine
   */
  constructor(engine) {
    super();
    if (!(engine instanceof Engine)) {
      throw new TypeError('A world is made by `await CollisionWorld.create()`, not by `new`.');
    }
    /** @internal */
    this.registry = new Registry(this, engine);
    /** @internal */
    this.stepper = new Stepper(this.registry);
    this.#queries = new Queries(this.registry);
  }

  /**
   * Where the scene's (0, 0, 0) lies in absolute coordinates. Only `shiftOrigin` changes it.
   * @returns {Readonly<Vector3>}
   */
  get origin() {
    return this.#originCopy.copy(this.#origin);
  }

  /** A geometry that many meshes share counts once. */
  get stats() {
    const { isDisposed, bodyCount, shapes, engine } = this.registry;
    if (isDisposed) return { bodies: 0, triangles: 0, skippedTriangles: 0, bytesInUse: 0 };
    return {
      bodies: bodyCount,
      triangles: shapes.triangleCount,
      skippedTriangles: shapes.skippedCount,
      bytesInUse: engine.exports.bytes_in_use() >>> 0,
    };
  }

  /**
   * Makes a body of an object and its descendants. Queries see it at once.
   * @param {Object3D} object
   * @param {BodyOptions} [options]
   * @returns {Body}
   */
  add(object, options) {
    this.registry.checkAddable(object, 'add');
    return this.registry.add(object, readBodyOptions(options, describe(object)));
  }

  /**
   * The same as `add`, with the trees built in a worker, or in slices where there can be none.
   * Removing the object or disposing of the world meanwhile rejects it with an `AbortError`.
   * @param {Object3D} object
   * @param {BodyOptions} [options]
   * @returns {Promise<Body>}
   */
  addAsync(object, options) {
    return addAsync(this.registry, object, options);
  }

  /**
   * Takes out a body, or just the meshes under a descendant. Open contacts end with the next step.
   * @param {Object3D | Body} objectOrBody
   */
  remove(objectOrBody) {
    const { registry, stepper } = this;
    registry.checkAlive('remove');
    const given = /** @type {Object3D} */ (objectOrBody);
    const body = asBody(objectOrBody) ?? registry.roots.get(given);
    if (!body && !given?.isObject3D) {
      throw wrong('remove: objectOrBody', 'an Object3D or a Body', objectOrBody);
    }
    const object = body?.object ?? given;
    const isRepeat = stepper.removed.has(object);
    const arriving = registry.pending.get(object);
    if (arriving && !body) {
      arriving.onRemoved?.();
      registry.removeDescendant(object);
    } else if (body) {
      checkSameWorld(registry, body, 'remove');
      if (isRepeat && body.id < 0) return;
      body.checkAlive('remove');
      registry.remove(body);
    } else if (!registry.removeDescendant(object) && !isRepeat) {
      throw new RangeError(`remove: ${describe(object)} is not in this world.`);
    }
    if (stepper.isRunning) stepper.removed.add(object);
  }

  /**
   * Advances everything, writes corrected poses to the objects and dispatches the events.
   * @param {number} delta Seconds. More than 0.1 counts as 0.1, and less than 0 as 0.
   * @returns {StepResult}
   */
  step(delta) {
    return this.stepper.step(delta);
  }

  /**
   * The nearest hit along a ray. A solid that the ray starts inside is ignored.
   * @param {Vector3Like} origin
   * @param {Vector3Like} direction Need not be unit.
   * @param {RayOptions | null} [options]
   * @param {Hit} [target]
   * @returns {Hit | null}
   */
  castRay(origin, direction, options, target) {
    return this.#queries.castRay(origin, direction, options, target);
  }

  /**
   * The nearest hit between two points.
   * @param {Vector3Like} from
   * @param {Vector3Like} to
   * @param {RayOptions | null} [options]
   * @param {Hit} [target]
   * @returns {Hit | null}
   */
  castSegment(from, to, options, target) {
    return this.#queries.castSegment(from, to, options, target);
  }

  /**
   * Casts many rays, and returns `distances`.
   * @template {Float64Array | Float32Array} Distances
   * @param {Float64Array | Float32Array} rays An origin and a direction for each: six numbers.
   * @param {Distances} distances Gets one number for each ray. A miss is `Infinity`.
   * @param {RayOptions | null} [options]
   */
  castRays(rays, distances, options) {
    this.#queries.castRays(rays, distances, options);
    return distances;
  }

  /**
   * The first hit of a moving shape. One that starts in overlap hits at distance 0, with `depth`.
   * @param {ShapeObject | Body} shape A body is itself excluded.
   * @param {Vector3Like} position
   * @param {Vector3Like} displacement
   * @param {CastOptions | null} [options] `quaternion` is its rotation at the start, and `rotation`
   *   is a rotation vector that it turns by during the move.
   * @param {Hit} [target]
   * @returns {Hit | null}
   */
  castShape(shape, position, displacement, options, target) {
    return this.#queries.castShape(shape, position, displacement, options, target);
  }

  /**
   * A hit, with `depth`, for each mesh that a shape touches.
   * @param {ShapeObject | Body} shape A body is itself excluded.
   * @param {Vector3Like} position
   * @param {OverlapOptions | null} [options]
   * @returns {Hit[]}
   */
  overlap(shape, position, options) {
    return this.#queries.overlap(shape, position, options);
  }

  /**
   * The nearest point of any surface.
   * @param {Vector3Like} point
   * @param {RayOptions | null} [options]
   * @param {Hit} [target]
   * @returns {Hit | null}
   */
  closestPoint(point, options, target) {
    return this.#queries.closestPoint(point, options, target);
  }

  /**
   * Whether two bodies touch or, with a `tolerance`, whether two solids overlap deeper than that.
   * @param {Body} bodyA
   * @param {Body} bodyB
   * @param {{ tolerance?: number } | null} [options]
   * @returns {boolean}
   */
  intersects(bodyA, bodyB, options) {
    return this.#queries.intersects(bodyA, bodyB, options);
  }

  /**
   * The least distance between two bodies, which is 0 when they touch.
   * @param {Body} bodyA
   * @param {Body} bodyB
   * @param {{ pointA?: Vector3, pointB?: Vector3 }} [target] Gets the nearest points.
   * @returns {number}
   */
  distance(bodyA, bodyB, target) {
    return this.#queries.distance(bodyA, bodyB, target);
  }

  /**
   * Says that the application has moved everything by `-offset`. Nothing is rebuilt or swept.
   * @param {Vector3Like} offset
   */
  shiftOrigin(offset) {
    const { registry } = this;
    registry.checkAlive('shiftOrigin');
    const { x, y, z } = checkVector(offset, 'shiftOrigin: offset');
    const origin = new Vector3(x, y, z).add(this.#origin);
    writeVector(registry.engine.block, AT_POSITION, origin, 'shiftOrigin: the new origin');
    registry.engine.exports.set_origin();
    this.#origin = origin;
    this.#originCopy.copy(origin);
    this.gravityCenter?.sub({ x, y, z });
    for (const participant of registry.participants.list) {
      if ('isStale' in participant) participant.isStale = true;
    }
  }

  /**
   * Makes world matrices relative to `center` in doubles, and only then narrows them.
   * @template {Float32Array} Target
   * @param {Float64Array} matrices Sixteen elements each.
   * @param {Vector3Like} center
   * @param {Target} target
   */
  relativeMatrices(matrices, center, target) {
    relativeMatrices(this.registry, matrices, center, target);
    return target;
  }

  /**
   * Multiplies world matrices by a camera's view matrix in doubles, and only then narrows them.
   * @template {Float32Array} Target
   * @param {Float64Array} matrices Sixteen elements each.
   * @param {Camera} camera
   * @param {Target} target
   */
  modelViewMatrices(matrices, camera, target) {
    modelViewMatrices(this.registry, matrices, camera, target);
    return target;
  }

  /** Frees everything. It is safe to call twice. */
  dispose() {
    this.registry.dispose();
  }
}
