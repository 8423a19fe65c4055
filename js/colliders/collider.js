/** @import { Object3D } from 'three' */
/** @import { Body } from '../world/body.js' */
/** @import { SharedShape } from './shapes.js' */
/** @import { Source } from './source.js' */

/** What a collider's id stands for in hits and events. */
export class Collider {
  /** @type {number | undefined} */
  instanceId = undefined;
  /** @type {number | undefined} */
  batchId = undefined;
  /**
   * Null where a controller made it.
   * @type {Source | null}
   */
  source = null;
  /** @type {SharedShape | null} */
  shape = null;
  /** Which of its source's colliders it is. */
  slot = 0;
  /** Only the triangles of a mesh or a terrain are faces of its geometry. */
  hasFaces = false;

  /**
   * @param {number} id
   * @param {Body} body
   * @param {Object3D} object
   */
  constructor(id, body, object) {
    this.id = id;
    this.body = body;
    this.object = object;
  }
}
