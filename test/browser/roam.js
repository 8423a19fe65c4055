import { describe, expect, test } from 'vitest';
import { expectAt } from './demo.js';

const TERRACE = 3.24;

export function testRoaming(open) {
  describe.each(['server', 'disk'])('from the %s', (from) => {
    test('keys walk the character up the stairs to the terrace', async () => {
      const demo = await open({ from });
      await demo.hold(['KeyW'], 3);
      expectAt(await demo.position(), [0, 0, 0]);
      await demo.hold(['KeyA', 'ShiftLeft'], 0.55);
      expectAt(await demo.position(), [-3.3, 0, 0]);
      await demo.hold(['ArrowUp'], 6);
      // The far parapet stops it.
      expectAt(await demo.position(), [-3.3, TERRACE, -13.34], 0.08);
    });

    test('on a phone, thumbs walk, look and jump', async () => {
      const demo = await open({ from, isPhone: true });
      await demo.touch('Start', [90, 500]);
      await demo.touch('Move', [90, 440]);
      await demo.run(3);
      expectAt(await demo.position(), [0, 0, 0]);
      expect(await demo.page.isVisible('#stick')).toBe(true);

      await demo.touch('Start', [90, 440], [300, 400]);
      await demo.touch('Move', [90, 440], [200, 400]);
      await demo.run(0.5);
      await demo.touch('End');
      await demo.run(0.5);
      expectAt(await demo.position(), [-1.5 * Math.sin(0.5), 0, -1.5 * Math.cos(0.5)]);

      await demo.tap([280, 400]);
      await demo.run(0.5);
      expect((await demo.position()).y).toBeCloseTo(25 / (2 * 9.81), 1);
      const overflow = await demo.read(
        () => document.querySelector('nav :last-child').getBoundingClientRect().right - innerWidth,
      );
      expect(overflow).toBeLessThan(-10);
      expect(await demo.text('#help')).toContain('Left thumb');
    });
  });

  test('left to its own clock, it draws and shows the step time and events', async () => {
    const { page } = await open({ from: 'disk', isPaused: false });
    await page.waitForFunction(() =>
      /^\d+\.\d\d$/.test(document.querySelector('#step-time').textContent),
    );
    expect(await page.textContent('#events')).toContain('contactstart');
  });

  test('backed against a wall, the third-person camera stays on its side', async () => {
    const demo = await open();
    const wall = -7.4;
    await demo.teleport([-1.2, 0.01, -10]);
    await demo.page.keyboard.down('KeyS');
    const furthest = await demo.read((player) => {
      const depths = Array.from({ length: 120 }, () => {
        player.simulate(1 / 60);
        return player.stage.camera.position.z;
      });
      return Math.max(...depths);
    });
    expectAt(await demo.position(), [-1.2, 0, wall - 0.3]);
    expect(furthest).toBeLessThan(wall - 0.1);
    expect(furthest).toBeGreaterThan(wall - 0.3);
  });

  test('the door opens, the gentle ramp is climbed and the steep one is not', async () => {
    const demo = await open();
    await demo.teleport([2.5, 0.01, -1]);
    await demo.hold(['KeyW'], 3.5);
    expect((await demo.position()).z).toBeLessThan(-11);
    await demo.teleport([-12.2, 0.01, 5]);
    await demo.hold(['KeyW'], 4.5);
    expectAt(await demo.position(), [-12.2, TERRACE, -8.5], 0.1);
    await demo.teleport([-10.2, 0.01, -2]);
    await demo.hold(['KeyW'], 3);
    expect((await demo.position()).y).toBeLessThan(0.31);
  });

  test('the lift carries the character up, and crates can be pushed over', async () => {
    const demo = await open();
    await demo.teleport([9, 0.2, -5.7]);
    await demo.run(5.5);
    expectAt(await demo.position(), [9, 6.5, -5.7]);
    const highestCrate = ({ stage }) =>
      Math.max(
        ...stage.scene.getObjectsByProperty('name', 'crate').map(({ position }) => position.y),
      );
    expect(await demo.read(highestCrate)).toBeCloseTo(1.75, 1);
    await demo.teleport([4.16, 0.01, 3.2]);
    await demo.hold(['KeyW'], 2);
    await demo.run(2);
    expect(await demo.read(highestCrate)).toBeLessThan(1.3);
  });

  test('a click on the dancer names the bone; elsewhere it locks the pointer', async () => {
    const demo = await open();
    const head = await demo.read(({ stage }) => {
      const bone = stage.scene.getObjectByName('dancer').getObjectByName('head');
      return [...bone.getWorldPosition(bone.position.clone())];
    });
    await demo.page.mouse.click(...(await demo.project(head)));
    expect(await demo.caption()).toBe("You hit the dancer's head.");
    expect(await demo.page.isVisible('#crosshair')).toBe(false);
    await demo.page.mouse.click(450, 150);
    await demo.page.waitForSelector('#crosshair');
  });

  test('typing in a field does not walk', async () => {
    const demo = await open();
    await demo.read(() => document.body.appendChild(document.createElement('textarea')).focus());
    await demo.hold(['KeyW'], 0.5);
    expect(await demo.page.inputValue('textarea')).toBe('w');
    expectAt(await demo.position(), [0, 0, 9]);
  });
}
