// Compiled, not run. Each expected error proves that a type is not `any`.
import { type Bone, Mesh, type Object3D, PerspectiveCamera, type Raycaster, Vector3 } from 'three';
import {
  type Body,
  type BodyOptions,
  CharacterController,
  CollisionRaycaster,
  CollisionWorld,
  CollisionWorldHelper,
  Hit,
  RoamControls,
  VehicleController,
} from 'three-collide';

const world = await CollisionWorld.create({ gravity: new Vector3(0, -1.6, 0) });
const options: BodyOptions = { type: 'swept', shape: { type: 'capsule', radius: 1, height: 2 } };
const body: Body = world.add(new Mesh(), options);
const down = new Vector3(0, -1, 0);

export const later: Promise<Body> = world.addAsync(new Mesh(), { shape: 'terrain' });
export const bone: Bone | undefined = world.castRay(down, down, { far: 9 }, new Hit())?.bone;
export const moved: readonly Body[] = world.step(1 / 60).moved;
export const raycaster: Raycaster = new CollisionRaycaster(world);
export const helper: Object3D = new CollisionWorldHelper(world, { depth: 3 });
export const car = new VehicleController(world, new Mesh(), { mode: 'follow', maxSpeed: 20 });

const player = new CharacterController(world, new Mesh(), { stepHeight: 0.4, onVoid: 'stop' });
player.addEventListener('contactstart', ({ normal, speed }) => normal.multiplyScalar(speed));
world.addEventListener('error', ({ error }) => error.message);
world.castShape(body, down, down, { exclude: [player, body] });
new RoamControls(player, new PerspectiveCamera(), document.body, { view: 'third' }).update(0.1);

// @ts-expect-error: not a type of body
world.add(new Mesh(), { type: 'wobbly' });
// @ts-expect-error: a sphere needs its radius
world.overlap({ type: 'sphere' }, down);
// @ts-expect-error: a ray can miss
world.castRay(down, down).distance;
// @ts-expect-error: not a field of the event
body.addEventListener('contactend', (event) => event.colour);
// @ts-expect-error: internal members are not declared
world.registry;
