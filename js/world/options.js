import {
  checkBits,
  checkBoolean,
  checkChoice,
  checkNumber,
  checkOptions,
  checkPositive,
  wrong,
} from '../checks.js';
import { writeShapeObject } from '../colliders/shape-object.js';
import {
  AT_BATCH,
  FLAG_CAN_SLEEP,
  FLAG_CONTINUOUS,
  FLAG_REPORTS_ALL,
  FLAG_SLIDES,
  FLAG_TRIGGER,
  SHAPE_KINDS,
} from '../engine/layout.js';

/** @import { Object3D } from 'three' */
/** @import { ShapeObject } from '../colliders/shape-object.js' */

/** @typedef {'mesh' | 'convex' | 'box' | 'sphere' | 'capsule' | 'torus' | 'terrain'} ShapeName */
/** @typedef {'static' | 'kinematic' | 'swept' | 'dynamic' | 'character' | 'vehicle'} BodyType */

/**
 * @typedef {object} BodyOptions
 * @property {'static' | 'kinematic' | 'swept' | 'dynamic'} [type] `'static'` by default.
 * @property {ShapeName | ShapeObject} [shape] A name is fitted to each mesh. A shape object is
 *   centred on the object and not scaled by it.
 * @property {'slide' | 'stop'} [response] What a blocked swept body does.
 * @property {boolean} [continuous] `false` tests only the pose at the end of each substep.
 * @property {boolean} [trigger] Blocks nothing, and reports entry and exit.
 * @property {number} [group] A bit set, `1` by default.
 * @property {number} [mask] The groups that it meets, all by default.
 * @property {boolean} [reportAll] A kinematic body also reports static and kinematic ones.
 * @property {(object: Object3D) => boolean} [filter] Picks the meshes that collide.
 * @property {'mesh' | 'bones'} [skin] The posed triangles, or a capsule for each bone.
 * @property {number} [mass] That of its volume of water by default.
 * @property {number} [friction] `0.5` by default.
 * @property {number} [restitution] From `0`, the default, to `1`.
 * @property {boolean} [canSleep] Whether a dynamic body at rest stops being simulated.
 */

/**
 * Options that have been checked and completed.
 * @typedef {object} Settings
 * @property {BodyType} type
 * @property {boolean} [isDynamic] Whether the solver moves it, as it does a sprung vehicle.
 * @property {ShapeName | ShapeObject | null} shape Null where a controller makes the colliders.
 * @property {number} flags
 * @property {number} group
 * @property {number} mask
 * @property {((object: Object3D) => boolean) | undefined} filter
 * @property {'mesh' | 'bones'} skin
 * @property {number} mass Zero for the default.
 * @property {number} friction
 * @property {number} restitution
 */

const TYPES = /** @type {const} */ (['static', 'kinematic', 'swept', 'dynamic']);
const NAMES = [
  'type',
  'shape',
  'response',
  'continuous',
  'trigger',
  'group',
  'mask',
  'reportAll',
  'filter',
  'skin',
  'mass',
  'friction',
  'restitution',
  'canSleep',
];

const unused = /* @__PURE__ */ new Float64Array(AT_BATCH);

/**
 * @param {ShapeName | ShapeObject} shape
 * @param {string} name
 */
function readShape(shape, name) {
  if (typeof shape === 'string') {
    return /** @type {ShapeName} */ (checkChoice(shape, `${name}: shape`, SHAPE_KINDS));
  }
  writeShapeObject(unused, shape, name);
  return { ...shape };
}

/**
 * @param {BodyOptions} options
 * @param {string} name
 */
function readFlags(options, name) {
  const { trigger = false, continuous = true, reportAll = false, canSleep = true } = options;
  const { response = 'slide' } = options;
  return (
    (checkBoolean(trigger, `${name}: trigger`) ? FLAG_TRIGGER : 0) |
    (checkBoolean(continuous, `${name}: continuous`) ? FLAG_CONTINUOUS : 0) |
    (checkBoolean(reportAll, `${name}: reportAll`) ? FLAG_REPORTS_ALL : 0) |
    (checkBoolean(canSleep, `${name}: canSleep`) ? FLAG_CAN_SLEEP : 0) |
    (checkChoice(response, `${name}: response`, ['slide', 'stop']) === 'slide' ? FLAG_SLIDES : 0)
  );
}

/**
 * @param {BodyOptions | undefined} given
 * @param {string} name Names the object in errors.
 * @returns {Settings}
 */
export function readBodyOptions(given, name) {
  const options = given === undefined ? {} : given;
  checkOptions(options, name, NAMES);
  const { type = 'static', group = 1, mask = -1, filter, skin = 'mesh' } = options;
  const { mass, friction = 0.5, restitution = 0 } = options;
  const { shape = type === 'dynamic' || options.trigger ? 'convex' : 'mesh' } = options;
  if (filter !== undefined && typeof filter !== 'function') {
    throw wrong(`${name}: filter`, 'a function', filter);
  }
  return {
    type: checkChoice(type, `${name}: type`, TYPES),
    isDynamic: type === 'dynamic',
    shape: readShape(shape, name),
    flags: readFlags(options, name),
    group: checkBits(group, `${name}: group`),
    mask: checkBits(mask, `${name}: mask`),
    filter,
    skin: checkChoice(skin, `${name}: skin`, ['mesh', 'bones']),
    mass: mass === undefined ? 0 : checkPositive(mass, `${name}: mass`),
    friction: checkNumber(friction, `${name}: friction`, 0),
    restitution: checkNumber(restitution, `${name}: restitution`, 0, 1),
  };
}
