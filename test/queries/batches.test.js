import * as THREE from 'three';
import { CollisionWorld } from 'three-collide';
import { expect, test } from 'vitest';
import { Random } from '../support/random.js';

const material = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
const GEOMETRIES = [
  new THREE.TorusKnotGeometry(2, 0.5, 60, 8),
  new THREE.BoxGeometry(3, 2, 1),
  new THREE.CylinderGeometry(0.05, 0.05, 12, 12).rotateZ(0.7).rotateX(0.6),
];

function scatter(random, count) {
  return Array.from({ length: count }, (_, i) => {
    const mesh = new THREE.Mesh(GEOMETRIES[i % GEOMETRIES.length], material);
    mesh.position.copy(random.direction()).multiplyScalar(i && 8 * random.next());
    mesh.quaternion.setFromUnitVectors(random.direction(), random.direction());
    mesh.scale.set(random.magnitude(0.5, 2), -random.magnitude(0.5, 2), 1);
    return mesh;
  });
}

/** From inside the scene to far outside it, with directions of any length. */
function aimRays(random, count) {
  return Array.from({ length: count }, () => {
    const origin = random.direction().multiplyScalar(random.magnitude(0.5, 500));
    const aim = random.direction().multiplyScalar(5 * random.next());
    return [origin, aim.sub(origin).multiplyScalar(random.magnitude(1e-3, 1e3))];
  });
}

function castBatch(world, rays, options) {
  const numbers = Float64Array.from(rays.flat().flatMap((vector) => vector.toArray()));
  return [...world.castRays(numbers, new Float64Array(rays.length), options)];
}

test.each([1, 2, 40])(
  'a batch through %i meshes finds what THREE.Raycaster finds',
  async (count) => {
    const random = new Random(count);
    const world = await CollisionWorld.create();
    const meshes = scatter(random, count);
    for (const mesh of meshes) world.add(mesh);
    const rays = aimRays(random, 1100);
    const distances = castBatch(world, rays);
    rays.forEach(([origin, direction], i) => {
      const [hit] = new THREE.Raycaster(origin, direction.clone().normalize()).intersectObjects(
        meshes,
      );
      expect(distances[i]).toBeCloseTo(hit?.distance ?? Infinity, 8);
    });
    expect(distances.filter(Number.isFinite).length).toBeGreaterThan(100);
  },
);

test.each([0, 1, 47, 49, 65, 2500])(
  'a batch of %i gives the bits that single rays give, among all kinds of bodies',
  async (count) => {
    const random = new Random(7);
    const world = await CollisionWorld.create();
    const bodies = scatter(random, 30).map((mesh, i) =>
      world.add(mesh, {
        type: i % 2 ? 'static' : 'kinematic',
        shape: ['mesh', 'convex', 'mesh', 'sphere', 'mesh'][i % 5],
        trigger: i === 11,
        group: i % 7 ? 1 : 2,
      }),
    );
    const ground = new THREE.PlaneGeometry(30, 30, 20, 20).rotateX(-Math.PI / 2);
    world.add(new THREE.Mesh(ground.translate(0, -3, 0)), { shape: 'terrain' });
    world.add(new THREE.Object3D(), { shape: { type: 'torus', radius: 6, tube: 0.5 } });
    const rays = aimRays(random, count);
    for (const options of [{}, { far: 6 }, { far: 0 }, { mask: 1, exclude: bodies[2] }]) {
      const singles = rays.map((ray) => world.castRay(...ray, options)?.distance ?? Infinity);
      expect(castBatch(world, rays, options)).toEqual(singles);
    }
  },
);

test.each(['mesh', 'convex'])(
  'a batch at one skewed %s gives the bits that single rays give',
  async (shape) => {
    const random = new Random(8);
    const world = await CollisionWorld.create();
    const [mesh] = scatter(random, 1);
    mesh.position.set(0.5, 1, -2);
    const body = world.add(mesh, { shape, group: 2 });
    world.shiftOrigin(new THREE.Vector3(1, 0.3, 0));
    const rays = aimRays(random, 1500);
    const hitCounts = [{}, { far: 6 }, { mask: 1 }, { exclude: body }].map((options) => {
      const singles = rays.map((ray) => world.castRay(...ray, options)?.distance ?? Infinity);
      expect(castBatch(world, rays, options)).toEqual(singles);
      return singles.filter(Number.isFinite).length;
    });
    expect(hitCounts[1]).toBeGreaterThan(50);
    expect(hitCounts[0]).toBeGreaterThan(hitCounts[1]);
    expect(hitCounts.slice(2)).toEqual([0, 0]);
  },
);

test.each([1e-320, 1e-160, 1e160, 1e308])(
  'a direction of length %d is as good as any',
  async (length) => {
    const world = await CollisionWorld.create();
    world.add(new THREE.Mesh(GEOMETRIES[1]));
    const ray = [new THREE.Vector3(0.1, 5, 0.1), new THREE.Vector3(0, -length, 0)];
    expect(world.castRay(...ray).distance).toBeCloseTo(4, 12);
    expect(castBatch(world, [ray])[0]).toBeCloseTo(4, 12);
  },
);

test.each([0, -0])(
  'a ray of length %d along an axis hits the face that it starts on',
  async (far) => {
    const world = await CollisionWorld.create();
    const meshes = [0, 10, 20].map((x) => new THREE.Mesh(GEOMETRIES[1]).translateX(x));
    for (const mesh of meshes) {
      world.add(mesh);
      for (const zero of [0, -0]) {
        const ray = [
          new THREE.Vector3(1.5, 1, 0).add(mesh.position),
          new THREE.Vector3(zero, -1, zero),
        ];
        expect(world.castRay(...ray, { far }).object).toBe(mesh);
        expect(castBatch(world, [ray], { far })).toEqual([0]);
      }
    }
  },
);

test.each([3, 3000])(
  'a bad ray among %i is named before any distance is written',
  async (count) => {
    const world = await CollisionWorld.create();
    const distances = new Float64Array(count).fill(7);
    const castWith = (ray) => {
      const rays = Float64Array.from({ length: 6 * count }, (_, i) => i % 6);
      rays.set(ray, 6 * (count - 2));
      world.castRays(rays, distances);
    };
    const message = `ray ${count - 2} of rays`;
    for (let part = 0; part < 6; part++) {
      for (const value of [Number.NaN, -Infinity, ...(part < 3 ? [1.1e12, -1.1e12] : [Infinity])]) {
        expect(() => castWith([0, 0, 0, 1, 1, 1].with(part, value))).toThrow(message);
      }
    }
    expect(() => castWith([1, 1, 1, 0, -0, 0])).toThrow(message);
    expect(new Set(distances)).toEqual(new Set([7]));
    castWith([1e12, -1e12, 1e12, 1.7e308, -1.7e308, 1.7e308]);
    castWith([0, 0, 0, 0, 0, 5e-324]);
    expect(new Set(distances)).toEqual(new Set([Infinity]));
  },
);
