// What an example in the README or the manual may use without declaring it. It runs in the page.
import * as THREE from 'three';
import * as library from 'three-collide';

const { BoxGeometry, Group, Mesh, Vector3 } = THREE;

function createMesh(name, geometry, x, y, z) {
  const mesh = new Mesh(geometry, new THREE.MeshBasicMaterial());
  mesh.position.set(x, y, z);
  return Object.assign(mesh, { name });
}

const createBox = (name, size, position) => createMesh(name, new BoxGeometry(...size), ...position);

function createRoom(name) {
  const floor = createBox('floor', [20, 0.2, 20], [0, -0.1, 0]);
  const wall = createBox('wall', [20, 3, 0.2], [0, 1.5, -10]);
  return Object.assign(new Group(), { name }).add(floor, wall);
}

function createCar() {
  const tyre = new THREE.CylinderGeometry(0.35, 0.35, 0.2).rotateZ(Math.PI / 2);
  const wheels = [-1.3, 1.3].flatMap((z) =>
    [-0.8, 0.8].map((x) => createMesh('wheel', tyre, x, 0.35, z)),
  );
  const car = new Group().add(createBox('chassis', [1.8, 1, 4], [0, 0.9, 0]), ...wheels);
  car.position.x = 15;
  return { car, wheels };
}

/** A skinned column of two bones, and a clip that bends it. */
function createFigure() {
  const geometry = new THREE.CylinderGeometry(0.2, 0.2, 2, 8, 8).translate(0, 1, 0);
  const { position } = geometry.attributes;
  const perVertex = (pick) => Array.from({ length: position.count }, (_, i) => pick(i)).flat();
  const joints = perVertex((i) => [position.getY(i) > 1 ? 1 : 0, 0, 0, 0]);
  const weights = perVertex(() => [1, 0, 0, 0]);
  geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(joints, 4));
  geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(weights, 4));
  const bones = ['hips', 'spine'].map((name) => Object.assign(new THREE.Bone(), { name }));
  const figure = new THREE.SkinnedMesh(geometry, new THREE.MeshBasicMaterial());
  figure.add(bones[0].add(bones[1].translateY(1))).bind(new THREE.Skeleton(bones));
  const bend = new THREE.NumberKeyframeTrack('spine.rotation[z]', [0, 1], [0, 1]);
  return { figure: figure.translateZ(5), clip: new THREE.AnimationClip('bend', 1, [bend]) };
}

function createObjects() {
  return {
    ground: createBox('ground', [200, 1, 200], [0, -0.5, 0]),
    level: createRoom('level'),
    avatar: createMesh('avatar', new BoxGeometry(0.5, 1.8, 0.3).translate(0, 0.9, 0), 0, 0, 0),
    door: createBox('door', [1, 2, 0.1], [-3, 1, -3]),
    lift: createBox('lift', [2, 0.2, 2], [-6, 0.1, 0]),
    crate: createBox('crate', [1, 1, 1], [3, 0.5, 0]),
    ball: createMesh('ball', new THREE.SphereGeometry(0.25), 3, 2, 3),
    chair: createBox('chair', [0.5, 1, 0.5], [-3, 0.5, 3]),
  };
}

/** Has a real canvas, but draws nothing: software WebGL would take most of the time. */
function createRenderer() {
  const domElement = document.createElement('canvas');
  document.body.replaceChildren(domElement);
  return {
    domElement,
    loop: null,
    setAnimationLoop(loop) {
      this.loop = loop;
    },
    render: (scene) => scene.updateMatrixWorld(),
  };
}

/** Defines a global that is made on first use, so that an example may make its own instead. */
function defineLazily(name, create) {
  let value;
  Object.defineProperty(globalThis, name, { configurable: true, get: () => (value ??= create()) });
}

async function defineNames() {
  const objects = createObjects();
  const { car, wheels } = createCar();
  const { figure, clip } = createFigure();
  const gltf = { scene: createRoom('model'), animations: [clip] };
  const camera = new THREE.PerspectiveCamera().translateY(1.6).translateZ(8);
  const scene = new THREE.Scene().add(...Object.values(objects), car, figure, gltf.scene);
  scene.updateMatrixWorld();
  camera.updateMatrixWorld();
  const world = await library.CollisionWorld.create();
  world.add(objects.ground);
  const renderer = createRenderer();
  Object.assign(globalThis, THREE, library, objects, {
    ...{ THREE, scene, camera, renderer, world, gltf, car, wheels, figure, clip },
    ...{ timer: new THREE.Timer(), delta: 1 / 60 },
    ...{ input: new Vector3(1, 0, 0), pointer: new THREE.Vector2(0, -0.5) },
  });
  defineLazily('player', () => new library.CharacterController(world, objects.avatar));
  defineLazily('vehicle', () => new library.VehicleController(world, car));
  return { world, renderer };
}

/** Runs an example as a module among fresh objects, and then a few frames for its listeners. */
export async function runExample(code) {
  const { world, renderer } = await defineNames();
  let isDisposed = false;
  world.dispose = () => {
    isDisposed = true;
    library.CollisionWorld.prototype.dispose.call(world);
  };
  await import(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })));
  for (let frame = 0; frame < 3 && !isDisposed; frame++) {
    if (renderer.loop) renderer.loop(performance.now());
    else world.step(1 / 60);
    await new Promise((resolve) => setTimeout(resolve));
  }
  world.dispose();
}
