import { expect, test } from 'vitest';
import { measure } from '../support/garbage.js';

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
  expect(await measure(setup)).toEqual({ heap: 0, module: 0 });
});
