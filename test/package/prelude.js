// What an example in the README or the manual may use without declaring it. It runs in the page.
import * as THREE from 'three';
import * as library from 'three-collide';
import { car } from '../../demo/props/car.js';
import { Figure } from '../../demo/props/figure.js';
import { group, named } from '../../demo/props/parts.js';
import { box } from '../support/scenes.js';

const { Vector3 } = THREE;

function createRoom(name) {
  return group(name, [
    named('floor', box([20, 0.2, 20], [0, -0.1, 0])),
    named('wall', box([20, 3, 0.2], [0, 1.5, -10])),
  ]);
}

function createObjects() {
  const objects = {
    ground: box([200, 1, 200], [0, -0.5, 0]),
    level: createRoom(),
    avatar: group('', [box([0.5, 1.8, 0.3], [0, 0.9, 0])]),
    door: box([1, 2, 0.1], [-3, 1, -3]),
    crate: box([1, 1, 1], [3, 0.5, 0]),
    chair: box([0.5, 1, 0.5], [-3, 0.5, 3]),
    figure: new Figure('', 0xffffff).translateZ(4),
  };
  for (const [name, object] of Object.entries(objects)) object.name = name;
  return objects;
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

async function defineNames() {
  const objects = createObjects();
  const { chassis, wheels } = car();
  chassis.position.x = 15;
  const gltf = { scene: createRoom('model') };
  const camera = new THREE.PerspectiveCamera().translateY(1.6).translateZ(8);
  const scene = new THREE.Scene().add(...Object.values(objects), chassis, gltf.scene);
  scene.updateMatrixWorld();
  camera.updateMatrixWorld();
  const world = await library.CollisionWorld.create();
  world.add(objects.ground);
  const renderer = createRenderer();
  Object.assign(globalThis, THREE, library, objects, {
    ...{ THREE, scene, camera, renderer, world, gltf, car: chassis, wheels },
    ...{ timer: new THREE.Timer(), delta: 1 / 60 },
    ...{ input: new Vector3(1, 0, 0), pointer: new THREE.Vector2(0, -0.5) },
  });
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
