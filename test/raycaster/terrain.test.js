import { DoubleSide, Mesh, MeshBasicMaterial, PlaneGeometry, Raycaster } from 'three';
import { CollisionWorld } from 'three-collide';
import { expect, test } from 'vitest';
import { Random } from '../support/random.js';
import { raysThrough } from './compare.js';

test.each([
  ['upright', (geometry) => geometry],
  ['laid flat', (geometry) => geometry.rotateX(-Math.PI / 2)],
  ['unindexed', (geometry) => geometry.rotateX(-Math.PI / 2).toNonIndexed()],
  ['turned and moved', (geometry) => geometry.rotateX(1).rotateY(2).translate(900, 40, -70)],
])('rays hit the faces of a terrain that THREE.Raycaster does: %s', async (_, arrange) => {
  const random = new Random(1);
  const geometry = new PlaneGeometry(60, 35, 70, 45);
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; i++) position.setZ(i, random.between(1, 3));
  const mesh = new Mesh(arrange(geometry), new MeshBasicMaterial({ side: DoubleSide }));
  const world = await CollisionWorld.create();
  world.add(mesh, { shape: 'terrain' });
  let hitCount = 0;
  for (const [origin, direction] of raysThrough(mesh, 100)) {
    const [expected] = new Raycaster(origin, direction).intersectObject(mesh);
    const hit = world.castRay(origin, direction);
    expect(hit?.faceIndex).toBe(expected?.faceIndex);
    if (!hit) continue;
    hitCount++;
    expect(Math.abs(hit.point.sub(expected.point).dot(hit.normal))).toBeLessThan(2e-4);
  }
  expect(hitCount).toBeGreaterThan(20);
});
