import { LIMIT } from '../checks.js';
import { MeshSource, PrimitiveSource } from '../colliders/sources.js';
import { AT_POSITION } from '../engine/layout.js';
import { writePose } from './poses.js';
import { flipsOf, updateMatrixChain, updateOwnMatrix, writeWorldMatrix } from './transforms.js';

/** @import { Object3D } from 'three' */
/** @import { Source } from '../colliders/source.js' */
/** @import { Body } from './body.js' */

/**
 * Whether two matrices differ at most in their translation.
 * @param {number[]} a
 * @param {number[]} b
 */
function areParallel(a, b) {
  return (
    a[0] === b[0] &&
    a[1] === b[1] &&
    a[2] === b[2] &&
    a[4] === b[4] &&
    a[5] === b[5] &&
    a[6] === b[6] &&
    a[8] === b[8] &&
    a[9] === b[9] &&
    a[10] === b[10]
  );
}

/** Tells C before each step where a kinematic or swept body, and its colliders, are to go. */
export class Aim {
  #body;
  /**
   * The objects between the body's own and its sources.
   * @type {Object3D[]}
   */
  #parts = [];
  /** @type {Source[]} */
  #sources = [];
  /** Whether its colliders follow from the matrix of its own object alone. */
  #isOnePiece = false;
  /** That matrix at the last step. */
  #seen = [Number.NaN];

  /** @param {Body} body */
  constructor(body) {
    this.#body = body;
  }

  /**
   * Call it whenever the body's sources have changed.
   * @param {Object3D[]} parts
   */
  setParts(parts) {
    const body = this.#body;
    this.#parts = parts;
    this.#sources = [...body.sources];
    this.#isOnePiece =
      parts.length === 0 &&
      this.#sources.every(
        (one) => one.constructor === PrimitiveSource || one.constructor === MeshSource,
      );
    body.hasLostSource = false;
    body.isStale = true;
  }

  take() {
    const body = this.#body;
    const { object, registry } = body;
    if (body.hasLostSource) this.setParts(this.#parts);
    if (object.parent !== registry.freshParent) updateMatrixChain(object.parent);
    registry.freshParent = object.parent;
    updateOwnMatrix(object);
    const now = object.matrixWorld.elements;
    const seen = this.#seen;
    if (body.isStale || !areParallel(now, seen)) {
      this.#aimWhole();
    } else if (now[12] !== seen[12] || now[13] !== seen[13] || now[14] !== seen[14]) {
      if (!this.#isOnePiece || !this.#shift(now)) this.#aimWhole();
    } else if (!this.#isOnePiece) {
      this.#aimParts(false);
    }
  }

  /** Gives its object the pose that the step has corrected. */
  correct() {
    const body = this.#body;
    const wasStale = body.isStale;
    writePose(body);
    if (wasStale || !areParallel(body.object.matrixWorld.elements, this.#seen)) return;
    // It has turned as it was told to, so only its position has to be sent again.
    this.#seen[12] = Number.NaN;
    body.isStale = false;
  }

  /**
   * False for a position that is out of bounds.
   * @param {number[]} now
   */
  #shift(now) {
    const { id, registry } = this.#body;
    const { block, exports } = registry.engine;
    if (!(Math.abs(now[12]) + Math.abs(now[13]) + Math.abs(now[14]) <= LIMIT)) return false;
    for (let i = 0; i < 3; i++) block[AT_POSITION + i] = this.#seen[12 + i] = now[12 + i];
    exports.body_shift(id);
    return true;
  }

  #aimWhole() {
    const body = this.#body;
    const { object } = body;
    const { block, exports } = body.registry.engine;
    const now = object.matrixWorld.elements;
    body.isStale = true;
    for (let i = 0; i < 16; i++) this.#seen[i] = now[i];
    writeWorldMatrix(block, object);
    exports.body_aim(body.id, flipsOf(object));
    this.#aimParts(true);
  }

  /** @param {boolean} hasMoved */
  #aimParts(hasMoved) {
    const parts = this.#parts;
    const sources = this.#sources;
    // It stays stale if anything throws.
    this.#body.isStale = true;
    for (let i = 0; i < parts.length; i++) updateOwnMatrix(parts[i]);
    for (let i = 0; i < sources.length; i++) sources[i].aim(hasMoved);
    this.#body.isStale = false;
  }
}
