// Ten recorded seconds of every kind of body. The inputs use only arithmetic that IEEE 754 fixes:
// `Math.sin` and its kin may differ between engines.
import * as THREE from 'three';
import { CharacterController, CollisionWorld, VehicleController } from 'three-collide';
import { box } from '../../support/scenes.js';

const DELTAS = [1 / 60, 1 / 144, 1 / 30, 1 / 75, 1 / 60];
const WALK = [
  [2, 0],
  [2, 1],
  [0, 3],
  [-3, 0],
  [1, -3],
  [4, 0],
];
const DRIVE = [
  [0.7, 0],
  [0.7, 0.9],
  [0.6, -0.8],
  [-0.6, 0],
  [0.8, 1],
  [0, 0],
];

function level() {
  const steps = [0, 1, 2].map((i) => box([3, 0.18, 3], [3 + 0.3 * i, 0.09 + 0.18 * i, 0]));
  const walls = [-20, 20].flatMap((at) => [
    box([40, 6, 0.1], [0, 3, at]),
    box([0.1, 6, 40], [at, 3, 0]),
  ]);
  return new THREE.Group().add(box([40, 1, 40], [0, -0.5, 0]), ...steps, ...walls);
}

function vehicle(world, mode, x) {
  const wheels = [-0.8, 0.8].flatMap((side) =>
    [-1.2, 1.2].map((z) => box([0.3, 0.7, 0.7], [side, 0.35, z])),
  );
  const chassis = new THREE.Group().add(box([1.6, 0.8, 3.6], [0, 0.8, 0]), ...wheels);
  chassis.position.set(x, 0.1, -10);
  return new VehicleController(world, chassis, { mode, wheels });
}

function rigidBodies(world) {
  return Array.from({ length: 30 }, (_, i) => {
    const object = box([0.6, 0.4, 0.5], [4 + (i % 3) * 0.35, 1 + 0.9 * i, 3 + (i % 4) * 0.2]);
    const shape = ['box', 'sphere', 'convex'][i % 3];
    const body = world.add(object, { type: 'dynamic', shape, restitution: 0.3 });
    body.angularVelocity.set(i % 5, 1, -(i % 2));
    return body;
  });
}

async function sha256(numbers) {
  const digest = await crypto.subtle.digest('SHA-256', new Float64Array(numbers));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** The hash of every pose and event on the way. `nudge` moves one body's start. */
export async function replay(nudge = 0) {
  const world = await CollisionWorld.create();
  world.add(level());
  const swept = world.add(box([0.5, 0.5, 0.5], [0, 0.5, -1]), { type: 'swept' });
  const character = new CharacterController(world, new THREE.Group());
  const vehicles = [vehicle(world, 'follow', -8), vehicle(world, 'suspension', 10)];
  const rigid = rigidBodies(world);
  rigid[0].velocity.x = nudge;
  const bodies = [swept, character.body, ...vehicles.map(({ body }) => body), ...rigid];

  const history = [];
  const touched = new Set();
  for (let frame = 0; frame < 600; frame++) {
    const [x, z] = WALK[Math.floor(frame / 100)];
    const [throttle, steering] = DRIVE[Math.floor(frame / 100)];
    character.desiredVelocity.set(x, 0, z);
    if (frame % 150 === 149) character.jump(4);
    swept.object.position.add({ x: x / 20, y: -0.01, z: z / 20 });
    for (const one of vehicles) Object.assign(one, { throttle, steering });
    for (const { bodyA, bodyB, time, point } of world.step(DELTAS[frame % 5]).events) {
      history.push(bodies.indexOf(bodyA), bodies.indexOf(bodyB), time, ...point);
      touched.add(bodies.indexOf(bodyA)).add(bodies.indexOf(bodyB));
    }
    for (const { object } of bodies) history.push(...object.position, ...object.quaternion);
  }
  world.dispose();
  return {
    hash: await sha256(history),
    isFinite: history.every(Number.isFinite),
    touched: [...touched],
  };
}
