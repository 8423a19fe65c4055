// Gives a body the colliders of its objects, all at once or not at all.

import { Collider } from '../colliders/collider.js';
import { createSource } from '../colliders/sources.js';
import { CrowdSource } from '../dynamic/crowd.js';
import { dress, findWearer } from '../skin/avatar.js';
import { colliderIds, createBody, destroyBody } from './handles.js';
import { survey } from './ownership.js';
import { flipsOf, pathsTo, writeWorldMatrix } from './transforms.js';

/** @import { EventDispatcher, Object3D } from 'three' */
/** @import { Source } from '../colliders/source.js' */
/** @import { Body } from './body.js' */
/** @import { Registry } from './registry.js' */

/**
 * Makes a body the body of a controller, which then gets its events too.
 * @typedef {object} Control
 * @property {EventDispatcher<any>} controller
 * @property {(body: Body) => void} attach Sets the new body up in C. If it throws, the body is
 *   removed again. The colliders that it makes stand for the body's object.
 */

/**
 * Makes a body's colliders match its objects, creating the body in C if it is new.
 * @param {Body} body
 * @param {Control} [control]
 */
export function readBody(body, control) {
  const { object, registry } = body;
  const isNew = body.id < 0;
  const { colliding, owned, stillOmitted } = survey(body);
  // A filter is the application's code, and may have done anything.
  if (!isNew) body.checkAlive('refresh');
  else if (registry.isDisposed || registry.roots.has(object)) registry.checkAddable(object, 'add');
  const sources = colliding.map((mesh) => {
    const present = registry.sources.get(mesh);
    if (present?.body === body) return present;
    return body.isCrowd && mesh === object ? new CrowdSource(body, mesh) : createSource(body, mesh);
  });
  prepare(body, sources, control);
  if (!control) findWearer(body);
  const faults = runRefits(registry);
  if (!isNew) registry.engine.exports.body_place(body.id, writeMatrixOf(body));
  for (const source of sources) source.commit();
  registry.engine.exports.rigid_reweigh(body.id);
  takeOver(body, sources, owned);
  body.omitted = stillOmitted.length > 0 ? new WeakSet(stillOmitted) : null;
  body.isStale = true;
  body.aim?.setParts(pathsTo(object, colliding));
  if (faults.length > 0) throw faults[0];
}

/**
 * Does all that may fail, and undoes it if any does.
 * @param {Body} body
 * @param {Source[]} sources
 * @param {Control} [control]
 */
function prepare(body, sources, control) {
  const isNew = body.id < 0;
  try {
    writeMatrixOf(body);
    for (const source of sources) source.prepare();
    if (isNew) createBody(body, writeMatrixOf(body));
    for (const source of sources) source.create(isNew);
    if (control) giveToController(body, control);
  } catch (error) {
    body.registry.refits.length = 0;
    for (const source of sources) source.abandon();
    if (isNew && body.id >= 0) destroyBody(body);
    throw error;
  }
}

/**
 * Returns the errors of those that failed. Their shapes are as they were.
 * @param {Registry} registry
 */
function runRefits({ refits }) {
  const faults = [];
  for (const refit of refits.splice(0)) {
    try {
      refit();
    } catch (error) {
      faults.push(error);
    }
  }
  return faults;
}

/**
 * Gives a body these sources and no others, and takes the meshes that it owns from other bodies.
 * @param {Body} body
 * @param {Source[]} sources
 * @param {Object3D[]} owned
 */
function takeOver(body, sources, owned) {
  const { registry } = body;
  const kept = new Set(sources);
  for (const source of body.sources) if (!kept.has(source)) dropSource(source);
  for (const mesh of [body.object, ...owned]) {
    const source = registry.sources.get(mesh);
    if (source && source.body !== body) dropSource(source);
  }
  for (const source of sources) registry.sources.set(source.object, source);
  body.sources = kept;
  registry.revision++;
}

/**
 * Writes the world matrix of its object to AT_MATRIX, and returns the flips that go with it.
 * @param {Body} body
 */
function writeMatrixOf({ object, registry: { engine } }) {
  writeWorldMatrix(engine.block, object);
  return flipsOf(object);
}

/**
 * @param {Body} body
 * @param {Control} control
 */
function giveToController(body, { controller, attach }) {
  const { registry } = body;
  registry.writeGravity();
  body.controller = controller;
  dress(body);
  attach(body);
  for (const id of colliderIds(body)) {
    if (registry.colliders[id]?.body !== body)
      registry.colliders[id] = new Collider(id, body, body.object);
  }
}

/** @param {Source} source */
export function dropSource(source) {
  source.destroy();
  source.body.sources.delete(source);
  source.body.hasLostSource = true;
  source.registry.sources.delete(source.object);
}
