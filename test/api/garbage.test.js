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
