import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import * as THREE from 'three';
import { CollisionRaycaster, CollisionWorld } from 'three-collide';
import { describe, expect, test, vi } from 'vitest';
import { Random } from '../support/random.js';
import { beams, group } from '../support/scenes.js';
import { compare } from './compare.js';

const { Mesh, Vector3 } = THREE;
const cast = (raycaster) => raycaster.intersectWorld();
const globe = () => new Mesh(new THREE.SphereGeometry(1, 64, 32));

async function setUp() {
  const world = await CollisionWorld.create();
  const raycaster = new CollisionRaycaster(world, new Vector3(0.1, 9, 0.2), new Vector3(0, -1, 0));
  return { world, raycaster };
}

function props(seed, count) {
  const random = new Random(seed);
  const geometry = new THREE.TorusGeometry(1, 0.4, 6, 10);
  return group(
    ...Array.from({ length: count }, () => {
      const mesh = new Mesh(geometry);
      mesh.position.copy(random.vector(-5, 5));
      mesh.quaternion.copy(random.quaternion());
      return mesh;
    }),
  );
}

test.each(['add', 'addAsync'])(
  'long diagonal triangles are each hit once, after %s',
  async (add) => {
    const { world } = await setUp();
    const rods = beams(new Random(4), { thickness: 0.1 });
    await world[add](rods);
    expect(compare(world, rods)).toBeGreaterThan(200);
  },
);

describe('intersectWorld', () => {
  test('hits what is drawn, whatever collides in its place', async () => {
    const { world } = await setUp();
    const parts = [1, 2, 3, 4].map((seed) => props(seed, 10));
    const copies = new THREE.InstancedMesh(
      new THREE.BoxGeometry(),
      new THREE.MeshBasicMaterial(),
      30,
    );
    for (let i = 0; i < 30; i++)
      copies.setMatrixAt(i, new THREE.Matrix4().setPosition(new Random(i).vector(-5, 5)));
    const scene = group(
      ...parts,
      copies,
      new THREE.Line(
        new THREE.BufferGeometry().setFromPoints([new Vector3(), new Vector3(3, 3, 0)]),
      ),
    );
    world.add(scene);
    world.add(parts[0], { type: 'kinematic', shape: 'sphere' });
    world.add(parts[1], { shape: { type: 'sphere', radius: 0.1 } });
    world.add(parts[2], { trigger: true });
    expect(compare(world, scene, { cast })).toBeGreaterThan(150);
    expect(compare(world, scene, { cast, near: 3, far: 10 })).toBeGreaterThan(30);

    for (const object of [parts[0], parts[1].children[0], parts[3], scene.children[5]]) {
      world.remove(object);
    }
    const oracle = new THREE.Object3D();
    oracle.children = [...parts[1].children.slice(1), parts[2], copies];
    expect(compare(world, scene, { cast, oracle })).toBeGreaterThan(50);
  });

  test('follows a shifted origin', async () => {
    const { world } = await setUp();
    const scene = props(1, 30);
    scene.position.x = 6378137;
    world.add(scene);
    scene.position.x = 0;
    world.shiftOrigin(new Vector3(6378137, 0, 0));
    expect(compare(world, scene, { cast })).toBeGreaterThan(50);
  });

  test('reads no mesh that lies away from the ray', async () => {
    const { world, raycaster } = await setUp();
    const [near, away] = [globe(), globe().translateX(50)];
    world.add(group(near, away));
    raycaster.intersectWorld();
    const spy = vi.spyOn(away.layers, 'test');
    expect(raycaster.intersectWorld().map((hit) => hit.object)).toEqual([near]);
    expect(spy).not.toHaveBeenCalled();
  });
});

describe('trees', () => {
  test('are shared with the world, and outlive their body until the geometry is disposed of', async () => {
    const { world, raycaster } = await setUp();
    const mesh = globe();
    world.add(mesh);
    const withTree = world.stats.bytesInUse;
    raycaster.intersectObject(mesh);
    world.remove(mesh);
    expect(Math.abs(world.stats.bytesInUse - withTree)).toBeLessThan(0.02 * withTree);
    mesh.geometry.dispose();
    expect(world.stats.bytesInUse).toBeLessThan(0.1 * withTree);
    expect(raycaster.intersectObject(mesh)).toHaveLength(1);
  });

  test('stay with a body whose geometry is disposed of', async () => {
    const { world, raycaster } = await setUp();
    const mesh = globe();
    raycaster.intersectObject(mesh);
    world.add(mesh);
    mesh.geometry.dispose();
    expect(world.castRay(raycaster.ray.origin, raycaster.ray.direction).object).toBe(mesh);
  });

  test('are freed when their geometry is collected', async () => {
    setFlagsFromString('--expose-gc');
    const collect = runInNewContext('gc');
    const { world, raycaster } = await setUp();
    (() => raycaster.intersectObject(globe()).length)();
    const withTree = world.stats.bytesInUse;
    expect(withTree).toBeGreaterThan(100_000);
    await vi.waitFor(() => {
      collect();
      expect(world.stats.bytesInUse).toBeLessThan(0.1 * withTree);
    }, 10_000);
  });

  test.each([false, true])('follow edited vertices and indices (added: %s)', async (isAdded) => {
    const { world, raycaster } = await setUp();
    const mesh = globe();
    if (isAdded) world.add(mesh);
    const { origin, direction } = raycaster.ray;
    const [{ distance }] = raycaster.intersectObject(mesh);
    for (let round = 1; round < 4; round++) {
      mesh.geometry.translate(0, 2, 0);
      expect(raycaster.intersectObject(mesh)[0].distance).toBeCloseTo(distance - 2 * round, 5);
    }
    mesh.geometry.index.array.reverse();
    mesh.geometry.index.needsUpdate = true;
    expect(compare(world, mesh)).toBeGreaterThan(50);
    if (isAdded) expect(world.castRay(origin, direction).distance).toBeCloseTo(distance, 9);
  });

  test('leave no listener on a geometry once the world is disposed of', async () => {
    const { world, raycaster } = await setUp();
    const mesh = globe();
    const added = vi.spyOn(mesh.geometry, 'addEventListener');
    raycaster.intersectObject(mesh);
    world.dispose();
    expect(mesh.geometry.hasEventListener(...added.mock.calls[0])).toBe(false);
  });
});
