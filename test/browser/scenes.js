import { expect, test } from 'vitest';
import { expectAt } from './demo.js';

export function testScenes(open) {
  test('the menu leads to every scene, and each draws itself and its tree', async () => {
    const demo = await open();
    await demo.set('Show the tree', true);
    for (const scene of ['Drive', 'Furniture', 'Bullets', 'Pile', 'Globe', 'Roam']) {
      await demo.choose(scene);
      expect(await demo.text('[aria-current=true]')).toBe(scene);
      expect(await demo.draw(), scene).toBeGreaterThan(1000);
      expect(await demo.read(({ renderer }) => renderer.info.render.lines), scene).toBeGreaterThan(
        24,
      );
    }
    const drawn = await demo.read(({ helper }) => {
      const { attributes, drawRange } = helper.children[0].geometry;
      const inks = Array.from({ length: drawRange.count }, (_, i) =>
        [attributes.color.getX(i), attributes.color.getY(i)].map((x) => x.toFixed(2)).join(),
      );
      return [...new Set(inks)];
    });
    const [aabb, obb] = ['0.10,0.40', '1.00,0.45'];
    expect(drawn, 'both layers show where the demo opens').toEqual(
      expect.arrayContaining([aabb, obb]),
    );
    await demo.set('Show the tree', false);
    await demo.draw();
    expect(await demo.read(({ renderer }) => renderer.info.render.lines)).toBe(0);
  });

  test.each(['Sprung', 'Following'])(
    'the car drives, jumps, steers and brakes: %s',
    async (mode) => {
      const demo = await open({ scene: 'drive' });
      await demo.set('Vehicle', mode);
      await demo.run(1);
      await demo.hold(['KeyW'], 3);
      const inFlight = await demo.position();
      expect(inFlight.z).toBeLessThan(-28);
      expect(inFlight.y).toBeGreaterThan(1.2);
      await demo.hold(['Space'], 5);
      const stopped = await demo.position();
      expect(await demo.caption()).toBe('0 km/h');
      expect(await demo.read(({ running }) => running.vehicle.isGrounded)).toBe(true);
      expect(stopped.z).toBeLessThan(-40);

      await demo.page.getByRole('button', { name: 'Back to the start' }).click();
      await demo.page.waitForFunction(() => document.activeElement === document.body);
      await demo.hold(['KeyW', 'KeyD'], 1.2);
      expect((await demo.position()).x).toBeGreaterThan(1);
    },
  );

  test('a thumb drives the car', async () => {
    const demo = await open({ scene: 'drive', isPhone: true });
    await demo.touch('Start', [90, 500]);
    await demo.touch('Move', [90, 440]);
    await demo.run(2);
    expect((await demo.position()).z).toBeLessThan(-10);
  });

  test('a dragged chair goes under the table until its back touches, and turns when clear', async () => {
    const demo = await open({ scene: 'furniture' });
    const { mouse } = demo.page;
    const chair = ({ stage }) => {
      const { position, rotation } = stage.scene.getObjectByName('chair');
      return { ...position, turn: rotation.y };
    };
    async function drag(from, to) {
      await mouse.move(...(await demo.project(from)));
      await mouse.down();
      await mouse.move(...(await demo.project(to)));
      await demo.run(0.2);
      await mouse.up();
    }
    await drag([-0.4, 0.94, 2.29], [-0.4, 0.94, 0.5]);
    // The table's edge is at z = 1.2, and the chair's back starts 0.16 behind its middle.
    expectAt(await demo.read(chair), [-0.4, 0, 1.04]);
    await drag([-0.4, 0.94, 1.23], [-0.4, 0.94, 2.29]);
    await demo.hold(['KeyQ'], 0.4);
    expect((await demo.read(chair)).turn).toBeCloseTo(1, 1);
  });

  test('no continuous bullet passes the pane at any speed, and the others do', async () => {
    const demo = await open({ scene: 'bullets' });
    for (const speed of ['30', '1000', '100000']) {
      await demo.set('Speed (m/s)', speed);
      await demo.run(3);
    }
    const { swept, discrete } = await demo.read(({ running }) =>
      JSON.parse(JSON.stringify(running.lanes)),
    );
    expect(swept.through).toBe(0);
    expect(swept.fired).toBeGreaterThan(30);
    expect(discrete.through).toBeGreaterThan(20);
  });

  test('the pile stands and sleeps, falls to thrown balls, and is built again', async () => {
    const demo = await open({ scene: 'pile' });
    const countHigh = ({ stage }) =>
      stage.scene
        .getObjectByName('brick')
        .instanceMatrix.array.filter((y, i) => i % 16 === 13 && y > 4).length;
    await demo.run(4);
    expect(await demo.caption()).toBe('0 of 324 bricks are awake.');
    expect(await demo.read(countHigh)).toBe(8 * 14);
    for (const x of [-1.4, 0, 1.4]) {
      await demo.page.mouse.click(...(await demo.project([x, 2.4, 0])));
      await demo.run(0.3);
    }
    await demo.run(4);
    expect(await demo.read(countHigh)).toBeLessThan(4 * 14);
    await demo.page.getByRole('button', { name: 'Build it again' }).click();
    await demo.run(1);
    expect(await demo.read(countHigh)).toBe(8 * 14);
  });

  test('the town on the globe is walked alike with the floating origin on and off', async () => {
    const demo = await open({ scene: 'globe' });
    const cameraDistance = () => demo.read(({ stage }) => stage.camera.position.length());
    await demo.hold(['KeyW'], 1);
    expectAt(await demo.position(), [2.6, 0, 7]);
    expect(await cameraDistance()).toBeLessThan(1000);
    await demo.set('Floating origin', false);
    await demo.hold(['KeyA'], 1);
    expectAt(await demo.position(), [-0.4, 0, 7]);
    expect(await cameraDistance()).toBeGreaterThan(6_378_000);
    await demo.set('Floating origin', true);
    await demo.hold(['KeyW'], 1.5);
    expectAt(await demo.position(), [-0.4, 0.54, 2.5], 0.25);
    expect(await cameraDistance()).toBeLessThan(1000);
  });
}
