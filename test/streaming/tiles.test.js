import { readFileSync } from 'node:fs';
import { Group, Matrix4, PerspectiveCamera, Quaternion, Scene, Vector3 } from 'three';
import * as library from 'three-collide';
import { expect, onTestFinished, test, vi } from 'vitest';
import { expectNear } from '../support/assertions.js';
import { serve } from '../support/browser.js';
import { asGlb } from '../support/files.js';
import { floor } from '../support/scenes.js';
import { FAR, FRAME } from '../support/stage.js';

const UP = FAR.origin.clone().normalize();
/** From the tileset's space, where Z is up, to ECEF. */
const SITE = new Matrix4()
  .makeRotationFromQuaternion(new Quaternion().setFromUnitVectors(new Vector3(0, 0, 1), UP))
  .setPosition(FAR.origin);
const ecef = (x, y, z) => new Vector3(x, y, z).applyMatrix4(SITE);

function groundModel(size, segments, x, height) {
  const placement = new Matrix4().setPosition(x, height, 0);
  return asGlb(floor(size, segments).geometry, { placement });
}

/** A coarse tile at a height of 3 m, which eight fine ones of 100 m at 1 m replace. */
async function createTileset() {
  const files = { '/set/coarse.glb': await groundModel(800, 1, 350, 3) };
  const volume = (x, half) => ({ box: [x, 0, 2, half, 0, 0, 0, half, 0, 0, 0, 2] });
  const children = [];
  for (let x = 0; x < 800; x += 100) {
    files[`/set/${x}.glb`] = await groundModel(100, 32, x, 1);
    children.push({
      boundingVolume: volume(x, 50),
      geometricError: 0,
      content: { uri: `${x}.glb` },
    });
  }
  const root = {
    transform: SITE.elements,
    boundingVolume: volume(350, 400),
    geometricError: 50,
    refine: 'REPLACE',
    content: { uri: 'coarse.glb' },
    children,
  };
  files['/set/tileset.json'] = JSON.stringify({
    asset: { version: '1.0' },
    geometricError: 500,
    root,
  });
  return files;
}

/** Runs the block of the manual, with its imports replaced by `names`. */
function runRecipe(names) {
  const page = readFileSync(new URL('../../docs/3d-tiles.md', import.meta.url), 'utf8');
  const code = page.match(/```js norun\n(.*?)```/s)[1].replace(/^import .*/gm, '');
  const body = `${code}; return { tiles, updateTiles };`;
  return new Function(...Object.keys(names), body)(...Object.values(names));
}

test('the recipe gives a character fine ground all the way across a tileset', async () => {
  const server = await serve({ files: await createTileset() });
  vi.stubGlobal('window', { location: { href: server.url } });
  vi.stubGlobal('requestAnimationFrame', (callback) => setTimeout(callback));
  vi.stubGlobal('cancelAnimationFrame', clearTimeout);
  const packages = [await import('3d-tiles-renderer'), await import('3d-tiles-renderer/plugins')];
  const world = await library.CollisionWorld.create();
  world.gravityCenter = new Vector3();
  const [avatar, camera] = [new Group(), new PerspectiveCamera()];
  const root = new Group().add(avatar.add(camera));
  new Scene().add(root);
  avatar.position.copy(ecef(0, 0, 1.2));
  const { tiles, updateTiles } = runRecipe({
    ...packages[0],
    ...packages[1],
    ...library,
    ...{
      tilesetUrl: `${server.url}set/tileset.json`,
      width: 640,
      height: 480,
      world,
      root,
      avatar,
      camera,
    },
  });
  onTestFinished(async () => {
    tiles.dispose();
    world.dispose();
    await server.close();
    vi.unstubAllGlobals();
  });
  const faults = [];
  world.addEventListener('error', (event) => faults.push(event.error));
  const frame = async () => {
    updateTiles();
    world.step(FRAME);
    await new Promise((resolve) => setTimeout(resolve));
  };
  const place = () => avatar.position.clone().applyMatrix4(SITE.clone().invert());
  const groundGap = () =>
    world.castRay(avatar.getWorldPosition(new Vector3()), UP.clone().negate());
  for (let i = 0; i < 5000 && !groundGap(); i++) await frame();
  expectNear(groundGap().distance, 0.2, 1e-5);

  const player = new library.CharacterController(world, avatar, { onVoid: 'fall' });
  player.desiredVelocity.copy(ecef(30, 0, 0)).sub(FAR.origin);
  const heights = [];
  for (let i = 0; i < 5000 && place().x < 700; i++) {
    await frame();
    if (i > 30) heights.push(place().z);
  }
  expect(place().x).toBeGreaterThanOrEqual(700);
  expectNear([Math.min(...heights), Math.max(...heights)], [1, 1], 0.01);
  expect(world.stats.bodies).toBeLessThanOrEqual(4);
  expectNear(world.origin, FAR.origin, 10);
  expect(faults).toEqual([]);
});
