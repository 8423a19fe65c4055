// What every toolchain has to run: a build off the main thread, rays, a sweep and its event.
import { Mesh, Object3D, PlaneGeometry, Vector3 } from 'three';
import { CollisionRaycaster, CollisionWorld } from 'three-collide';

// `addAsync` manages without its worker, so only watching shows that a toolchain has broken it.
let hasWorkerReplied = false;
if (globalThis.Worker) {
  globalThis.Worker = class extends Worker {
    constructor(...parameters) {
      super(...parameters);
      this.addEventListener('message', () => {
        hasWorkerReplied = true;
      });
    }
  };
}

async function runScenario() {
  const world = await CollisionWorld.create();
  const floor = new Mesh(new PlaneGeometry(20, 20, 160, 160).rotateX(-Math.PI / 2));
  floor.name = 'floor';
  await world.addAsync(floor);

  const above = new Vector3(0.31, 3, 0.42);
  const down = new Vector3(0, -1, 0);
  const rayDistance = world.castRay(above, down).distance;
  const hits = new CollisionRaycaster(world, above, down).intersectObject(floor);

  const ball = new Object3D();
  ball.position.copy(above);
  const touched = [];
  const body = world.add(ball, { type: 'swept', shape: { type: 'sphere', radius: 0.5 } });
  body.addEventListener('contactstart', (event) => touched.push(event.objectB.name));
  ball.position.y = -100;
  world.step(1 / 60);
  world.dispose();

  const raycasterDistances = hits.map(({ distance }) => distance);
  return {
    rayDistance,
    raycasterDistances,
    ballHeight: ball.position.y,
    touched,
    hasWorkerReplied,
  };
}

/** The outcome, or the message of the error, as data that can leave a page or a process. */
export const attemptScenario = () => runScenario().catch(({ message }) => ({ message }));
