// Uses each part of three.js that the package leans on, and prints where the two disagree.
import * as THREE from 'three';
import * as library from 'three-collide';

const { BoxGeometry, Mesh, Vector3 } = THREE;
const material = new THREE.MeshBasicMaterial();
const shifted = (z) => new THREE.Matrix4().makeTranslation(0, 0, z);

function createInstanced() {
  const mesh = new THREE.InstancedMesh(new BoxGeometry(), material, 2);
  mesh.setMatrixAt(0, shifted(5));
  return mesh;
}

/** The instances in the ray's way are a deleted one and one whose id differs from its geometry's. */
function createBatched() {
  const mesh = new THREE.BatchedMesh(4, 200, 400, material);
  const [tall, cube] = [3, 1].map((height) => mesh.addGeometry(new BoxGeometry(1, height, 1)));
  const deleted = mesh.addInstance(tall);
  mesh.setMatrixAt(mesh.addInstance(tall), shifted(5));
  mesh.addInstance(cube);
  return mesh.deleteInstance(deleted);
}

function createSkinned() {
  const geometry = new BoxGeometry();
  const weights = Float32Array.from({ length: 96 }, (_, i) => (i % 4 ? 0 : 1));
  geometry.setAttribute('skinIndex', new THREE.BufferAttribute(new Uint16Array(96), 4));
  geometry.setAttribute('skinWeight', new THREE.BufferAttribute(weights, 4));
  const bone = new THREE.Bone();
  const mesh = new THREE.SkinnedMesh(geometry, material).add(bone);
  mesh.bind(new THREE.Skeleton([bone]));
  bone.position.y = 0.7;
  return mesh;
}

function createMorphed() {
  const geometry = new BoxGeometry();
  geometry.morphAttributes.position = [new BoxGeometry(1, 3, 1).attributes.position];
  return Object.assign(new Mesh(geometry, material), { morphTargetInfluences: [0.5] });
}

const round = (_, value) => (typeof value === 'number' ? Math.round(1e4 * value) + 0 : value);
const fieldsOf = ({ object, ...fields }) => Object.entries(fields).sort();
const differences = [];

function compare(name, found, expected) {
  const [ours, theirs] = [found, expected].map((value) => JSON.stringify(value, round));
  if (ours !== theirs) differences.push(`${name}: ${ours}, not ${theirs}`);
}

const world = await library.CollisionWorld.create();
const ray = [new Vector3(0.1, 5, 0.2), new Vector3(0, -1, 0)];
const createPlain = () => new Mesh(new BoxGeometry(), material);
const KINDS = [createPlain, createInstanced, createBatched, createSkinned, createMorphed];
for (const create of KINDS) {
  const object = create();
  world.add(object);
  const expected = new THREE.Raycaster(...ray).intersectObject(object);
  const found = new library.CollisionRaycaster(world, ...ray).intersectObject(object);
  const essentials = ({ distance, instanceId, batchId }) => [distance, instanceId, batchId];
  compare(`${create.name}, raycaster`, found.map(fieldsOf), expected.map(fieldsOf));
  compare(`${create.name}, castRay`, essentials(world.castRay(...ray)), essentials(expected[0]));
  world.remove(object);
}

const root = new THREE.Group();
const camera = new THREE.PerspectiveCamera();
const avatar = new THREE.Object3D().translateY(1);
const chassis = new Mesh(new BoxGeometry(2, 1, 4).translate(0, 0.8, 0)).translateX(8).translateY(1);
const floor = new Mesh(new BoxGeometry(40, 1, 40).translate(0, -0.5, 0));
root.add(floor, avatar, chassis);
world.add(floor);
const controls = new library.RoamControls(
  new library.CharacterController(world, avatar),
  camera,
  null,
);
const parts = [
  new library.ColliderStreamer(world, { anchors: [avatar] }),
  new library.FloatingOrigin(world, root, camera),
  new library.CollisionWorldHelper(world),
];
new library.VehicleController(world, chassis).brake = 1;
for (let frame = 0; frame < 90; frame++) {
  controls.update(1 / 60);
  world.step(1 / 60);
  for (const part of parts) part.update();
}
const haveLanded = [avatar, chassis].map(({ position }) => Math.abs(position.y) < 0.01);
compare('the character and the vehicle have landed', haveLanded, [true, true]);
controls.dispose();
world.dispose();

console.log(JSON.stringify(differences));
