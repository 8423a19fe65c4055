// Draws the same things at the origin and at Earth's radius, and compares the pixels.
import * as THREE from 'three';
import { CollisionWorld, FloatingOrigin } from 'three-collide';

const SIZE = 160;
const ORIGIN = new THREE.Vector3();
const EARTH = new THREE.Vector3(4.3, -3.1, 3.5).setLength(6_378_137);

const renderer = new THREE.WebGLRenderer();
renderer.setSize(SIZE, SIZE);
renderer.shadowMap.enabled = true;

function photograph(scene, camera) {
  renderer.render(scene, camera);
  const gl = renderer.getContext();
  const pixels = new Uint8Array(4 * SIZE * SIZE);
  gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return pixels;
}

/** The share of pixels that visibly differ. */
function difference(a, b) {
  let count = 0;
  for (let i = 0; i < a.length; i += 4) {
    count += [i, i + 1, i + 2].some((at) => Math.abs(a[at] - b[at]) > 12);
  }
  return count / SIZE ** 2;
}

function cubeMatrices(place) {
  const matrices = new Float64Array(16 * 25);
  for (let i = 0; i < 25; i++) {
    const position = new THREE.Vector3(0.83 * ((i % 5) - 2), 0.4, 0.83 * (Math.floor(i / 5) - 2));
    const matrix = new THREE.Matrix4().makeRotationY(i).setPosition(position.add(place));
    matrix.toArray(matrices, 16 * i);
  }
  return matrices;
}

function cubes(material) {
  const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(0.4, 0.4, 0.4), material, 25);
  mesh.frustumCulled = false;
  return mesh;
}

function cameraAt(place) {
  const camera = new THREE.PerspectiveCamera(50, 1, 0.1, 100);
  camera.position.set(1, 4, 4.5);
  camera.lookAt(0, 0.5, 0);
  camera.position.add(place);
  return camera;
}

const FILLERS = {
  absolute: (_world, matrices, mesh) => mesh.instanceMatrix.array.set(matrices),
  relativeMatrices(world, matrices, mesh, camera) {
    mesh.position.copy(camera.position);
    world.relativeMatrices(matrices, camera.position, mesh.instanceMatrix.array);
  },
  modelViewMatrices(world, matrices, mesh, camera) {
    camera.add(mesh);
    world.modelViewMatrices(matrices, camera, mesh.instanceMatrix.array);
  },
};

function creep(world, place, method) {
  const mesh = cubes(new THREE.MeshNormalMaterial());
  const camera = cameraAt(place);
  const scene = new THREE.Scene().add(mesh, camera);
  const matrices = cubeMatrices(place);
  return Array.from({ length: 12 }, () => {
    camera.position.x += 0.02;
    camera.updateMatrixWorld();
    FILLERS[method](world, matrices, mesh, camera);
    mesh.instanceMatrix.needsUpdate = true;
    return photograph(scene, camera);
  });
}

/** For each frame of a creeping camera, how far the picture at Earth's radius is from the origin's. */
export async function creepingCamera(method) {
  const world = await CollisionWorld.create();
  const reference = creep(world, ORIGIN, 'absolute');
  return creep(world, EARTH, method).map((pixels, i) => difference(pixels, reference[i]));
}

function bentColumn() {
  const geometry = new THREE.CylinderGeometry(0.3, 0.3, 2, 12, 8).translate(0, 1, 0);
  const { position } = geometry.attributes;
  const shares = Array.from({ length: position.count }, (_, i) => position.getY(i) / 2);
  const attribute = (make) => new THREE.Float32BufferAttribute(shares.flatMap(make), 4);
  geometry.setAttribute(
    'skinIndex',
    attribute(() => [0, 1, 0, 0]),
  );
  geometry.setAttribute(
    'skinWeight',
    attribute((share) => [1 - share, share, 0, 0]),
  );
  const mesh = new THREE.SkinnedMesh(geometry, new THREE.MeshLambertMaterial({ color: 'orange' }));
  const bones = [new THREE.Bone(), new THREE.Bone().translateY(1)];
  mesh.add(bones[0].add(bones[1])).updateMatrixWorld(true);
  mesh.bind(new THREE.Skeleton(bones));
  bones[1].rotation.z = 1;
  return mesh;
}

async function exhibit(place, { isFloating, hasShadows }) {
  const instances = cubes(new THREE.MeshLambertMaterial({ color: 'teal' }));
  instances.instanceMatrix.array.set(cubeMatrices(ORIGIN));
  const floor = new THREE.Mesh(new THREE.BoxGeometry(9, 0.1, 9), new THREE.MeshLambertMaterial());
  const sun = new THREE.DirectionalLight(0xffffff, 2);
  sun.position.set(-4, 6, 2);
  sun.shadow.normalBias = 0.04;
  const site = new THREE.Group().add(floor, instances, bentColumn(), sun, sun.target);
  site.traverse((object) => {
    object.castShadow = object.receiveShadow = hasShadows;
    object.frustumCulled = false;
  });
  site.position.copy(place);
  const root = new THREE.Group().add(site);
  const camera = cameraAt(place);
  const scene = new THREE.Scene().add(root, new THREE.AmbientLight(0xffffff, 0.5));
  if (isFloating) new FloatingOrigin(await CollisionWorld.create(), root, camera).update();
  return photograph(scene, camera);
}

/** How far instances, a skin and perhaps shadows at Earth's radius are from those at the origin. */
export async function exhibitOnEarth({ isFloating, hasShadows }) {
  const reference = await exhibit(ORIGIN, { hasShadows });
  return difference(await exhibit(EARTH, { isFloating, hasShadows }), reference);
}
