// The queries of the main benchmark, packed for workload.c.
import { prepare as findPoses } from '../cases/meshmesh.js';
import { CHARACTER } from '../peers/common.js';
import { boundsOf } from '../scenes/mesh.js';
import { loadMesh } from '../scenes/meshes.js';
import { raysAtSurface, raysThrough } from '../scenes/rays.js';

const RAYS = 20_000;
const SWEEPS = 4_000;
const SWEEP_LENGTH = 3;

/** Seven numbers for each ray: its origin, its direction and `length`. */
const withLength = (rays, length) =>
  Array.from({ length: rays.length / 6 }, (_, i) => [...rays.subarray(6 * i, 6 * i + 6), length]);

function pack(kind, queries, { positions, indices }) {
  const parts = [
    Uint32Array.of(kind, queries.length, positions.length / 3, indices.length / 3),
    Float64Array.of(CHARACTER.radius, CHARACTER.halfHeight),
    Float64Array.from(queries.flat(2)),
    positions,
    indices,
  ];
  return {
    count: queries.length,
    bytes: Buffer.concat(parts.map(({ buffer }) => Buffer.from(buffer))),
  };
}

/** The workloads for one mesh, by title. */
export async function createWorkloads(name) {
  const mesh = await loadMesh(name);
  const { rays, far } = raysThrough(boundsOf(mesh), RAYS);
  const { apart, touching } = await findPoses({ mesh: name });
  return {
    Rays: pack(0, withLength(rays, far), mesh),
    'Capsule sweeps': pack(1, withLength(raysAtSurface(mesh, SWEEPS), SWEEP_LENGTH), mesh),
    'Meshes, apart': pack(2, apart, mesh),
    'Meshes, touching': pack(2, touching, mesh),
  };
}
