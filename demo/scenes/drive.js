import { Quaternion, Vector3 } from 'three';
import { VehicleController } from 'three-collide';
import { car } from '../props/car.js';
import { countryside } from '../props/countryside.js';

const help = {
  keys: { 'W S': 'drive, reverse', 'A D': 'steer', Space: 'brake' },
  touch: { 'Left thumb': 'drive and steer' },
};
const START = new Vector3(0, 0.2, 0);
const HEADING = new Quaternion(0, 1, 0, 0);

/** A car on terrain: following the ground, or a rigid body on springs. */
export function drive({ scene, world, camera, input, settings, readout, daylight }) {
  const { ground, obstacles, crates } = countryside();
  scene.add(ground, obstacles, ...crates);
  world.add(ground, { shape: 'terrain', friction: 1 });
  world.add(obstacles);
  for (const crate of crates) world.add(crate, { type: 'dynamic', shape: 'box', mass: 15 });

  const running = { help, mode: 'follow', restart, beforeStep, afterStep };

  function restart() {
    running.vehicle?.dispose();
    running.focus?.removeFromParent();
    const { chassis, wheels } = car();
    chassis.position.copy(START);
    chassis.quaternion.copy(HEADING);
    scene.add(chassis);
    running.vehicle = new VehicleController(world, chassis, { mode: running.mode, wheels });
    running.focus = chassis;
    camera.position.set(3, 3, 8);
  }

  function beforeStep() {
    const { vehicle } = running;
    vehicle.throttle = input.forward;
    // A key is all or nothing, and full lock at speed would spin the car. Steering is cubed.
    vehicle.steering = -input.right / Math.cbrt(1 + (vehicle.speed / 9) ** 2);
    vehicle.brake = Number(input.isHeld('Space'));
  }

  const [roof, behind] = [new Vector3(), new Vector3()];
  function afterStep(delta) {
    const { vehicle, focus: chassis } = running;
    roof.set(0, 2, 0).add(chassis.position);
    chassis.getWorldDirection(behind).setY(0).setLength(-7.5).setY(1.6).add(roof);
    camera.position.lerp(behind, 1 - Math.exp(-5 * delta));
    const hit = world.castSegment(roof, camera.position, { exclude: vehicle });
    if (hit) camera.position.copy(hit.point).addScaledVector(hit.normal, 0.3);
    camera.lookAt(roof);
    readout.caption = `${Math.abs(3.6 * vehicle.speed).toFixed(0)} km/h`;
    if (chassis.position.y < -50) restart();
  }

  const modes = { Following: 'follow', Sprung: 'suspension' };
  settings.add(running, 'mode', modes).name('Vehicle').onChange(restart);
  settings.add(running, 'restart').name('Back to the start');
  input.hasStick = true;
  daylight.reach = 50;
  restart();
  return running;
}
