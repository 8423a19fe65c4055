import { Plane, Vector3 } from 'three';
import { CollisionRaycaster } from 'three-collide';
import { room } from '../props/room.js';
import { orbit } from './orbit.js';

const help = {
  keys: { Drag: 'move a piece, or the view', 'Q E': 'turn it', Wheel: 'turn it while dragging' },
  touch: { Drag: 'move a piece, or the view', 'Second finger': 'turn it' },
};
const TURN_SPEED = 2.5;

/** Concave meshes as swept bodies: propose any pose, and the step corrects it. */
export function furniture(stage) {
  const { scene, world, camera, input, readout, daylight } = stage;
  const { walls, pieces, backdrop } = room();
  scene.add(backdrop, walls, ...pieces);
  world.add(walls);
  for (const piece of pieces) world.add(piece, { type: 'swept' });

  const controls = orbit(stage, [-3.6, 4.4, 6.4], [0, 0.1, 0.2]);
  const raycaster = new CollisionRaycaster(world);
  const level = new Plane(new Vector3(0, 1, 0));
  const [grip, goal] = [new Vector3(), new Vector3()];
  let piece = pieces[1];
  let isDragging = false;
  let turn = 0;

  input.on('pointerdown', (event) => {
    if (!event.isPrimary) return;
    raycaster.setFromCamera(input.pointer(event), camera);
    const hit = world.castRay(raycaster.ray.origin, raycaster.ray.direction);
    if (hit?.body.type !== 'swept') return;
    piece = hit.body.object;
    isDragging = true;
    controls.enabled = false;
    level.constant = -hit.point.y;
    grip.subVectors(goal.copy(hit.point), piece.position);
    event.target.setPointerCapture(event.pointerId);
  });
  input.on('pointermove', (event) => {
    if (!isDragging) return;
    if (event.isPrimary) {
      raycaster.setFromCamera(input.pointer(event), camera);
      raycaster.ray.intersectPlane(level, goal);
    } else {
      turn += event.movementX / 60;
    }
  });
  input.on('wheel', (event) => {
    if (isDragging) turn += 0.15 * Math.sign(event.deltaY);
  });
  for (const type of ['pointerup', 'pointercancel']) {
    input.on(type, (event) => {
      isDragging &&= !event.isPrimary;
      controls.enabled = !isDragging;
    });
  }

  readout.caption = 'Push a chair under the table: triangles collide, not boxes.';
  daylight.reach = 7;
  return {
    help,
    controls,
    focus: walls,
    beforeStep(delta) {
      if (isDragging) piece.position.subVectors(goal, grip).setY(0);
      piece.rotateY(turn + (input.isHeld('KeyQ') - input.isHeld('KeyE')) * TURN_SPEED * delta);
      turn = 0;
    },
  };
}
