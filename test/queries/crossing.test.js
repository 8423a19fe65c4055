// Triangles so large that floats cannot tell a near miss from a crossing, and doubles must decide.
import { CollisionWorld } from 'three-collide';
import { describe, expect, test } from 'vitest';
import { triangleMesh } from '../support/scenes.js';

const SIZE = 8192;

const triangle = (...corners) =>
  triangleMesh(corners.map((xyz) => xyz.map((value) => value * SIZE)));

/** Each just touches the floor, and is then moved along `away`. */
const CASES = [
  ['a corner over the face', [0, 0, -0.5], [-1, 1, -0.5], [1, 1, -0.5], [0, 1, 0]],
  ['an edge beside an edge', [0, -1, 0], [0, 1, 0], [0, 0, 1], [0, 0, 1]],
];

describe.each(CASES)('%s', (_, a, b, c, away) => {
  test.each([1e-3, 1e-6, -1e-6, -1e-3, -1])('at a gap of %d m', async (gap) => {
    const world = await CollisionWorld.create();
    const floor = world.add(triangle([-1, 0, 0], [1, 0, 0], [0, 0, -1]));
    const mesh = triangle(a, b, c);
    mesh.position.fromArray(away).multiplyScalar(gap);
    const other = world.add(mesh);
    expect(world.intersects(floor, other)).toBe(gap < 0);
    expect(world.intersects(other, floor)).toBe(gap < 0);
    world.dispose();
  });
});
