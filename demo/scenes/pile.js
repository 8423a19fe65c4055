import { CollisionRaycaster } from 'three-collide';
import { arena, bricks } from '../props/arenas.js';
import { seascape } from '../props/nature.js';
import { ball, COLORS, named } from '../props/parts.js';
import { orbit } from './orbit.js';

const help = {
  keys: { Click: 'throw a ball', Drag: 'look around', Wheel: 'zoom' },
  touch: { Tap: 'throw a ball', Drag: 'look around' },
};
const MOST_BALLS = 12;

/** One InstancedMesh in which every instance is a rigid body. */
export function pile(stage) {
  const { scene, world, camera, input, settings, readout, daylight } = stage;
  const yard = arena(28);
  const stack = bricks();
  scene.add(seascape(-3), yard, stack);
  world.add(yard);

  const options = { type: 'dynamic', shape: 'box', mass: 10, friction: 0.7 };
  const upright = stack.instanceMatrix.array.slice();
  const balls = [];
  let body = world.add(stack, options);

  function rebuild() {
    while (balls.length > 0) world.remove(balls.pop().removeFromParent());
    world.remove(body);
    stack.instanceMatrix.copyArray(upright).needsUpdate = true;
    body = world.add(stack, options);
  }

  const raycaster = new CollisionRaycaster(world);
  input.onClick((pointer) => {
    if (balls.length === MOST_BALLS) world.remove(balls.shift().removeFromParent());
    raycaster.setFromCamera(pointer, camera);
    const shot = named('ball', ball(0.6, COLORS.navy));
    raycaster.ray.at(2, shot.position);
    scene.add(shot);
    balls.push(shot);
    const thrown = world.add(shot, { type: 'dynamic', shape: 'sphere', mass: 400 });
    thrown.velocity.copy(raycaster.ray.direction).multiplyScalar(35);
  });

  settings.add({ rebuild }, 'rebuild').name('Build it again');
  daylight.reach = 20;
  return {
    help,
    controls: orbit(stage, [-5, 5.5, 14.5], [0, 2.6, 0]),
    focus: yard,
    afterStep() {
      let awake = 0;
      for (let i = 0; i < stack.count; i++) awake += !body.getInstance(i).isSleeping;
      readout.caption = `${awake} of ${stack.count} bricks are awake.`;
    },
  };
}
