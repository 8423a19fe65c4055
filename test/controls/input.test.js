import { PerspectiveCamera, Vector3 } from 'three';
import { RoamControls } from 'three-collide';
import { describe, expect, test } from 'vitest';
import { expectAt, yard } from './yard.js';

describe('keys', () => {
  test.each([
    [['KeyW'], [0, 0, -3]],
    [['KeyS'], [0, 0, 3]],
    [['KeyA'], [-3, 0, 0]],
    [['ArrowRight'], [3, 0, 0]],
    [
      ['KeyW', 'ArrowUp'],
      [0, 0, -3],
    ],
    [
      ['KeyW', 'KeyS'],
      [0, 0, 0],
    ],
    [
      ['KeyW', 'KeyD'],
      [3 * Math.SQRT1_2, 0, -3 * Math.SQRT1_2],
    ],
    [
      ['KeyW', 'ShiftLeft'],
      [0, 0, -6],
    ],
  ])('%j held for a second lead to %j, and no further', async (codes, end) => {
    const { page, run, feet } = await yard();
    page.press(...codes);
    run(1);
    page.release(...codes);
    run(0.5);
    expectAt(feet(), end);
  });

  test('count by their place, not their letter, and can be rebound', async () => {
    const { page, controls, run, feet } = await yard({ walkSpeed: 2 });
    controls.keys.left = ['KeyJ'];
    page.send('keydown', { code: 'KeyW', key: 'z' });
    page.press('KeyJ', 'KeyA');
    page.release('KeyA');
    run(1);
    expectAt(feet(), [-Math.SQRT2, 0, -Math.SQRT2]);
  });

  test('Space, tapped between two frames, jumps once at jumpSpeed', async () => {
    const { page, run, feet } = await yard({ jumpSpeed: 4 });
    expect(page.press('Space')[0].defaultPrevented).toBe(true);
    page.release('Space');
    const heights = [];
    run(1.2, () => heights.push(feet().y));
    expect(Math.max(...heights)).toBeCloseTo(4 ** 2 / (2 * 9.81), 1);
    expect(heights.at(-1)).toBeLessThan(0.006);
  });

  test.each([
    ['a text input', {}, { tagName: 'INPUT', type: 'text' }],
    ['a text area', {}, { tagName: 'TEXTAREA' }],
    ['editable content', {}, { tagName: 'DIV', isContentEditable: true }],
    ['a shortcut', { ctrlKey: true }, { tagName: 'BODY' }],
    ['Space on a button', { code: 'Space' }, { tagName: 'BUTTON' }],
    ['an arrow on a slider', { code: 'ArrowUp' }, { tagName: 'INPUT', type: 'range' }],
  ])('are left to the page for %s', async (_, fields, source) => {
    const { page, run, feet } = await yard();
    const event = page.send('keydown', { code: 'KeyW', ...fields }, source);
    run(0.3);
    expect(event.defaultPrevented).toBe(false);
    expectAt(feet(), [0, 0, 0]);
  });

  test.each(
    [
      ['blur', {}],
      ['visibilitychange', {}],
      ['contextmenu', {}],
      ['focusin', {}, { tagName: 'TEXTAREA' }],
      ['keydown', { code: 'MetaLeft', metaKey: true }],
    ].map((row) => [row[0], row]),
  )('are dropped on %s', async (_, event) => {
    const { page, run, feet } = await yard();
    page.press('KeyW');
    run(1);
    page.send(...event);
    run(1);
    expectAt(feet(), [0, 0, -3]);
  });
});

describe('the mouse', () => {
  test('dragging turns the view and the way ahead, and locks nothing', async () => {
    const { page, run, feet, sight } = await yard();
    page.mouse.down(100, 100);
    page.mouse.move(300, 160);
    page.mouse.up(300, 160);
    page.send('click');
    page.mouse.move(700, 100);
    page.press('KeyW');
    run(1);
    expect(page.document.pointerLockElement).toBe(null);
    expect(sight().y).toBeCloseTo(-Math.sin(0.3), 6);
    expectAt(feet(), [3 * Math.sin(1), 0, -3 * Math.cos(1)]);
  });

  test('a click locks it, and the view then stops short of straight up', async () => {
    const { page, run, sight } = await yard();
    page.mouse.down(100, 100);
    page.mouse.up(100, 100);
    page.send('click');
    page.send('pointermove', { pointerType: 'mouse', movementX: 0, movementY: -5000 });
    run(0.1);
    expectAt(sight(), [0, Math.sin(1.5), -Math.cos(1.5)], 1e-6);
  });

  test('a drag whose release never came ends with the next move', async () => {
    const { page, run, sight } = await yard();
    page.mouse.down(100, 100);
    const move = { pointerType: 'mouse', pointerId: 1, clientX: 400, clientY: 100, buttons: 0 };
    page.send('pointermove', move);
    run(0.1);
    expectAt(sight(), [0, 0, -1], 1e-6);
  });

  test('dragging still works where the lock is refused', async () => {
    const { page, run, sight } = await yard();
    page.element.requestPointerLock = () => Promise.reject(new Error('refused'));
    page.mouse.down(100, 100);
    page.mouse.up(100, 100);
    page.send('click');
    page.mouse.down(100, 100);
    page.mouse.move(0, 100);
    run(0.1);
    expectAt(sight(), [-Math.sin(0.5), 0, -Math.cos(0.5)], 1e-6);
  });
});

describe('touch', () => {
  test.each([
    [24, 1.5],
    [60, 3],
    [120, 6],
  ])(
    'a stick pushed %d pixels goes at %d m/s while another finger looks',
    async (pixels, speed) => {
      const { page, run, feet } = await yard();
      page.finger(0).down(100, 300);
      page.finger(1).down(600, 300);
      page.finger(0).move(100, 300 - pixels);
      page.finger(1).move(700, 300);
      run(1);
      page.finger(0).up(100, 300 - pixels);
      run(0.5);
      expectAt(feet(), [speed * Math.sin(0.5), 0, -speed * Math.cos(0.5)]);
    },
  );

  test('a tap jumps, and a cancelled touch does not', async () => {
    const { page, run, character } = await yard();
    page.send('pointerdown', { pointerType: 'touch', pointerId: 5, clientX: 600, clientY: 300 });
    page.send('pointercancel', { pointerType: 'touch', pointerId: 5 });
    run(0.2);
    expect(character.isGrounded).toBe(true);
    page.finger(0).down(600, 300);
    page.finger(0).up(600, 300);
    run(0.2);
    expect(character.isGrounded).toBe(false);
  });
});

describe('lifetime', () => {
  test('disabled controls stop the character once, then leave it to the application', async () => {
    const { page, controls, character, run, feet } = await yard();
    page.press('KeyW');
    run(1);
    controls.enabled = false;
    run(1);
    character.desiredVelocity.set(1, 0, 0);
    page.press('KeyS');
    run(1);
    expectAt(feet(), [1, 0, -3]);
  });

  test('dispose stops the character and gives the page back', async () => {
    const { page, controls, character, run } = await yard();
    page.press('KeyW');
    run(0.1);
    page.element.requestPointerLock();
    expect(page.element.style.touchAction).toBe('none');
    controls.dispose();
    controls.dispose();
    expect(character.desiredVelocity).toEqual(new Vector3());
    expect(page.element.style.touchAction).toBe('pan-y');
    expect(page.document.pointerLockElement).toBe(null);
    expect(page.press('KeyW')[0].defaultPrevented).toBe(false);
    expect(() => controls.update(0.01)).toThrow(/disposed/);
  });

  test('bad arguments are named', async () => {
    const { page, character, controls } = await yard();
    const camera = new PerspectiveCamera();
    const make = (options) => () => new RoamControls(character, camera, page.element, options);
    expect(() => new RoamControls(camera, character)).toThrow(/character must be/);
    expect(() => new RoamControls(character, page.element)).toThrow(/camera must be/);
    expect(() => new RoamControls(character, camera, {})).toThrow(/domElement must be/);
    expect(make({ view: 'second' })).toThrow(/view must be/);
    expect(make({ walkSpeed: Number.NaN })).toThrow(RangeError);
    expect(make({ distance: '4' })).toThrow(TypeError);
    expect(() => controls.update()).toThrow(/delta must be/);
    controls.runSpeed = -1;
    expect(() => controls.update(0.01)).toThrow(/runSpeed must be/);
  });
});
