import { MathUtils } from 'three';
import { CollisionRaycaster } from 'three-collide';
import { courtyard, LOOKOUT } from '../props/courtyard.js';
import { Figure } from '../props/figure.js';
import { seascape } from '../props/nature.js';
import { COLORS } from '../props/parts.js';
import { walker } from './walker.js';

/** A villa with stairs, ramps, a lift, a door, things to push and a dancer. */
export function roam(stage) {
  const { scene, world, camera, input, readout } = stage;
  const { villa, flags, lift, door, porch, turntable, crates, balls } = courtyard();
  const dancer = new Figure('dancer', COLORS.gold);
  dancer.position.set(-3.4, 0.18, 3.2);
  scene.add(seascape(-3), villa, flags, lift, door, porch, turntable, dancer, ...crates, ...balls);

  world.add(villa);
  for (const mover of [lift, turntable, dancer]) world.add(mover, { type: 'kinematic' });
  world.add(door, { type: 'kinematic', group: 2 }); // The sensor's mask leaves it out.
  for (const crate of crates) world.add(crate, { type: 'dynamic', shape: 'box', mass: 8 });
  for (const ball of balls) {
    world.add(ball, { type: 'dynamic', shape: 'sphere', mass: 2, restitution: 0.6 });
  }

  camera.rotation.x = -0.1;
  const player = walker(stage, scene, [0, 0, 9]);

  let visitors = 0;
  const sensor = world.add(porch, {
    trigger: true,
    mask: 1,
    shape: { type: 'sphere', radius: 2.8 },
  });
  const isPlayer = (event) => Number(event.bodyB === player.character.body);
  sensor.addEventListener('triggerenter', (event) => {
    visitors += isPlayer(event);
  });
  sensor.addEventListener('triggerexit', (event) => {
    visitors -= isPlayer(event);
  });

  const raycaster = new CollisionRaycaster(world);
  readout.caption = 'Click the dancer to pick a bone, or drop your own model on the page.';
  input.onClick((pointer, event) => {
    raycaster.setFromCamera(pointer, camera);
    const { origin, direction } = raycaster.ray;
    const hit = world.castRay(origin, direction, { exclude: player.character });
    if (!hit?.bone) return;
    event.preventDefault(); // This click is not for locking the pointer.
    dancer.highlight(hit.bone);
    readout.caption = `You hit the dancer's ${hit.bone.name}.`;
  });

  let time = 0;
  return {
    ...player,
    beforeStep(delta) {
      time += delta;
      lift.position.y = (LOOKOUT - 0.15) * MathUtils.smoothstep(-Math.cos(time / 2), -0.8, 0.8);
      door.rotation.y = MathUtils.damp(door.rotation.y, visitors > 0 ? 1.7 : 0, 4, delta);
      turntable.rotation.y = 0.7 * time;
      dancer.dance(time);
      player.beforeStep(delta);
    },
  };
}
