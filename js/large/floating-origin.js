import { EventDispatcher, Matrix3, Vector3 } from 'three';
import { checkNumber, checkObject3D, checkOptions, checkVector } from '../checks.js';
import { updateBelow } from '../world/poses.js';
import { registryOf } from '../world/registry.js';
import { updateMatrixChain } from '../world/transforms.js';

/** @import { Object3D } from 'three' */
/** @import { CollisionWorld } from '../world/collision-world.js' */

/** @typedef {{ shift: { offset: Vector3 } }} ShiftEventMap */

const NAME = 'FloatingOrigin';

/**
 * @param {Object3D} object
 * @param {Object3D} root
 */
function isUnder(object, root) {
  /** @type {Object3D | null} */
  let node = object;
  while (node && node !== root) node = node.parent;
  return node === root;
}

/**
 * Moves an object by `-offset` in the scene's space.
 * @param {Object3D} object
 * @param {Vector3} offset
 */
function moveBack(object, offset) {
  const local = offset.clone();
  updateMatrixChain(object);
  if (object.parent && object.matrixWorldAutoUpdate) {
    local.applyMatrix3(new Matrix3().setFromMatrix4(object.parent.matrixWorld).invert());
  }
  object.position.sub(local);
  const matrix = object.matrixWorldAutoUpdate ? object.matrix : object.matrixWorld;
  matrix.setPosition(new Vector3().setFromMatrixPosition(matrix).sub(local));
  object.matrixWorldNeedsUpdate = true;
  updateMatrixChain(object);
  updateBelow(object, null);
}

/**
 * Keeps the camera near the scene's origin, where floats are fine enough to draw with.
 * @extends {EventDispatcher<ShiftEventMap>}
 */
export class FloatingOrigin extends EventDispatcher {
  #eye = new Vector3();

  /**
   * Nothing moves until the first `update`.
   * @param {CollisionWorld} world
   * @param {Object3D} root Objects live under it, in absolute coordinates.
   * @param {Object3D} camera
   * @param {{ threshold?: number }} [options]
   */
  constructor(world, root, camera, options = {}) {
    super();
    registryOf(world, NAME);
    checkOptions(options, NAME, ['threshold']);
    const { threshold = 1000 } = options;
    /**
     * The world whose origin it shifts.
     * @readonly
     */
    this.world = world;
    /**
     * The group that it moves.
     * @readonly
     */
    this.root = checkObject3D(root, `${NAME}: root`);
    /** What it keeps near the origin. */
    this.camera = checkObject3D(camera, `${NAME}: camera`);
    /** How far the camera may get from the scene's origin. */
    this.threshold = checkNumber(threshold, `${NAME}: threshold`, 0, Infinity);
  }

  /** Shifts the origin to the camera if that has strayed too far. Call it once a frame. */
  update() {
    const { world, root, camera } = this;
    world.registry.checkAlive(NAME);
    updateMatrixChain(camera);
    const eye = this.#eye.setFromMatrixPosition(camera.matrixWorld);
    checkVector(eye, "FloatingOrigin: the camera's position");
    if (!(eye.length() > this.threshold)) return;
    const offset = eye.clone();
    world.shiftOrigin(offset);
    moveBack(root, offset);
    if (!isUnder(camera, root)) moveBack(camera, offset);
    this.dispatchEvent({ type: 'shift', offset });
  }
}
