// Casts at all that was added to a world.

import { LOD, Object3D } from 'three';
import { isSolidMesh } from '../colliders/sources.js';
import { AT_POSITION, AT_SCALAR, AT_VECTOR } from '../engine/layout.js';
import { outOfMemory } from '../engine/status.js';
import { isCoarseLevel, walk } from '../world/ownership.js';
import { castAtInstances } from './instances.js';
import { castAtObject, hasStockInstances } from './objects.js';

/** @import { Collider } from '../colliders/collider.js' */
/** @import { Body } from '../world/body.js' */
/** @import { Registry } from '../world/registry.js' */
/** @import { Cast } from './cast.js' */

/**
 * Objects that the world's tree does not bound, and what the list was made for.
 * @type {WeakMap<Registry | Body, { stamp: unknown, objects: Object3D[] }>}
 */
const strayLists = /* @__PURE__ */ new WeakMap();

/**
 * Whether a body's colliders are its very triangles. A fitted shape may leave some outside.
 * @param {Body} body
 */
function collidesAsDrawn({ settings: { shape, skin } }) {
  return (shape === 'mesh' || shape === 'terrain') && skin !== 'bones';
}

/**
 * @param {Object3D} object
 * @param {Body} body
 */
function isCutOff(object, body) {
  const { roots, reserved } = body.registry;
  return (
    roots.has(object) || reserved.has(object) || body.omitted?.has(object) || isCoarseLevel(object)
  );
}

/**
 * A body's lines, points and sprites, and the meshes for which some other shape collides.
 * @param {Body} body
 */
function straysOf(body) {
  const known = strayLists.get(body);
  if (known?.stamp === body.sources) return known.objects;
  /** @type {Object3D[]} */
  const objects = [];
  const { filter } = body.settings;
  walk(body.object, (object) => {
    if (object !== body.object && isCutOff(object, body)) return false;
    const { raycast } = object;
    if (raycast === Object3D.prototype.raycast || raycast === LOD.prototype.raycast) return true;
    const isBounded = isSolidMesh(object) && collidesAsDrawn(body);
    if (!isBounded && (!filter || filter(object))) objects.push(object);
    return true;
  });
  strayLists.set(body, { stamp: body.sources, objects });
  return objects;
}

/**
 * @param {Object3D | null} object
 * @param {Body} body
 */
function belongsTo(object, body) {
  let node = object;
  while (node !== null && node !== body.object && !isCutOff(node, body)) node = node.parent;
  return node === body.object;
}

/** @param {Registry} registry */
function allStrays(registry) {
  const known = strayLists.get(registry);
  if (known?.stamp === registry.revision) return known.objects;
  const objects = [...registry.roots.values()].flatMap((body) =>
    straysOf(body).filter((object) => belongsTo(object, body)),
  );
  strayLists.set(registry, { stamp: registry.revision, objects });
  return objects;
}

/**
 * They are copied out because an object's own `raycast` may use the module again.
 * @param {Cast} cast
 */
function collidersOnRay({ trees: { registry }, raycaster, beam, isFirstOnly }) {
  const { block, exports } = registry.engine;
  raycaster.ray.origin.toArray(block, AT_POSITION);
  for (let i = 0; i < 3; i++) block[AT_VECTOR + i] = beam.planes[8 + i];
  block[AT_SCALAR] = beam.far;
  const count = exports.raycaster_colliders(!isFirstOnly);
  if (count < 0) throw outOfMemory('intersectWorld');
  /** @type {Collider[]} */
  const colliders = [];
  for (let i = 0; i < count; i++) {
    const collider = registry.colliders[exports.raycaster_candidate(i)];
    if (collider && collidesAsDrawn(collider.body)) colliders.push(collider);
  }
  return colliders;
}

/** @param {Cast} cast */
export function castAtWorld(cast) {
  const { layers } = cast.raycaster;
  /** @type {Set<Object3D> | undefined} */
  let castWhole;
  for (const { object, instanceId, batchId } of collidersOnRay(cast)) {
    if (!object.layers.test(layers)) continue;
    const instance = instanceId ?? batchId;
    if (instance === undefined) {
      castAtObject(cast, object);
    } else if (hasStockInstances(object)) {
      castAtInstances(cast, object, instance, instance + 1);
    } else if (!castWhole?.has(object)) {
      castWhole = (castWhole ?? new Set()).add(object);
      castAtObject(cast, object);
    }
  }
  for (const object of allStrays(cast.trees.registry)) {
    if (object.layers.test(layers)) castAtObject(cast, object);
  }
}
