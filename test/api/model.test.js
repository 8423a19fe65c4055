import { Group, Vector3 } from 'three';
import { CollisionWorld } from 'three-collide';
import { expect, test } from 'vitest';
import { Random } from '../support/random.js';
import { box, mesh } from '../support/scenes.js';

const DOWN = new Vector3(0, -1, 0);

/** A random tree of cubes. Each stands in a lane of its own along X, and only ever moves in Y. */
function createTree(random, count) {
  const { geometry } = box([1, 1, 1]);
  const nodes = [];
  for (let lane = 0; lane < count; lane++) {
    const node = mesh(random.chance(0.5) ? geometry : geometry.clone(), [3 * lane, 0, 0]);
    (random.pick(nodes) ?? new Group()).attach(node);
    nodes.push(node);
  }
  return nodes;
}

/** The rules of ownership, kept as plainly as can be: the owner and the height of each cube. */
class Model {
  bodies = new Map();
  cubes = new Map();
  /** For each added object, the descendants that were removed from it. */
  omitted = new Map();

  above(node) {
    for (let at = node.parent; at; at = at.parent) if (this.bodies.has(at)) return at;
    return null;
  }

  under(node, omitted = new Set()) {
    const free = node.children.filter((child) => !this.bodies.has(child) && !omitted.has(child));
    return [node, ...free.flatMap((child) => this.under(child, omitted))];
  }

  read(root, cubes = this.under(root, this.omitted.get(root))) {
    for (const cube of cubes) {
      this.cubes.set(cube, { root, height: cube.getWorldPosition(new Vector3()).y });
    }
  }

  add(node, body) {
    this.bodies.set(node, body);
    this.omitted.set(node, new Set());
    this.read(node);
  }

  remove(node) {
    for (const cube of this.under(node)) this.cubes.delete(cube);
    this.bodies.delete(node);
    this.omitted.get(this.above(node))?.add(node);
  }

  step() {
    for (const [cube, { root }] of this.cubes) {
      if (this.bodies.get(root).type === 'kinematic') this.read(root, [cube]);
    }
  }
}

async function act(random, world, model, node) {
  const body = model.bodies.get(node);
  const choice = random.integer(6);
  if (choice === 0 && !body) {
    const options = {
      type: random.pick(['static', 'kinematic']),
      shape: random.pick(['mesh', 'box']),
    };
    model.add(node, await world[random.pick(['add', 'addAsync'])](node, options));
  } else if (choice === 1 && model.cubes.has(node)) {
    world.remove(node);
    model.remove(node);
  } else if (choice === 2 && body) {
    body.refresh();
    model.read(node);
  } else if (choice === 3) {
    world.step(0.01);
    model.step();
  } else if (choice === 4) {
    node.position.y = random.between(-2, 2);
  }
}

test.each([1, 2, 3, 4])('random calls agree with a plain model (seed %i)', async (seed) => {
  const random = new Random(seed);
  const world = await CollisionWorld.create();
  const nodes = createTree(random, 12);
  const model = new Model();
  for (let call = 0; call < 1000; call++) {
    await act(random, world, model, random.pick(nodes));
    const found = nodes.map((_, lane) => {
      const hit = world.castRay(new Vector3(3 * lane, 99, 0.1), DOWN);
      return hit && [hit.body.object.id, hit.object.id, (hit.point.y + 99.5).toFixed(5)];
    });
    const wanted = nodes.map((node) => {
      const cube = model.cubes.get(node);
      return cube ? [cube.root.id, node.id, (cube.height + 100).toFixed(5)] : null;
    });
    expect(found, `call ${call}`).toEqual(wanted);
    expect(world.stats.bodies).toBe(model.bodies.size);
  }
  for (const body of model.bodies.values()) world.remove(body);
  expect(world.stats.triangles).toBe(0);
});
