import { Group, Vector3 } from 'three';
import { CharacterController } from 'three-collide';
import { Figure } from './oracle.js';
import { DEGREE } from './scenes.js';
import { createStage } from './stage.js';

export const WALK = 1.4;

/** A stage with static `scenery` and a character, whose feet are at `avatar.position`. */
export async function createWalker(place, scenery, { start = [0, 0, 0], ...options } = {}) {
  const stage = await createStage(place);
  if (scenery) stage.add(scenery);
  return { ...stage, ...addCharacter(stage, start, options) };
}

export function addCharacter(stage, start, options) {
  const avatar = new Group();
  avatar.position.set(...start);
  stage.root.add(avatar);
  const player = new CharacterController(stage.world, avatar, options);
  /** Sets off at `degrees` from +X towards +Z. */
  const walk = (speed = WALK, degrees = 0) => {
    const heading = stage.vector(Math.cos(degrees * DEGREE), 0, Math.sin(degrees * DEGREE));
    player.desiredVelocity.copy(heading).multiplyScalar(speed);
  };
  return { avatar, feet: avatar.position, player, walk };
}

/** Runs, and returns `{ time, feet, move, isGrounded }` for every frame. */
export function trace({ run, feet, player }, seconds, options) {
  const frames = [];
  let last = feet.clone();
  const after = (time) => {
    const move = feet.clone().sub(last);
    last = feet.clone();
    frames.push({ time, feet: last, move, isGrounded: player.isGrounded });
  };
  run(seconds, { ...options, after });
  return frames;
}

export function highest(frames) {
  return frames.reduce((most, frame) => Math.max(most, frame.feet.y), -Infinity);
}

export function airborne(frames) {
  return frames.filter((frame) => !frame.isGrounded).length;
}

export function characterFigure({ x, y, z }, { radius = 0.3, height = 1.8 } = {}) {
  const axis = [new Vector3(x, y + radius, z), new Vector3(x, y + height - radius, z)];
  return Figure.around(axis, radius);
}
