// Checks a vehicle's options, and measures what they leave out.

import { Box3, Matrix4, Quaternion, Vector3 } from 'three';
import {
  checkChoice,
  checkNumber,
  checkObject3D,
  checkOptions,
  checkPositive,
  checkVector,
  describe,
  wrong,
} from '../checks.js';
import { WHEEL_LIMIT } from '../engine/layout.js';
import { walk } from '../world/ownership.js';
import { updateMatrixChain, updateOwnMatrix } from '../world/transforms.js';

/** @import { Mesh, Object3D, Vector3Like } from 'three' */

/**
 * @typedef {object} VehicleOptions
 * @property {'follow' | 'suspension'} [mode] `'follow'` by default.
 * @property {Vector3Like} [forward] In the chassis's own space. +Z by default, as in glTF.
 * @property {number} [length] Of its box, which defaults to its bounds.
 * @property {number} [width] Of its box, which defaults to its bounds.
 * @property {number} [height] Of its roof above the ground.
 * @property {number} [clearance] Of its box above the ground. `0.3` by default.
 * @property {number} [maxSpeed] `30` by default.
 * @property {number} [acceleration] `8` by default.
 * @property {number} [maxSteeringAngle] `0.6` by default.
 * @property {Object3D[]} [wheels] Their places and bounds give axles and radii.
 * @property {number} [mass] `1200` by default.
 * @property {{ travel?: number, frequency?: number, dampingRatio?: number }} [suspension]
 *   In metres and hertz. By default `frequency` is `2`, `dampingRatio` is `0.5`, and `travel` is
 *   `0.2` or twice the sag, whichever is more.
 * @property {number} [group] A bit set, `1` by default.
 * @property {number} [mask] The groups that it meets, all by default.
 */

/**
 * @typedef {object} WheelMeasures
 * @property {Object3D} object
 * @property {Vector3} center In the chassis's frame, without its scale.
 * @property {number} radius
 */

const OPTIONS = [
  'mode',
  'forward',
  'length',
  'width',
  'height',
  'clearance',
  'maxSpeed',
  'acceleration',
  'maxSteeringAngle',
  'wheels',
  'mass',
  'suspension',
  'group',
  'mask',
];
const GREATEST_SIZE = 1e4;

/**
 * The bounds of the meshes under `root`, in the space that `toFrame` leads to from the world's.
 * @param {Object3D} root
 * @param {Matrix4} toFrame
 */
function measure(root, toFrame) {
  const bounds = new Box3();
  const matrix = new Matrix4();
  const point = new Vector3();
  updateMatrixChain(root);
  walk(root, (object) => {
    const node = /** @type {Mesh} */ (object);
    updateOwnMatrix(node);
    const position = node.isMesh ? node.geometry?.attributes?.position : undefined;
    if (!position?.array) return true;
    matrix.multiplyMatrices(toFrame, node.matrixWorld);
    for (let i = 0; i < position.count; i++) {
      point.fromBufferAttribute(position, i).applyMatrix4(matrix);
      if (Number.isFinite(point.lengthSq())) bounds.expandByPoint(point);
    }
    return true;
  });
  return bounds;
}

/**
 * @param {Vector3Like | undefined} given
 * @param {string} name
 */
function readForward(given, name) {
  const forward = new Vector3(0, 0, 1);
  if (given !== undefined) forward.copy(checkVector(given, `${name}: forward`)).setY(0);
  if (forward.lengthSq() < 1e-12)
    throw wrong(`${name}: forward`, 'a direction across local Y', given, true);
  return forward.normalize();
}

/**
 * @param {Object3D[]} wheels
 * @param {Matrix4} toFrame
 * @param {Matrix4} axes From left, up and forward to the chassis's own axes.
 * @param {string} name
 * @returns {WheelMeasures[]}
 */
function measureWheels(wheels, toFrame, axes, name) {
  if (!Array.isArray(wheels)) throw wrong(`${name}: wheels`, 'an array of Object3Ds', wheels);
  checkNumber(wheels.length, `${name}: the number of wheels`, 0, WHEEL_LIMIT);
  // Unlike `map`, this visits the holes of a sparse array.
  return Array.from(wheels, (object, index) => {
    const bounds = measure(checkObject3D(object, `${name}: wheels[${index}]`), toFrame);
    const center = bounds.isEmpty()
      ? new Vector3().setFromMatrixPosition(object.matrixWorld).applyMatrix4(toFrame)
      : bounds.getCenter(new Vector3());
    const size = bounds.getSize(new Vector3());
    // With nothing to measure, it reaches the ground.
    const radius = Math.max(size.y, size.z) / 2 || center.y;
    if (!(radius > 0))
      throw new RangeError(`${name}: the wheel ${describe(object)} has no radius.`);
    return { object, center: center.applyMatrix4(axes), radius };
  });
}

/**
 * @param {VehicleOptions} options
 * @param {string} name
 */
function readSprings({ mode, wheels, suspension = {} }, name) {
  const subject = `${name}: suspension`;
  checkOptions(suspension, subject, ['travel', 'frequency', 'dampingRatio']);
  if (mode === 'suspension' && !wheels?.length) {
    throw new RangeError(`${name}: mode 'suspension' needs wheels.`);
  }
  const { frequency = 2, dampingRatio = 0.5 } = suspension;
  checkNumber(frequency, `${subject}.frequency`, 0.1, 100);
  const sag = 9.81 / (2 * Math.PI * frequency) ** 2;
  const { travel = Math.max(0.2, 2 * sag) } = suspension;
  return {
    frequency,
    travel: checkNumber(travel, `${subject}.travel`, 1e-3, GREATEST_SIZE),
    dampingRatio: checkNumber(dampingRatio, `${subject}.dampingRatio`, 0, 100),
  };
}

/**
 * @param {Object3D} chassis
 * @param {VehicleOptions} options
 * @param {string} name
 */
export function readVehicleOptions(chassis, options, name) {
  checkOptions(options, name, OPTIONS);
  const {
    mode = 'follow',
    clearance = 0.3,
    maxSpeed = 30,
    acceleration = 8,
    maxSteeringAngle = 0.6,
    wheels = [],
  } = options;
  const forward = readForward(options.forward, name);
  const up = new Vector3(0, 1, 0);
  const axes = new Matrix4().makeBasis(new Vector3().crossVectors(up, forward), up, forward);
  const position = new Vector3();
  const rotation = new Quaternion();
  updateMatrixChain(chassis);
  chassis.matrixWorld.decompose(position, rotation, new Vector3());
  const toFrame = new Matrix4()
    .compose(position, rotation, new Vector3(1, 1, 1))
    .multiply(axes)
    .invert();
  const bounds = measure(chassis, toFrame);
  if (bounds.isEmpty() && [options.length, options.width, options.height].includes(undefined)) {
    throw new RangeError(`${name}: it has no mesh to measure, so give length, width and height.`);
  }
  const {
    length = 2 * Math.max(bounds.max.z, -bounds.min.z),
    width = 2 * Math.max(bounds.max.x, -bounds.min.x),
    height = bounds.max.y,
  } = options;
  checkNumber(clearance, `${name}: clearance`, 0, GREATEST_SIZE);
  checkNumber(height, `${name}: height`, 1e-3, GREATEST_SIZE);
  return {
    mode: checkChoice(mode, `${name}: mode`, /** @type {const} */ (['follow', 'suspension'])),
    forward,
    rotation,
    length: checkNumber(length, `${name}: length`, 1e-3, GREATEST_SIZE),
    width: checkNumber(width, `${name}: width`, 1e-3, GREATEST_SIZE),
    // One that is lower than its clearance has its box on top of that.
    height: height > clearance + 1e-3 ? height : clearance + height,
    clearance,
    maxSpeed: checkPositive(maxSpeed, `${name}: maxSpeed`),
    acceleration: checkPositive(acceleration, `${name}: acceleration`),
    maxSteeringAngle: checkNumber(maxSteeringAngle, `${name}: maxSteeringAngle`, 0, 1.5),
    wheels: measureWheels(wheels, toFrame, axes, name),
    springs: readSprings(options, name),
  };
}
