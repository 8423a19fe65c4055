import { expect, test } from 'vitest';
import { measure } from '../support/garbage.js';

test('the measure sees garbage', async () => {
  const { heap } = await measure(
    'const frame = () => { globalThis.kept = world.castRay(origin, down); };',
  );
  expect(heap).toBeGreaterThan(100);
});

test('queries with a target make no garbage', async () => {
  const setup = `
    const other = world.add(new THREE.Group(), { shape: sphere });
    const options = { far: 9.5, mask: 1, exclude: [other, scene] };
    const turned = { quaternion: new THREE.Quaternion(0.6, 0, 0, 0.8) };
    const [rays, distances] = [new Float32Array([0, 1, 0, 0, -1, 0]), new Float32Array(1)];
    function frame() {
      world.castRay(origin, down, options, hit);
      world.castSegment(origin, down, undefined, hit);
      world.castShape(sphere, origin, down, turned, hit);
      world.closestPoint(origin, options, hit);
      world.castRays(rays, distances);
    }`;
  expect(await measure(setup)).toEqual({ heap: 0, module: 0 });
});

test('steps with moving bodies, corrected poses and lasting contacts make no garbage', async () => {
  const setup = `
    const [slider, lift] = [new THREE.Group(), new THREE.Group()];
    scene.add(new THREE.Group().rotateY(1).add(slider), lift);
    slider.add(new THREE.Group()).position.y = 1;
    lift.add(new THREE.Mesh(new THREE.BoxGeometry())).position.x = 5;
    const { velocity } = world.add(slider, { type: 'swept', shape: sphere });
    world.add(lift, { type: 'kinematic' });
    world.addEventListener('contactstart', () => {});
    function frame(i) {
      slider.position.y -= 0.1;
      slider.position.x = lift.position.y = lift.children[0].position.z = (i % 100) / 100;
      world.step(0.016);
    }`;
  expect(await measure(setup)).toEqual({ heap: 0, module: 0 });
});

test('events that come in every step make no garbage', async () => {
  const setup = `
    const bouncer = new THREE.Group().translateY(1);
    world.add(bouncer, { type: 'swept', shape: sphere });
    world.add(new THREE.Group().translateY(1), { trigger: true, shape: sphere });
    function frame(i) {
      bouncer.position.y = i % 2;
      if (world.step(0.016).events.length === 0) throw new Error('No event came.');
    }`;
  expect(await measure(setup)).toEqual({ heap: 0, module: 0 });
});

test('moving instances, teleports, direct moves and tests of pairs make no garbage', async () => {
  const setup = `
    const crates = new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 2).translateX(-5);
    const stack = world.add(crates, { type: 'kinematic' });
    const ball = world.add(new THREE.Group(), { type: 'swept', shape: sphere });
    const walker = new library.CharacterController(world, new THREE.Group().translateX(4));
    const [stride, options] = [new THREE.Vector3(0, 0, 0.01), { tolerance: 0.1 }];
    function frame(i) {
      crates.position.y = (i % 100) / 100;
      ball.teleport(origin);
      walker.move(stride.negate());
      world.step(0.016);
      world.intersects(ball, stack, options);
    }`;
  expect(await measure(setup)).toEqual({ heap: 0, module: 0 });
});

test('a streamer with nothing to load makes no garbage but the reading of the clock', async () => {
  const setup = `
    const anchor = new THREE.Group();
    const streamer = new library.ColliderStreamer(world, { anchors: [anchor], loadDistance: 50 });
    for (const x of [5, 10, 200, 300]) {
      streamer.add(new THREE.Mesh(new THREE.BoxGeometry()).translateX(x));
    }
    while (world.stats.bodies < 3) {
      streamer.update();
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
    performance.now = () => 0;
    function frame(i) {
      anchor.position.x = Math.sin(i / 50);
      streamer.update();
      world.step(0.016);
    }`;
  expect(await measure(setup)).toEqual({ heap: 0, module: 0 });
});
