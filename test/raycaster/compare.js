// THREE.Raycaster is the oracle: every field of every hit must be equal, to the bit.
import { isDeepStrictEqual } from 'node:util';
import { Box3, Raycaster } from 'three';
import { CollisionRaycaster } from 'three-collide';
import { expect } from 'vitest';
import { Random } from '../support/random.js';

const plain = (hits) => hits.map((hit) => ({ ...hit, object: hit.object.id }));

export function expectSameHits(actual, expected) {
  if (!isDeepStrictEqual(plain(actual), plain(expected))) {
    expect(plain(actual)).toStrictEqual(plain(expected));
  }
}

/** Rays from in and around an object's bounds, at points inside them. */
export function raysThrough(object, count) {
  const random = new Random(count);
  const bounds = new Box3().setFromObject(object, true);
  const around = bounds.clone().expandByScalar(0.2 * bounds.min.distanceTo(bounds.max));
  return Array.from({ length: count }, () => {
    const origin = random.pointIn(around);
    return [origin, random.pointIn(bounds).sub(origin).normalize()];
  });
}

/** Compares all hits and the first hit of each ray, and returns how many hits there were. */
export function compare(world, object, { rays, near, far, cast, oracle = object } = {}) {
  object.updateMatrixWorld(true);
  let count = 0;
  for (const [origin, direction] of rays ?? raysThrough(object, 200)) {
    const expected = new Raycaster(origin, direction, near, far).intersectObject(oracle);
    const raycaster = new CollisionRaycaster(world, origin, direction, near, far);
    const run = () => (cast ? cast(raycaster) : raycaster.intersectObject(object));
    expectSameHits(run(), expected);
    raycaster.firstHitOnly = true;
    expectSameHits(run(), expected.slice(0, 1));
    count += expected.length;
  }
  return count;
}
