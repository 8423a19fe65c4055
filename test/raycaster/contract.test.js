import * as THREE from 'three';
import { CollisionRaycaster, CollisionWorld } from 'three-collide';
import { describe, expect, test } from 'vitest';
import { hasModels, loadModel, models, modelsNote } from '../support/models.js';
import { Random } from '../support/random.js';
import { group } from '../support/scenes.js';
import { compare, expectSameHits, raysThrough } from './compare.js';

const { FrontSide, BackSide, DoubleSide, Mesh, Vector3 } = THREE;
const world = await CollisionWorld.create();
const material = (side) => new THREE.MeshBasicMaterial({ side });
const knot = () => new THREE.TorusKnotGeometry(1, 0.4, 40, 8);
const down = (x = 0.1, z = 0.2) =>
  new CollisionRaycaster(world, new Vector3(x, 9, z), new Vector3(0, -1, 0));

function strew(random) {
  const scale = random.vector(0.5, 1.5).setX(random.pick([-1, 1, 2]));
  return new THREE.Matrix4().compose(random.vector(-4, 4), random.quaternion(), scale);
}

describe('the same hits as THREE.Raycaster', () => {
  test.each([FrontSide, BackSide, DoubleSide])(
    'side %i, mirrored and stretched, near and far',
    (side) => {
      const random = new Random(side);
      for (const distance of [0, 6378137]) {
        const scene = group();
        for (const geometry of [knot(), knot().toNonIndexed(), new THREE.BoxGeometry(2, 3, 4)]) {
          const mesh = new Mesh(geometry, material(side));
          mesh.applyMatrix4(strew(random));
          scene.add(mesh);
        }
        scene.position.setScalar(distance);
        expect(compare(world, scene)).toBeGreaterThan(30);
        expect(compare(world, scene, { near: 4, far: 9 })).toBeGreaterThan(5);
      }
    },
  );

  test('rays through vertices and along axes hit every triangle that meets there', () => {
    const mesh = new Mesh(new THREE.BoxGeometry(4, 4, 4, 4, 4, 4), material(DoubleSide));
    const { position } = mesh.geometry.attributes;
    const vertices = Array.from({ length: position.count }, (_, i) =>
      new Vector3().fromBufferAttribute(position, i),
    );
    const rays = vertices.flatMap((vertex) => [
      [new Vector3(), vertex.clone().normalize()],
      [vertex, new Vector3(0, -1, 0)],
    ]);
    mesh.geometry.boundingSphere = new THREE.Sphere(new Vector3(), 9);
    expect(compare(world, mesh, { rays })).toBeGreaterThan(2 * rays.length);
  });

  test('interleaved, quantised, half-float and far-baked positions, and a second uv', () => {
    const source = knot().attributes.position;
    const padded = Float32Array.from(
      { length: 4 * source.count },
      (_, i) => source.array[3 * (i >> 2) + (i % 4)],
    );
    const positions = [
      new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(padded, 4), 3, 0),
      new THREE.BufferAttribute(
        Int16Array.from(source.array, (value) => value * 15000),
        3,
        true,
      ),
      new THREE.Float16BufferAttribute(source.array.map(THREE.DataUtils.toHalfFloat), 3),
      new THREE.BufferAttribute(
        source.array.map((value) => 100 * value + 4e6),
        3,
      ),
    ];
    for (const position of positions) {
      const geometry = knot().setAttribute('position', position).deleteAttribute('normal');
      geometry.setAttribute('uv1', geometry.attributes.uv);
      expect(compare(world, new Mesh(geometry))).toBeGreaterThan(50);
    }
  });

  test('groups that overlap, leave gaps or start in mid-triangle, under any draw range', () => {
    const geometry = knot();
    for (const run of [
      [900, 600, 1],
      [0, 1000, 0],
      [1601, 200, 2],
    ])
      geometry.addGroup(...run);
    const materials = [FrontSide, BackSide, DoubleSide].map(material);
    const scene = group(new Mesh(geometry, materials), new Mesh(geometry).translateX(1));
    for (const range of [
      [0, Infinity],
      [360, 720],
      [301, 1400],
      [300, 1001],
    ]) {
      geometry.setDrawRange(...range);
      expect(compare(world, scene)).toBeGreaterThan(20);
    }
  });

  test('instances and batches, with some hidden, deleted or beyond the count', () => {
    const random = new Random(4);
    const copies = new THREE.InstancedMesh(knot(), material(FrontSide), 12);
    const batch = new THREE.BatchedMesh(12, 2000, 6000, material(DoubleSide));
    const ids = [knot(), new THREE.BoxGeometry(2, 2, 2)].map((geometry) =>
      batch.addGeometry(geometry),
    );
    for (let i = 0; i < 12; i++) {
      copies.setMatrixAt(i, strew(random));
      batch.setMatrixAt(batch.addInstance(ids[i % 2]), strew(random));
    }
    copies.count = 10;
    batch.setVisibleAt(3, false).deleteInstance(4);
    const scene = group(copies, batch).rotateY(1).translateX(5);
    expect(compare(world, scene)).toBeGreaterThan(200);
    batch.deleteGeometry(ids[0]).optimize();
    expect(compare(world, scene)).toBeGreaterThan(100);
  });

  test('lines, points, morphs, layers and objects with a raycast of their own', () => {
    const morphed = knot();
    morphed.morphAttributes.position = [knot().scale(2, 1, 1).attributes.position];
    const meshes = [morphed, knot(), knot(), knot()].map((geometry) => new Mesh(geometry));
    meshes[0].morphTargetInfluences[0] = 0.5;
    meshes[1].add(new Mesh(knot()).rotateX(1)).layers.set(1);
    meshes[2].add(new Mesh(knot())).raycast = () => false;
    meshes[3].getVertexAttribute = function (name, index, target) {
      return Mesh.prototype.getVertexAttribute.call(this, name, index, target).multiplyScalar(0.5);
    };
    const box = new THREE.BoxGeometry();
    const scene = group(...meshes, new THREE.Line(box), new THREE.Points(box));
    expect(compare(world, scene)).toBeGreaterThan(500);
  });

  test('a raycast that calls the raycaster again', () => {
    const inner = new Mesh(knot());
    const outer = new THREE.Object3D();
    outer.raycast = (raycaster, hits) => raycaster.intersectObject(inner, false, hits);
    expect(
      compare(world, group(new Mesh(knot()).rotateY(1), outer, new Mesh(knot()).rotateX(1))),
    ).toBeGreaterThan(200);
  });

  test('a list is appended to and sorted, and children can be left out', () => {
    const mesh = new Mesh(new THREE.BoxGeometry()).add(new Mesh(new THREE.SphereGeometry(2)));
    const raycaster = down();
    const stock = new THREE.Raycaster(raycaster.ray.origin, raycaster.ray.direction);
    const list = [{ distance: 100, object: mesh }];
    const expected = stock.intersectObjects([mesh, mesh], false, [...list]);
    expect(raycaster.intersectObjects([mesh, mesh], false, list)).toBe(list);
    expectSameHits(list, expected);
    expect(list).toHaveLength(3);
  });
});

describe('the stock faults are not repeated', () => {
  test('moved instances and sheared meshes are hit', () => {
    const copies = new THREE.InstancedMesh(new THREE.BoxGeometry(), material(FrontSide), 2);
    copies.computeBoundingSphere();
    copies.setMatrixAt(1, new THREE.Matrix4().makeTranslation(500, 0, 0));
    expect(down(500.1).intersectObject(copies)).toMatchObject([{ instanceId: 1, distance: 8.5 }]);
    const sheared = group(new Mesh(new THREE.SphereGeometry()).rotateY(Math.PI / 4));
    sheared.scale.set(10, 1, 1);
    sheared.updateMatrixWorld();
    expect(down(9.5, 0.01).intersectObject(sheared)).toHaveLength(1);
  });

  test('a plane with no thickness to its scale is hit, from its front only', () => {
    const plane = new Mesh(new THREE.PlaneGeometry(2, 2, 3, 3)).rotateX(-Math.PI / 2);
    plane.updateMatrixWorld();
    const [expected] = down().intersectObject(plane);
    plane.scale.z = 0;
    plane.updateMatrixWorld();
    const [hit, ...others] = down().intersectObject(plane);
    expect(others).toEqual([]);
    expect(hit.face).toEqual(expected.face);
    for (const field of ['point', 'uv', 'normal', 'barycoord']) {
      expect(hit[field].distanceTo(expected[field])).toBeLessThan(1e-12);
    }
    plane.rotateX(Math.PI).updateMatrixWorld();
    expect(down().intersectObject(plane)).toEqual([]);
  });

  test('a NaN ray, and a group with no material, hit nothing', () => {
    expect(down(NaN).intersectObject(new Mesh(new THREE.BoxGeometry()))).toEqual([]);
    expect(
      down().intersectObject(new Mesh(new THREE.BoxGeometry(), [material(DoubleSide)])),
    ).toEqual([]);
  });

  test('an LOD is hit once, on the level for the distance', () => {
    const levels = [1, 2].map((size) => new Mesh(new THREE.BoxGeometry(size, size, size)));
    const lod = new THREE.LOD().addLevel(levels[0], 0).addLevel(levels[1], 20);
    const raycaster = down();
    expect(raycaster.intersectObject(lod).map((hit) => hit.distance)).toEqual([8.5]);
    raycaster.ray.origin.y = 30;
    expect(raycaster.intersectObject(lod).map((hit) => hit.distance)).toEqual([
      expect.closeTo(29, 12),
    ]);
  });

  test('an instance is hit as its morph shapes it', () => {
    const geometry = new THREE.BoxGeometry();
    geometry.morphAttributes.position = [new THREE.BoxGeometry(1, 5, 1).attributes.position];
    const copies = new THREE.InstancedMesh(geometry, material(FrontSide), 1);
    copies.setMorphAt(0, { morphTargetInfluences: [0.5] });
    expect(down().intersectObject(copies)).toMatchObject([{ instanceId: 0, distance: 7.5 }]);
  });
});

test('wrong arguments are named', async () => {
  expect(() => new CollisionRaycaster({})).toThrow(/world must be a CollisionWorld/);
  expect(() => down().intersectObject(null)).toThrow(/object must be an Object3D/);
  expect(() => down().intersectObjects(group())).toThrow(/objects must be an array/);
  const broken = new Mesh(new THREE.BoxGeometry());
  broken.geometry.index.array[0] = 99;
  expect(() => down().intersectObject(broken)).toThrow(/past the last vertex/);
  const gone = await CollisionWorld.create();
  const raycaster = new CollisionRaycaster(gone);
  gone.dispose();
  expect(() => raycaster.intersectWorld()).toThrow(/disposed/);
});

describe.skipIf(!hasModels)(`real models${modelsNote}`, () => {
  test.each(models.map((entry) => entry.file))('%s gives the same hits', async (file) => {
    const { scene } = await loadModel(file);
    const rays = raysThrough(scene, 60);
    for (const mesh of scene.getObjectsByProperty('isMesh', true)) {
      rays.push(...raysThrough(mesh, 3).slice(0, rays.length < 150 ? 3 : 0));
    }
    expect(compare(world, scene, { rays })).toBeGreaterThan(0);
  });
});
