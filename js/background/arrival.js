import { shapeKey } from '../colliders/shapes.js';
import { createSource, MeshSource } from '../colliders/sources.js';
import { survey } from '../world/ownership.js';
import { Build } from './builds.js';

/** @import { BufferGeometry } from 'three' */
/** @import { SharedShape } from '../colliders/shapes.js' */
/** @import { Body } from '../world/body.js' */
/** @import { Work } from './task.js' */

/** A shape of no more corners than this is built within one slice. */
const FEW_CORNERS = 3 * 768;

/**
 * Each mesh or instance of a body whose shape comes from the cache, with its matrix in AT_MATRIX.
 * @param {Body} body
 */
function* cachedSlots(body) {
  if (typeof body.settings.shape !== 'string') return;
  for (const mesh of survey(body).colliding) {
    const source = createSource(body, mesh);
    if (!(source instanceof MeshSource)) continue;
    if (source.acquireShape !== MeshSource.prototype.acquireShape) continue;
    for (let slot = 0; slot < source.countSlots(); slot++) {
      if (!source.isUsed(slot)) continue;
      source.writeMatrix(slot);
      yield { mesh: source.mesh, kind: source.kind, ranges: source.rangesOf(slot) };
    }
  }
}

/**
 * Builds a new body's shapes in the background, and then brings it into the world all at once.
 * What the application has changed meanwhile is read then, as `add` would.
 * @param {Body} body
 * @returns {Work<Body>}
 */
export function* arrive(body) {
  const { registry } = body;
  const { shapes } = registry;
  /** @type {SharedShape[]} */
  const held = [];
  /** @type {Map<BufferGeometry, Set<string>>} */
  const started = new Map();
  const builds = [];
  try {
    for (const { mesh, kind, ranges } of cachedSlots(body)) {
      const { geometry } = mesh;
      const key = shapeKey(kind, ranges);
      const isSmall = !(ranges[ranges.length - 1] - ranges[0] > FEW_CORNERS);
      if (isSmall || shapes.find(geometry, key)) {
        held.push(shapes.acquire(geometry, ranges, kind, mesh));
      } else if (!started.get(geometry)?.has(key)) {
        started.set(geometry, (started.get(geometry) ?? new Set()).add(key));
        const build = new Build(registry, mesh, ranges, kind);
        builds.push(build);
        yield* build.start();
      }
      yield;
    }
    for (const build of builds) held.push(yield* build.finish());
    if (registry.pending.get(body.object) === body) registry.enter(body);
    return body;
  } finally {
    for (const shape of held) shapes.release(shape);
  }
}
