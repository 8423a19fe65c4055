import { Vector3 } from 'three';
import { AT_DEPTH, AT_DISTANCE, AT_FRACTION, AT_NORMAL, AT_POINT } from '../engine/layout.js';
import { readBone, readFace } from '../world/events.js';
import { readVector } from '../world/reading.js';

/** @import { Bone, Object3D } from 'three' */
/** @import { Collider } from '../colliders/collider.js' */
/** @import { Body } from '../world/body.js' */
/** @import { Registry } from '../world/registry.js' */

/** What a query found. Pass one as `target` to have it filled in place of a new one. */
export class Hit {
  /** How far the ray or the shape got, or how far the nearest point is. */
  distance = 0;
  /** On the surface that was hit. */
  point = new Vector3();
  /** Unit, in world space, and facing the query. */
  normal = new Vector3();
  /** The mesh, or the body's object where that has a single shape. Null in a new `Hit`. */
  object = /** @type {Object3D} */ (/** @type {unknown} */ (null));
  /** The body that `object` belongs to. */
  body = /** @type {Body} */ (/** @type {unknown} */ (null));
  /**
   * The triangle of a mesh or a terrain, numbered as in three.js.
   * @type {number | undefined}
   */
  faceIndex = undefined;
  /**
   * The instance of an `InstancedMesh`.
   * @type {number | undefined}
   */
  instanceId = undefined;
  /**
   * The instance of a `BatchedMesh`.
   * @type {number | undefined}
   */
  batchId = undefined;
  /**
   * The bone that moves the place that was hit.
   * @type {Bone | undefined}
   */
  bone = undefined;
  /** How much of a cast's move was made, from 0 to 1. */
  fraction = 0;
  /** How deep a shape overlaps what it hit. */
  depth = 0;
}

/**
 * Fills a hit from the block.
 * @param {Registry} registry
 * @param {number} id Of the collider.
 * @param {Hit} hit
 */
export function readHit({ engine: { block }, colliders }, id, hit) {
  const collider = /** @type {Collider} */ (colliders[id]);
  hit.distance = block[AT_DISTANCE];
  readVector(block, AT_POINT, hit.point);
  readVector(block, AT_NORMAL, hit.normal);
  hit.object = collider.object;
  hit.body = collider.body;
  hit.faceIndex = readFace(collider, block, 0);
  hit.instanceId = collider.instanceId;
  hit.batchId = collider.batchId;
  hit.bone = readBone(collider, block, 0);
  hit.fraction = block[AT_FRACTION];
  hit.depth = block[AT_DEPTH];
  return hit;
}
