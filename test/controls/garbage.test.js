import { expect, test } from 'vitest';
import { measure } from '../support/garbage.js';

// V8 boxes a fraction that crosses a call it has not inlined, and its budget for inlining three.js's
// vector methods runs out at no fixed place. Without a budget, only real objects are left to count.
const INLINE_ALL = ['', '-cumulative', '-absolute'].map(
  (of) => `--max-inlined-bytecode-size${of}=100000`,
);

test.each(['first', 'third'])('walking in the %s person makes no garbage', async (view) => {
  const setup = `
    const { fakePage } = await import('./test/controls/page.js');
    const page = fakePage();
    const character = new library.CharacterController(world, new THREE.Group());
    const camera = new THREE.PerspectiveCamera();
    const options = { view: '${view}', walkSpeed: 0.1 };
    const controls = new library.RoamControls(character, camera, page.element, options);
    scene.add(character.object, camera);
    camera.lookAt(1, 1, -1);
    page.press('KeyW');
    const start = new THREE.Vector3();
    function frame(i) {
      if (i % 1000 === 0) character.teleport(start);
      controls.update(0.016);
      world.step(0.016);
    }`;
  expect(await measure(setup, INLINE_ALL)).toEqual({ heap: 0, module: 0 });
});
