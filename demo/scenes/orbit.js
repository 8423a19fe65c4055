import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

/** The camera of the scenes that are watched from outside. */
export function orbit({ camera, canvas }, position, target) {
  const controls = new OrbitControls(camera, canvas);
  camera.position.set(...position);
  controls.target.set(...target);
  controls.maxPolarAngle = Math.PI / 2 - 0.03;
  controls.maxDistance = 3 * camera.position.distanceTo(controls.target);
  controls.enablePan = false;
  controls.update();
  return controls;
}
