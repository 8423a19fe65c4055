import { CylinderGeometry, Vector3 } from 'three';
import { VehicleController } from 'three-collide';
import { block, DEGREE, group, mesh } from './scenes.js';
import { createStage } from './stage.js';

/** A stage with static `scenery` and a car 4 m long and 1.8 m wide, which heads along +X. */
export async function createDriver(
  place,
  scenery,
  { start = [0, 0, 0], withWheels, ...options } = {},
) {
  const stage = await createStage(place);
  stage.add(scenery);
  const tyre = new CylinderGeometry(0.35, 0.35, 0.2).rotateZ(Math.PI / 2);
  const corners = [1.3, -1.3].flatMap((z) => [0.8, -0.8].map((x) => [x, 0.35, z]));
  const wheels = withWheels ? corners.map((corner) => mesh(tyre, corner)) : undefined;
  const chassis = group(block([-0.9, 0.3, -2], [0.9, 1.5, 2]), ...(wheels ?? []));
  chassis.position.set(...start);
  chassis.rotation.y = Math.PI / 2;
  stage.root.add(chassis);
  const car = new VehicleController(stage.world, chassis, { wheels, ...options });
  const axis = (...local) => new Vector3(...local).applyQuaternion(chassis.quaternion);
  return {
    ...stage,
    car,
    chassis,
    wheels,
    position: chassis.position,
    forward: () => axis(0, 0, 1),
    /** In degrees: nose up, and left side up. */
    pitch: () => Math.asin(axis(0, 0, 1).y) / DEGREE,
    roll: () => Math.asin(axis(1, 0, 0).y) / DEGREE,
  };
}
