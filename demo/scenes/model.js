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
const TILTS = { Y: 0, Z: -Math.PI / 2 };

/** A model of the visitor's own, as `readModel` gives it. */
export async function model(stage, { name, object, missing }) {
  const { scene, world, camera, settings, readout, daylight } = stage;
  const frame = group(name, [dress(object)]);
  scene.add(frame);
  const body = await world.addAsync(frame);
  const player = walker(stage, scene, [0, 0, 0]);
  const plinth = named('plinth', drum(1, 1, paving(COLORS.sand, [6, 6])));

  /** For a model with no floor of its own, such as a statue. */
  function standBeside(bounds, size) {
    const radius = 0.7 * Math.hypot(size.x, size.z) + 8;
    bounds.getCenter(plinth.position).setY(bounds.min.y - 0.5);
    plinth.scale.set(radius, 1, radius);
    scene.add(plinth);
    world.add(plinth);
    const feet = new Vector3(1, 0.5, radius - 5).add(plinth.position);
    return { feet, heading: new Vector3(0, 0, -1) };
  }

  function enter() {
    if (plinth.parent) world.remove(plinth.removeFromParent());
    const bounds = new Box3().setFromObject(frame);
    const size = bounds.getSize(new Vector3());
    const { feet, heading } =
      findSpawn(world, frame, player.character) ?? standBeside(bounds, size);
    player.character.teleport(feet);
    player.focus.rotation.set(0, Math.atan2(heading.x, heading.z), 0);
    camera.lookAt(heading.clone().setY(-0.15).add(camera.position));
    const metres = [...size].map((length) => Number(length.toPrecision(3))).join(' × ');
    const lacking = missing.length > 0 ? ` Drawn without ${missing.join(', ')}.` : '';
    readout.caption = `${name} measures ${metres} m.${lacking}`;
  }

  const file = { unit: 1, tilt: 0 };
  function reframe() {
    frame.scale.setScalar(file.unit);
    frame.rotation.x = file.tilt;
    body.refresh();
    enter();
  }
  settings.add(file, 'unit', METRES_PER_UNIT).name('Units').onChange(reframe);
  settings.add(file, 'tilt', TILTS).name('Up axis').onChange(reframe);
  settings.add({ enter }, 'enter').name('Back to the start');

  daylight.lightInteriors(scene, camera);
  enter();
  return player;
}
