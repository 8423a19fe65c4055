// Random sequences of calls, against a reference that knows only balls and their closed forms.
import fc from 'fast-check';
import { Group, Vector3 } from 'three';
import { CollisionWorld } from 'three-collide';
import { expect, test } from 'vitest';
import { expectNear } from '../support/assertions.js';

/** Contacts start within 1 mm and end beyond 2 cm, and the reference judges no nearer case. */
const DOUBT = 0.03;

const point = fc
  .tuple(...[0, 1, 2].map(() => fc.integer({ min: -3000, max: 3000 })))
  .map((parts) => new Vector3(...parts).multiplyScalar(1e-3));
const radius = fc.integer({ min: 10, max: 150 }).map((centimetres) => centimetres / 100);
const bits = fc.integer({ min: 1, max: 3 });
const index = fc.nat(7);

/** How far a ray from outside a ball goes to meet it, or Infinity. */
function entry(origin, direction, center, reach) {
  const toward = center.clone().sub(origin);
  const along = toward.dot(direction);
  const square = reach ** 2 - (toward.lengthSq() - along ** 2);
  return along > 0 && square >= 0 ? along - Math.sqrt(square) : Infinity;
}

function gap(center, reach, ball) {
  return center.distanceTo(ball.center) - reach - ball.radius;
}

function meet(a, b) {
  return a !== b && (a.group & b.mask) !== 0 && (b.group & a.mask) !== 0;
}

class Reference {
  /** Each has `center`, where the world has it, which its object may have left since. */
  balls = [];
  removed = [];
  /** The pairs of bodies whose last event was an entry into a trigger. */
  inside = new Set();

  constructor(world) {
    this.world = world;
    const key = ({ objectA, objectB }) => [objectA.id, objectB.id].sort().join();
    world.addEventListener('triggerenter', (event) => {
      expect(this.inside).not.toContain(key(event));
      this.inside.add(key(event));
    });
    world.addEventListener('triggerexit', (event) => {
      expect(this.inside.delete(key(event))).toBe(true);
    });
  }

  pick(at) {
    return this.balls[at % this.balls.length];
  }

  solids(mask, excluded) {
    return this.balls.filter((ball) => !ball.trigger && ball.group & mask && ball !== excluded);
  }

  step() {
    this.world.step(1 / 60);
    for (const ball of this.balls) {
      if (ball.type === 'kinematic') ball.center.copy(ball.object.position);
    }
    const present = this.balls.map(({ object }) => String(object.id));
    for (const pair of this.inside)
      expect(present).toEqual(expect.arrayContaining(pair.split(',')));
    for (const trigger of this.balls.filter((ball) => ball.trigger)) {
      for (const ball of this.solids(-1).filter(({ type }) => type !== 'static')) {
        const apart = gap(trigger.center, trigger.radius, ball);
        if (Math.abs(apart) < DOUBT) continue;
        const pair = [trigger.object.id, ball.object.id].sort().join();
        expect(this.inside.has(pair)).toBe(apart < 0 && meet(trigger, ball));
      }
    }
  }

  /** The first solid on the way of a ball that starts clear of all, or undefined in doubt. */
  firstOnWay(from, to, reach, solids) {
    if (from.equals(to) || solids.some((ball) => gap(from, reach, ball) < DOUBT)) return undefined;
    const direction = to.clone().sub(from).normalize();
    const [near, exact, far] = [DOUBT, 0, -DOUBT].map((slack) => {
      const entries = solids.map((it) =>
        entry(from, direction, it.center, it.radius + reach + slack),
      );
      return Math.min(from.distanceTo(to), ...entries);
    });
    return far - near < 10 * DOUBT ? exact : undefined;
  }
}

/** Each gives its arguments' arbitraries, and then what it does and checks. */
const CALLS = {
  add: [
    point,
    radius,
    fc.record({
      type: fc.constantFrom('static', 'kinematic'),
      trigger: fc.boolean(),
      group: bits,
      mask: bits,
    }),
    fc.constantFrom('add', 'addAsync'),
    async (model, center, size, options, method) => {
      const object = new Group();
      object.position.copy(center);
      const shape = { type: 'sphere', radius: size };
      const body = await model.world[method](object, { ...options, shape });
      model.balls.push({ ...options, object, body, center: center.clone(), radius: size });
    },
  ],
  remove: [
    index,
    (model, at) => {
      const ball = model.pick(at);
      model.world.remove(at % 2 ? ball.body : ball.object);
      model.balls.splice(model.balls.indexOf(ball), 1);
      model.removed.push(ball);
    },
  ],
  useRemoved: [
    ({ world, removed }) => {
      for (const { body } of removed) {
        expect(() => body.refresh()).toThrow(/removed/);
        expect(() => world.distance(body, body)).toThrow(/removed/);
      }
    },
  ],
  moveObject: [index, point, (model, at, to) => model.pick(at).object.position.copy(to)],
  refresh: [
    index,
    (model, at) => {
      const { body, center, object } = model.pick(at);
      body.refresh();
      center.copy(object.position);
    },
  ],
  teleport: [
    index,
    point,
    (model, at, to) => {
      const { body, center, object } = model.pick(at);
      body.teleport(to);
      expectNear(object.position, center.copy(to), 1e-9);
    },
  ],
  shiftOrigin: [
    point,
    ({ world, balls }, offset) => {
      for (const { center, object } of balls)
        for (const it of [center, object.position]) it.sub(offset);
      world.shiftOrigin(offset);
    },
  ],
  step: [(model) => model.step()],
  castShape: [
    point,
    point,
    radius,
    bits,
    index,
    (model, from, to, size, mask, at) => {
      const excluded = model.pick(at);
      const wanted = model.firstOnWay(from, to, size / 4, model.solids(mask, excluded));
      if (wanted === undefined) return;
      const shape = { type: 'sphere', radius: size / 4 };
      const options = { mask, exclude: excluded.body };
      const hit = model.world.castShape(shape, from, to.clone().sub(from), options);
      expectNear(hit?.distance ?? from.distanceTo(to), wanted, 1e-3);
    },
  ],
  castSegment: [
    point,
    point,
    bits,
    (model, from, to, mask) => {
      const wanted = model.firstOnWay(from, to, 0, model.solids(mask));
      if (wanted === undefined) return;
      const hit = model.world.castSegment(from, to, { mask });
      expectNear(hit?.distance ?? from.distanceTo(to), wanted, 1e-6);
    },
  ],
  overlap: [
    point,
    radius,
    (model, center, size) => {
      const hits = model.world.overlap({ type: 'sphere', radius: size }, center);
      for (const ball of model.balls) {
        const apart = ball.trigger ? Infinity : gap(center, size, ball);
        const hit = hits.find(({ body }) => body === ball.body);
        if (apart > DOUBT) expect(hit).toBeUndefined();
        if (apart < -DOUBT) expectNear(hit?.depth, -apart, 1e-6);
      }
    },
  ],
  distance: [
    index,
    index,
    (model, first, second) => {
      const [a, b] = [model.pick(first), model.pick(second)];
      if (a === b) return;
      const wanted = Math.max(gap(a.center, a.radius, b), 0);
      expectNear(model.world.distance(a.body, b.body), wanted, 1e-4);
    },
  ],
  sweep: [
    point,
    point,
    bits,
    (model, from, to, mask) => {
      model.step();
      const object = new Group();
      object.position.copy(from);
      const solids = model.solids(mask).filter((ball) => ball.mask & 1);
      const wanted = model.firstOnWay(from, to, 0.1, solids);
      const shape = { type: 'sphere', radius: 0.1 };
      model.world.add(object, { type: 'swept', response: 'stop', shape, mask });
      object.position.copy(to);
      model.world.step(0);
      if (wanted !== undefined) expectNear(object.position.distanceTo(from), wanted, 1e-3);
      model.world.remove(object);
    },
  ],
};

const calls = Object.entries(CALLS).map(([name, parts]) => ({
  weight: name === 'add' || name === 'step' ? 3 : 1,
  arbitrary: fc.tuple(...parts.slice(0, -1)).map((values) => ({
    check: (model) => name === 'add' || model.balls.length > 0,
    async run(model) {
      await parts.at(-1)(model, ...values);
      expect(model.world.stats.bodies).toBe(model.balls.length);
    },
    toString: () => `${name}(${JSON.stringify(values)})`,
  })),
}));

test('any sequence of calls agrees with the reference', async () => {
  const sequences = fc.commands([fc.oneof(...calls)], { maxCommands: 120, size: 'max' });
  const property = fc.asyncProperty(sequences, async (commands) => {
    const world = await CollisionWorld.create();
    await fc.asyncModelRun(() => ({ model: new Reference(world), real: world }), commands);
    world.dispose();
  });
  await fc.assert(property, { seed: 9, numRuns: 150 });
});
