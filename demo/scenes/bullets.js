import { Vector3 } from 'three';
import { arena, shootingLane, Tracers } from '../props/arenas.js';
import { seascape } from '../props/nature.js';
import { ball, COLORS, named } from '../props/parts.js';
import { orbit } from './orbit.js';

const help = { keys: { Drag: 'look around', Wheel: 'zoom' }, touch: { Drag: 'look around' } };
const RELOAD_SECONDS = 0.2;

/** One gun, which fires the same 1 cm bullet again whenever its last shot is over. */
function addLane({ scene, world }, { color, z, continuous }) {
  const { pane, stand, muzzle } = shootingLane(color, z);
  const tracers = new Tracers(color);
  const bullet = named('bullet', ball(0.01, COLORS.navy, [muzzle.x, 0, z]));
  scene.add(pane, stand, tracers, bullet);
  world.add(pane);
  const body = world.add(bullet, { type: 'dynamic', shape: 'sphere', continuous });

  const lane = { fired: 0, through: 0, update };
  let isFlying = false;
  let age = 0;

  body.addEventListener('contactstart', ({ objectB, point }) => {
    if (isFlying && objectB === pane) land(point);
  });

  function land(point) {
    isFlying = false;
    age = 0;
    lane.fired++;
    tracers.draw(muzzle, point);
  }

  function update(delta, speed) {
    age += delta;
    tracers.fade(delta);
    if (isFlying && bullet.position.x > pane.position.x) {
      lane.through++;
      land(new Vector3().subVectors(bullet.position, muzzle).setLength(40).add(muzzle));
    }
    if (isFlying && age < 1) return;
    body.teleport(muzzle);
    if (age < RELOAD_SECONDS) return;
    const spread = 0.17 * Math.sqrt((lane.fired * 0.618) % 1);
    body.velocity.set(1, spread * Math.sin(lane.fired), spread * Math.cos(lane.fired));
    body.velocity.setLength(speed);
    isFlying = true;
    age = 0;
  }
  return lane;
}

/** Bullets against panes with no thickness, with and without continuous collision. */
export function bullets(stage) {
  const { scene, world, settings, readout, daylight } = stage;
  const yard = arena(26);
  scene.add(seascape(-3), yard);
  world.add(yard);
  const swept = addLane(stage, { color: COLORS.teal, z: 1.6, continuous: true });
  const discrete = addLane(stage, { color: COLORS.coral, z: -1.6, continuous: false });

  const gun = { speed: 1000 };
  settings.add(gun, 'speed', [30, 300, 1000, 10_000, 100_000]).name('Speed (m/s)');
  daylight.reach = 14;
  return {
    help,
    lanes: { swept, discrete },
    controls: orbit(stage, [-7, 3.6, 6.2], [-1.6, 1.1, 0]),
    focus: yard,
    afterStep(delta) {
      swept.update(delta, gun.speed);
      discrete.update(delta, gun.speed);
      readout.caption =
        `Through the pane: ${swept.through} of ${swept.fired} by default (green), ` +
        `${discrete.through} of ${discrete.fired} with continuous: false (red).`;
    },
  };
}
