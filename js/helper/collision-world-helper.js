import {
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  LineBasicMaterial,
  LineSegments,
  Object3D,
  Vector3,
} from 'three';
import { checkNumber, checkOptions, checkVector, LIMIT, writeVector } from '../checks.js';
import { AT_POINT, AT_POSITION, AT_SCALAR } from '../engine/layout.js';
import { readVector } from '../world/reading.js';
import { registryOf } from '../world/registry.js';
import { updateMatrixChain, updateOwnMatrix } from '../world/transforms.js';

/** @import { Vector3Like } from 'three' */
/** @import { CollisionWorld } from '../world/collision-world.js' */

const NAME = 'CollisionWorldHelper';
const MOST_LINES = 32768;
const FLOATS = 6 * MOST_LINES;
const NO_CENTER = { x: 0, y: 0, z: 0 };

/**
 * Draws a world as lines: AABBs in blue, OBBs in orange, shapes in green, triggers in purple and
 * contacts in red. It stops at 32,768 lines, coarse levels first.
 */
export class CollisionWorldHelper extends Object3D {
  #registry;
  #lines;
  #attributes;
  #anchor = new Vector3();
  /** The module's copy of the lines. */
  #address = 0;
  #isDisposed = false;

  /**
   * Draws the world at once. `depth` is 4 by default, and `radius` is unlimited.
   * @param {CollisionWorld} world
   * @param {{ depth?: number, center?: Vector3Like | null, radius?: number }} [options]
   */
  constructor(world, options = {}) {
    super();
    this.#registry = registryOf(world, NAME);
    checkOptions(options, NAME, ['depth', 'center', 'radius']);
    const { depth = 4, center = null, radius = Infinity } = options;
    Object.assign(this, { type: NAME });
    /** How many levels of each mesh's tree are drawn. Triangles appear with their leaves. */
    this.depth = checkNumber(depth, `${NAME}: depth`, 0, Infinity);
    /**
     * It is kept, not copied, so it may be a camera's `position`.
     * @type {Vector3Like | null}
     */
    this.center = center === null ? null : checkVector(center, `${NAME}: center`);
    /** Only what comes this near to `center`, along each axis, is drawn. */
    this.radius = checkNumber(radius, `${NAME}: radius`, 0, Infinity);

    const geometry = new BufferGeometry();
    this.#attributes = ['position', 'color'].map((name) => {
      const attribute = new BufferAttribute(new Float32Array(FLOATS), 3).setUsage(DynamicDrawUsage);
      geometry.setAttribute(name, attribute);
      return attribute;
    });
    const material = new LineBasicMaterial({ vertexColors: true, toneMapped: false });
    this.#lines = new LineSegments(geometry, material);
    this.#lines.frustumCulled = false;
    // The lines are in the scene's space, wherever the helper has been put.
    this.#lines.matrixAutoUpdate = false;
    this.#lines.raycast = () => {};
    this.add(this.#lines);
    this.#address = this.#registry.engine.allocate(2 * FLOATS, 4, NAME);
    this.update();
  }

  /** Draws the world as it stands. Call it once a frame, after `world.step`. */
  update() {
    if (this.#isDisposed) throw new Error(`${NAME}: it has been disposed of.`);
    this.#registry.checkAlive(NAME);
    const { engine } = this.#registry;
    const depth = Math.min(checkNumber(this.depth, 'CollisionWorldHelper: depth', 0, Infinity), 64);
    const radius = checkNumber(this.radius, 'CollisionWorldHelper: radius', 0, Infinity);
    writeVector(
      engine.block,
      AT_POSITION,
      this.center ?? NO_CENTER,
      'CollisionWorldHelper: center',
    );
    engine.block[AT_SCALAR] = Math.min(radius, 4 * LIMIT);
    const count = engine.exports.outline(this.#address, MOST_LINES, depth, this.center ? 1 : 0);
    for (let i = 0; i < 2; i++) {
      const attribute = this.#attributes[i];
      attribute.array.set(
        new Float32Array(engine.buffer, this.#address + 4 * FLOATS * i, 6 * count),
      );
      attribute.clearUpdateRanges();
      attribute.addUpdateRange(0, 6 * count);
      attribute.needsUpdate = count > 0;
    }
    this.#lines.geometry.setDrawRange(0, 2 * count);
    this.#place(readVector(engine.block, AT_POINT, this.#anchor));
  }

  /** Frees its buffers. It is safe to call twice. */
  dispose() {
    if (this.#isDisposed) return;
    this.#isDisposed = true;
    if (!this.#registry.isDisposed) this.#registry.engine.exports.release(this.#address);
    this.#lines.geometry.setDrawRange(0, 0);
    this.#lines.geometry.dispose();
    this.#lines.material.dispose();
  }

  /** @param {Vector3} anchor */
  #place(anchor) {
    const { matrix } = this.#lines;
    updateMatrixChain(this);
    matrix.copy(this.matrixWorld).invert();
    matrix.setPosition(anchor.applyMatrix4(matrix));
    updateOwnMatrix(this.#lines);
  }
}
