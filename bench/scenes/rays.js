// Rays are packed six numbers each: the origin, then a unit direction.
import { Triangle, Vector3 } from 'three';
import { createRandom } from './random.js';

function packRays(count, aim) {
  const rays = new Float64Array(6 * count);
  const from = new Vector3();
  const to = new Vector3();
  for (let i = 0; i < count; i++) {
    aim(from, to);
    from.toArray(rays, 6 * i);
    to.sub(from)
      .normalize()
      .toArray(rays, 6 * i + 3);
  }
  return rays;
}

/** Incoherent rays from in and around a box, each at a point inside it, and how far they reach. */
export function raysThrough({ min, max }, count) {
  const { range } = createRandom(11);
  const diagonal = min.distanceTo(max);
  const pick = (point, pad) =>
    point.set(
      range(min.x - pad, max.x + pad),
      range(min.y - pad, max.y + pad),
      range(min.z - pad, max.z + pad),
    );
  const rays = packRays(count, (from, to) => {
    pick(from, 0.1 * diagonal);
    from.set(Math.fround(from.x), Math.fround(from.y), Math.fround(from.z)); // exact for every peer
    pick(to, 0);
  });
  return { rays, far: 2 * diagonal };
}

/** Rays that start 1.5 to 2.5 m off a random triangle and head roughly at it. */
export function raysAtSurface({ positions, indices }, count) {
  const random = createRandom(12);
  const triangle = new Triangle();
  const jitter = new Vector3();
  return packRays(count, (from, to) => {
    const first = 3 * Math.floor((random.next() * indices.length) / 3);
    triangle.a.fromArray(positions, 3 * indices[first]);
    triangle.b.fromArray(positions, 3 * indices[first + 1]);
    triangle.c.fromArray(positions, 3 * indices[first + 2]);
    triangle.getMidpoint(to);
    triangle.getNormal(from).multiplyScalar(random.range(1.5, 2.5)).add(to).addScalar(0.01);
    to.add(jitter.fromArray(random.direction()));
  });
}
