// A world whose scene can stand anywhere and any way up, so that one test serves for all of them.
import { Group, Quaternion, Vector3 } from 'three';
import { CollisionWorld } from 'three-collide';

export const FRAME = 1 / 60;
export const EVENT_TYPES = ['contactstart', 'contactend', 'triggerenter', 'triggerexit'];

export const ORIGIN = { name: 'at the origin' };
export const FAR = {
  name: '6,378 km from the origin',
  origin: new Vector3(0.48, 0.6, -0.64).multiplyScalar(6_378_137),
};
export const Z_UP = {
  name: 'with Z up',
  quaternion: new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), Math.PI / 2),
};
export const TILTED = {
  name: 'with a slanting up',
  origin: new Vector3(31, -17, 5),
  quaternion: new Quaternion(0.7, 0.2, -0.5, 0.4).normalize(),
};
export const PLACES = [ORIGIN, FAR];

/** Copies of the events that `dispatcher` gets from now on; the originals last only for a step. */
export function recordEvents(dispatcher, types = EVENT_TYPES) {
  const events = [];
  for (const type of types) {
    dispatcher.addEventListener(type, (event) => events.push(copyEvent(event)));
  }
  return events;
}

function copyEvent(event) {
  const sided = ['body', 'object', 'faceIndex', 'instanceId', 'batchId', 'bone'];
  const names = ['type', 'time', 'speed', ...sided.flatMap((name) => [`${name}A`, `${name}B`])];
  const copy = Object.fromEntries(names.map((name) => [name, event[name]]));
  return { ...copy, point: event.point?.clone(), normal: event.normal?.clone() };
}

export function typesOf(events) {
  return events.map((event) => event.type);
}

/**
 * Objects go under `root`, so their `position` is in the stage's own coordinates, with Y up.
 * `point` and `vector` give world space, and `local` and `localVector` take it back.
 */
export async function createStage({ origin = new Vector3(), quaternion = new Quaternion() } = {}) {
  const root = new Group();
  root.position.copy(origin);
  root.quaternion.copy(quaternion);
  root.updateMatrixWorld();
  const vector = (x, y, z) => new Vector3(x, y, z).applyQuaternion(quaternion);
  const localVector = (value) => value.clone().applyQuaternion(quaternion.clone().invert());
  const world = await CollisionWorld.create({ gravity: vector(0, -9.81, 0) });
  return {
    world,
    root,
    vector,
    localVector,
    point: (x, y, z) => vector(x, y, z).add(origin),
    local: (point) => localVector(point.clone().sub(origin)),
    add(object, options) {
      root.add(object);
      return world.add(object, options);
    },
    /** Steps for `seconds`, calling `before` and `after` with the time at the end of each frame. */
    run(seconds, { rate = 60, before, after } = {}) {
      for (let frame = 1; frame <= Math.round(seconds * rate); frame++) {
        before?.(frame / rate);
        world.step(1 / rate);
        after?.(frame / rate);
      }
    },
  };
}
