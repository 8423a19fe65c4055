export const GRAVITY = 9.81;
export const FRAME = 1 / 60;
export const FRICTION = 0.5;
export const ORIGIN = [0, 0, 0];
export const UNTURNED = [0, 0, 0, 1];

export const CHARACTER = {
  radius: 0.3,
  halfHeight: 0.6,
  stepHeight: 0.35,
  maxSlopeAngle: (50 * Math.PI) / 180,
  skin: 0.02,
};

export function setXyz(vector, array, at = 0) {
  vector.x = array[at];
  vector.y = array[at + 1];
  vector.z = array[at + 2];
  return vector;
}

export function getXyz(vector, array, at = 0) {
  array[at] = vector.x;
  array[at + 1] = vector.y;
  array[at + 2] = vector.z;
}

export function getPose(position, quaternion, pose) {
  getXyz(position, pose);
  getXyz(quaternion, pose, 3);
  pose[6] = quaternion.w;
}

/** Copies a typed array into an Emscripten module's heap. */
export function copyToHeap(module, array) {
  const pointer = module._malloc(array.byteLength);
  module.HEAPU8.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), pointer);
  return pointer;
}

/**
 * Walkers for a library that moves one character a call. `createMover(position)` returns
 * `(x, y, z, delta) => isGrounded`, which moves at that velocity and updates `position`.
 */
export function separateWalkers(centres, createMover) {
  const positions = centres.map((centre) => Float64Array.from(centre));
  const movers = positions.map(createMover);
  const rising = new Float64Array(centres.length);
  return {
    positions,
    move(velocities, delta) {
      for (let i = 0; i < movers.length; i++) {
        rising[i] -= GRAVITY * delta;
        if (movers[i](velocities[2 * i], rising[i], velocities[2 * i + 1], delta)) rising[i] = 0;
      }
    },
  };
}
