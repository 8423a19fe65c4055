import { Group, PerspectiveCamera, Scene, Vector3 } from 'three';
import { CharacterController, CollisionWorld, RoamControls } from 'three-collide';
import { onTestFinished } from 'vitest';
import { expectNear } from '../support/assertions.js';
import { box } from '../support/scenes.js';
import { fakePage } from './page.js';

/** A box whose underside's middle is at `[x, y, z]`. */
export const standingBox = (size, [x, y, z]) => box(size, [x, y + size[1] / 2, z]);

export const expectAt = (point, expected, tolerance = 0.01) =>
  expectNear(point, expected, tolerance);

/**
 * A character with controls, settled on a floor and looking along -Z. Everything is built in `site`,
 * which `place(site, world)` may move and turn; `feet` and `eye` answer in its space.
 */
export async function yard({ things = [], place, ...options } = {}) {
  const world = await CollisionWorld.create();
  onTestFinished(() => world.dispose());
  const site = new Group().add(standingBox([200, 1, 200], [0, -1, 0]), ...things);
  const camera = new PerspectiveCamera(75, 16 / 9, 0.1);
  const root = new Group().add(site);
  const scene = new Scene().add(root, camera);
  place?.(site, world);
  camera.quaternion.copy(site.quaternion);
  world.add(site);
  const avatar = new Group();
  site.add(avatar);
  const character = new CharacterController(world, avatar);
  const page = fakePage();
  const controls = new RoamControls(character, camera, page.element, options);

  function run(seconds, eachFrame, rate = 60) {
    for (let frame = 0; frame < Math.round(seconds * rate); frame++) {
      controls.update(1 / rate);
      world.step(1 / rate);
      controls.update(0);
      eachFrame?.(1 / rate);
    }
  }
  run(0.5);
  const inSite = (object, point) => site.worldToLocal(object.localToWorld(point));
  const eye = () => inSite(camera, new Vector3());
  const feet = () => inSite(avatar, new Vector3());
  const sight = () => inSite(camera, new Vector3(0, 0, -1)).sub(eye());
  return {
    world,
    scene,
    root,
    site,
    avatar,
    camera,
    character,
    controls,
    page,
    run,
    eye,
    feet,
    sight,
  };
}
