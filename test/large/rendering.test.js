import { Group, Matrix4, MeshBasicMaterial, PerspectiveCamera, Vector3 } from 'three';
import { anchorMesh, CollisionWorld } from 'three-collide';
import { expect, test } from 'vitest';
import { expectNear } from '../support/assertions.js';
import { Random } from '../support/random.js';
import { FAR } from '../support/stage.js';

const HUNDREDTH_MM = 1e-5;
const VERTEX = new Vector3(0.3, -0.7, 0.5);

function createMatrices(random, count) {
  const matrices = Array.from({ length: count }, () => {
    const position = random.direction().multiplyScalar(random.between(0, 50)).add(FAR.origin);
    return new Matrix4().compose(position, random.quaternion(), random.vector(-2, 2));
  });
  return { matrices, doubles: new Float64Array(matrices.flatMap((matrix) => matrix.elements)) };
}

test("relativeMatrices agrees with doubles at Earth's radius, whatever the origin", async () => {
  const world = await CollisionWorld.create();
  world.shiftOrigin(new Vector3(1e5, 0, 0));
  const { matrices, doubles } = createMatrices(new Random(1), 500);
  const floats = world.relativeMatrices(doubles, FAR.origin, new Float32Array(doubles.length));
  for (const [i, matrix] of matrices.entries()) {
    const drawn = VERTEX.clone().applyMatrix4(new Matrix4().fromArray(floats, 16 * i));
    expectNear(drawn, VERTEX.clone().applyMatrix4(matrix).sub(FAR.origin), HUNDREDTH_MM);
  }
});

test('modelViewMatrices agrees with doubles for a camera on a rig that has just moved', async () => {
  const world = await CollisionWorld.create();
  const random = new Random(2);
  const { matrices, doubles } = createMatrices(random, 500);
  const camera = new PerspectiveCamera().rotateX(1).translateZ(2);
  new Group().add(camera).rotateY(2).position.copy(FAR.origin);
  const floats = world.modelViewMatrices(doubles, camera, new Float32Array(doubles.length));
  for (const [i, matrix] of matrices.entries()) {
    const drawn = VERTEX.clone().applyMatrix4(new Matrix4().fromArray(floats, 16 * i));
    expectNear(drawn, camera.worldToLocal(VERTEX.clone().applyMatrix4(matrix)), HUNDREDTH_MM);
  }
});

test('the matrix calls check their arrays before they write', async () => {
  const world = await CollisionWorld.create();
  const [doubles, floats] = [new Float64Array(32).fill(1), new Float32Array(32)];
  expect(() => world.relativeMatrices(floats, VERTEX, floats)).toThrow(/matrices.*Float64Array/);
  expect(() => world.relativeMatrices(doubles, VERTEX, floats.subarray(16))).toThrow(RangeError);
  expect(() => world.modelViewMatrices(doubles, new Group(), floats)).toThrow(/Camera/);
  doubles[20] = Number.NaN;
  expect(() => world.relativeMatrices(doubles, VERTEX, floats)).toThrow(/matrix 1/);
  expect(floats).toEqual(new Float32Array(32));
});

test('anchorMesh keeps the millimetres of ECEF vertices, for drawing and for rays', async () => {
  const random = new Random(3);
  const points = Array.from({ length: 300 }, () => random.vector(-29, 29).add(FAR.origin));
  const positions = new Float64Array(points.flatMap((point) => point.toArray()));
  const material = new MeshBasicMaterial();
  const mesh = anchorMesh(positions, [7, 8, 9], material);
  expect(mesh.material).toBe(material);
  for (const [i, point] of points.entries()) {
    expectNear(mesh.localToWorld(mesh.getVertexPosition(i, new Vector3())), point, HUNDREDTH_MM);
  }
  const world = await CollisionWorld.create();
  world.add(mesh);
  const middle = points[7].clone().add(points[8]).add(points[9]).divideScalar(3);
  expectNear(world.castRay(FAR.origin, middle.clone().sub(FAR.origin)).point, middle, 1e-4);
});

test('anchorMesh names what is wrong', () => {
  const triangle = new Float64Array([0, 0, 0, 1, 0, 0, 0, 1, 0]);
  expect(anchorMesh(triangle).geometry.attributes.normal.getZ(0)).toBe(1);
  expect(() => anchorMesh(new Float32Array(9))).toThrow(TypeError);
  expect(() => anchorMesh(triangle.subarray(3))).toThrow(/whole/);
  expect(() => anchorMesh(triangle, [0, 1, 3])).toThrow(/indices\[2\]/);
  expect(() => anchorMesh(triangle.with(4, Infinity))).toThrow(/positions\[4\]/);
  expect(() => anchorMesh(triangle, null, 'red')).toThrow(/material/);
});
