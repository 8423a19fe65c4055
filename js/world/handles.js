// Makes and destroys the C side of a body.

import { describe } from '../checks.js';
import { AT_FRICTION, AT_MASS, AT_RESTITUTION, BODY_TYPES } from '../engine/layout.js';
import { outOfMemory } from '../engine/status.js';
import { undress } from '../skin/avatar.js';

/** @import { Body } from './body.js' */

/**
 * Makes a body in C, at AT_MATRIX.
 * @param {Body} body
 * @param {number} flips
 */
export function createBody(body, flips) {
  const moving = body.settings.isDynamic ? 'dynamic' : body.type;
  const type = body.isCrowd ? 'static' : moving;
  const { flags, group, mask, mass, friction, restitution } = body.settings;
  const { block, exports } = body.registry.engine;
  block[AT_MASS] = mass;
  block[AT_FRICTION] = friction;
  block[AT_RESTITUTION] = restitution;
  const id = exports.body_create(BODY_TYPES.indexOf(type), flags, group, mask, flips);
  if (id < 0) throw outOfMemory(describe(body.object));
  body.id = id;
  body.registry.bodies[id] = body;
}

/** @param {Body} body */
export function colliderIds(body) {
  const next = body.registry.engine.exports.collider_next;
  const ids = [];
  for (let id = next(body.id, -1); id >= 0; id = next(body.id, id)) ids.push(id);
  return ids;
}

/** @param {Body} body */
export function destroyBody(body) {
  const { registry } = body;
  const ids = colliderIds(body);
  undress(body);
  registry.engine.exports.body_remove(body.id);
  for (const id of ids) if (registry.colliders[id]) registry.retire(registry.colliders[id]);
  registry.bodies[body.id] = undefined;
  body.id = -1;
}
