import { MathUtils, Vector3 } from 'three';
import { FloatingOrigin } from 'three-collide';
import { group } from '../props/parts.js';
import { town } from '../props/town.js';
import { walker } from './walker.js';

const EARTH_RADIUS = 6_378_137;
const [LATITUDE, LONGITUDE] = [43.77, 11.26].map(MathUtils.degToRad);

/** A town at its Earth-centred, Earth-fixed coordinates, where a float has half-metre steps. */
export function globe(stage) {
  const { scene, world, camera, settings, readout, daylight } = stage;
  const up = new Vector3(Math.cos(LONGITUDE), Math.sin(LONGITUDE), 0);
  up.multiplyScalar(Math.cos(LATITUDE)).setZ(Math.sin(LATITUDE));

  const site = town();
  site.position.copy(up).multiplyScalar(EARTH_RADIUS);
  site.quaternion.setFromUnitVectors(new Vector3(0, 1, 0), up);
  const root = group('earth', [site]);
  scene.add(root);
  world.gravityCenter = new Vector3();
  world.add(site);

  daylight.quaternion.copy(site.quaternion);
  camera.quaternion.copy(site.quaternion);
  camera.position.copy(site.position);
  const player = walker(stage, site, [2.6, 0, 10]);

  const floating = new FloatingOrigin(world, root, camera);
  const origin = { isFloating: true };
  function returnOriginToEarthsCenter() {
    const offset = world.origin.clone().negate();
    root.position.sub(offset);
    camera.position.sub(offset);
    world.shiftOrigin(offset);
  }
  settings
    .add(origin, 'isFloating')
    .name('Floating origin')
    .onChange((isOn) => isOn || returnOriginToEarthsCenter());

  const place = new Vector3();
  return {
    ...player,
    afterStep() {
      player.afterStep();
      if (origin.isFloating) floating.update();
      player.focus.getWorldPosition(place).add(world.origin);
      const advice = origin.isFloating
        ? 'Turn the floating origin off to see the jitter.'
        : 'Drawing now jitters; collision does not.';
      readout.caption = `ECEF ${[...place].map((x) => x.toFixed(3)).join(', ')} m. ${advice}`;
    },
  };
}
