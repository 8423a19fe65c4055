// A kinematic body under a controller's object, such as an animated figure or the sword in its
// hand, lies inside that controller's own collider. The two must never meet.

import { FLAG_TRIGGER } from '../engine/layout.js';
import { bodyAbove, walk } from '../world/ownership.js';

/** @import { Body } from '../world/body.js' */

/** @type {WeakMap<Body, Body>} */
const wearers = /* @__PURE__ */ new WeakMap();

/** @param {Body} body */
function isController({ type }) {
  return type === 'character' || type === 'vehicle';
}

/**
 * @param {Body} body
 * @param {Body | undefined} wearer
 */
function setWearer(body, wearer) {
  if (body.type !== 'kinematic' || body.settings.flags & FLAG_TRIGGER) return;
  if (wearer) wearers.set(body, wearer);
  else wearers.delete(body);
  body.registry.engine.exports.body_set_wearer(body.id, wearer?.id ?? -1);
}

/**
 * For a body that has just been added or refreshed.
 * @param {Body} body
 */
export function findWearer(body) {
  if (body.type !== 'kinematic') return;
  const { roots } = body.registry;
  let above = bodyAbove(body.object, roots);
  while (above && !isController(above)) above = bodyAbove(above.object, roots);
  setWearer(body, above);
}

/**
 * For a new controller's body, before it is freed from what it overlaps.
 * @param {Body} wearer
 */
export function dress(wearer) {
  if (!isController(wearer)) return;
  walk(wearer.object, (object) => {
    const body = wearer.registry.roots.get(object);
    if (body) setWearer(body, wearer);
    return !body || !isController(body);
  });
}

/**
 * For a body that is about to be destroyed.
 * @param {Body} wearer
 */
export function undress(wearer) {
  if (!isController(wearer)) return;
  for (const body of wearer.registry.roots.values()) {
    if (wearers.get(body) === wearer) setWearer(body, undefined);
  }
}
