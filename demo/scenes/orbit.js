import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

/** The camera of the scenes that are watched from outside. */
export function orbit({ camera, canvas }, position, target) {
  const controls = new OrbitControls(camera, canvas);
  camera.position.set(...position);
  controls.target.set(...target);
  // An upright phone sees less to each side, so it stands further back.
  if (innerWidth < innerHeight) camera.position.lerp(controls.target, -0.3);
  controls.maxPolarAngle = Math.PI / 2 - 0.03;
  controls.maxDistance = 3 * camera.position.distanceTo(controls.target);
  controls.enablePan = false;
  controls.update();
  return controls;
}
