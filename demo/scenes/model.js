import { Box3, Vector3 } from 'three';
import { dress } from '../model/dress.js';
import { findSpawn } from '../model/spawn.js';
import { COLORS, drum, group, named } from '../props/parts.js';
import { paving } from '../props/surfaces.js';
import { walker } from './walker.js';

const METRES_PER_UNIT = {
  Metres: 1,
  Centimetres: 0.01,
  Millimetres: 0.001,
  Feet: 0.3048,
  Inches: 0.0254,
  '10 metres': 10,
};
const Y = new Vector3(0, 1, 0);
/** Each finds up from the model's middle, in the file's own axes. */
const UPS = {
  Y: () => Y,
  Z: () => new Vector3(0, 0, 1),
  'Earth-centred': (middle) => middle.clone().normalize(),
};
const KILOMETRE = 1000;

function describe(name, size, missing) {
  const metres = [...size].map((length) => Number(length.toPrecision(3))).join(' × ');
  const others = missing.length > 3 ? ` and ${missing.length - 3} more` : '';
  const lack =
    missing.length > 0 ? ` Drawn without ${missing.slice(0, 3).join(', ')}${others}.` : '';
  return `${name} measures ${metres} m.${lack} Settings has its units and up axis.`;
}

/** A model of the visitor's own, as `readModel` gives it. */
export async function model(stage, { name, object, missing }) {
  const { scene, world, camera, settings, readout, daylight } = stage;
  const middle = new Box3().setFromObject(object).getCenter(new Vector3());
  const frame = group(name, [dress(object)]);
  const file = { unit: 1, up: 'Y' };

  /** Drawing would jitter far from the origin, so the model is brought back by whole kilometres. */
  function placeFrame() {
    frame.scale.setScalar(file.unit);
    frame.quaternion.setFromUnitVectors(UPS[file.up](middle), Y);
    frame.position.copy(middle).multiply(frame.scale).applyQuaternion(frame.quaternion);
    frame.position.divideScalar(KILOMETRE).round().multiplyScalar(-KILOMETRE);
  }

  placeFrame();
  scene.add(frame);
  const body = await world.addAsync(frame);
  const player = walker(stage, scene, [0, 0, 0]);
  const plinth = named('plinth', drum(1, 1, paving(COLORS.sand, [6, 6])));

  /** For a model with no floor of its own, such as a statue. */
  function standBeside(bounds, size) {
    const radius = 0.7 * Math.hypot(size.x, size.z) + size.y + 6;
    bounds.getCenter(plinth.position).setY(bounds.min.y - 0.5);
    plinth.scale.set(radius, 1, radius);
    scene.add(plinth);
    world.add(plinth);
    const feet = new Vector3(2, 0.5, radius - 4).add(plinth.position);
    return { feet, heading: new Vector3(0, 0, -1) };
  }

  function enter() {
    if (plinth.parent) world.remove(plinth.removeFromParent());
    const bounds = new Box3().setFromObject(frame, true);
    const size = bounds.getSize(new Vector3());
    const { feet, heading } =
      findSpawn(world, frame, player.character) ?? standBeside(bounds, size);
    player.character.teleport(feet);
    player.focus.rotation.set(0, Math.atan2(heading.x, heading.z), 0);
    camera.lookAt(heading.clone().setY(-0.15).add(camera.position));
    readout.caption = describe(name, size, missing);
  }

  function reframe() {
    placeFrame();
    body.refresh();
    enter();
  }
  settings.add(file, 'unit', METRES_PER_UNIT).name('Units').onChange(reframe);
  settings.add(file, 'up', Object.keys(UPS)).name('Up axis').onChange(reframe);
  settings.add({ enter }, 'enter').name('Back to the start');

  daylight.lightInteriors(scene, camera);
  enter();
  return player;
}
