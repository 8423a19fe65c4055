import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BoxGeometry } from 'three';
import { expect, test } from 'vitest';
import { expectAt } from './demo.js';
import { asGlb, asGltf, asObj, room } from './room.js';

const { MODELS_DIR } = process.env;
const levels = MODELS_DIR
  ? JSON.parse(readFileSync(join(MODELS_DIR, 'manifest.json'))).assets.filter(({ spawn }) => spawn)
  : [];

async function expectToWalkTheRoom(demo, name) {
  expect(await demo.text('#fault p')).toBe('');
  expect(await demo.caption()).toBe(`${name} measures 10 × 3 × 10 m.`);
  await demo.hold(['KeyW', 'ShiftLeft'], 3);
  const { x, y, z } = await demo.position();
  expect(y).toBeCloseTo(2, 1);
  expect(Math.max(Math.abs(x - 20), Math.abs(z))).toBeCloseTo(4.7, 1);
}

export function testModels(open) {
  test('a dropped room is walked to its wall, in every format, from disk', async () => {
    const demo = await open({ from: 'disk' });
    const { text, buffer } = await asGltf(room(), 'data/My%20Room.bin');
    const drops = [
      { 'room.glb': await asGlb(room()) },
      { 'DRACO.GLB': await asGlb(room(), 'draco') },
      { 'meshopt.glb': await asGlb(room(), 'meshopt') },
      { 'room.gltf': `\ufeff${text}`, 'my room.BIN': buffer },
      { 'bounds.gltf': text.replace(/"max":\[\d+/, '"max":[null'), 'My Room.bin': buffer },
      { '<b>room.OBJ': asObj(room()) },
      { 'windows.obj': Buffer.from(`\ufeff${asObj(room()).replaceAll('\n', '\r\n')}`, 'utf16le') },
      { 'mac.obj': asObj(room()).replaceAll('\n', '\r') },
      { 'notes.obj': asObj(room()).replaceAll('\n', ' # a b c d\n') },
      { 'edges.obj': `${asObj(room())}l 1 2\np 3\n` },
    ];
    for (const files of drops) {
      await demo.drop(files);
      await expectToWalkTheRoom(demo, Object.keys(files)[0]);
    }
    expect(await demo.page.isVisible('#loading')).toBe(false);
  });

  test('units and the up axis can be set', async () => {
    const demo = await open();
    await demo.drop({
      'plan.obj': asObj(
        room()
          .rotateX(Math.PI / 2)
          .scale(1000, 1000, 1000),
      ),
    });
    await demo.set('Units', 'Millimetres');
    await demo.set('Up axis', 'Z');
    await expectToWalkTheRoom(demo, 'plan.obj');
  });

  test('a model with no floor gets one, and its name stays text', async () => {
    const demo = await open();
    await demo.drop({ '<img src=x>.obj': asObj(new BoxGeometry(0.5, 2, 0.5).translate(0, 8, 0)) });
    await demo.draw();
    expect((await demo.position()).y).toBeCloseTo(7, 1);
    expect(await demo.text('#caption')).toBe('<img src=x>.obj measures 0.5 × 2 × 0.5 m.');
  });

  test('a broken file is explained, and the scene goes on', async () => {
    const demo = await open();
    const glb = await asGlb(room());
    const draco = await asGlb(room(), 'draco');
    const { text } = await asGltf(room(), 'room.bin');
    for (const [name, data, reason] of [
      ['room.fbx', glb, 'it is not a .glb, .gltf or .obj file'],
      ['empty.glb', '', 'it is empty'],
      ['page.glb', '<html>Not found</html>', 'it is not a glTF file'],
      ['half.glb', glb.slice(0, glb.length / 2), 'it is cut short'],
      ['half.gltf', text.slice(0, 100), 'JSON'],
      ['alone.gltf', text, 'it needs room.bin'],
      ['garbled.glb', draco.fill(7, Buffer.from(draco).indexOf('DRACO') + 12), 'Decoding failed'],
      ['words.obj', 'hello', 'it has no triangles'],
      ['short.obj', 'v 0 0 0\nv 1 0 0\nf 1 2 9', 'not numbers'],
      ['commas.obj', 'v 0,5 0 0\nv 1,5 0 0\nv 0 0 1,5\nf 1 2 3', 'line 1 has a decimal comma'],
    ]) {
      await demo.drop({ [name]: data });
      expect(await demo.text('#fault p')).toContain(`Cannot open ${name}: `);
      expect(await demo.text('#fault p')).toContain(reason);
      await demo.page.getByRole('button', { name: 'Close' }).click();
    }
    // three.js logs what it finds wrong too.
    demo.errors.splice(0, Infinity, ...demo.errors.filter((error) => !error.includes('THREE.')));
    await demo.hold(['KeyW'], 1);
    expectAt(await demo.position(), [0, 0, 6]);
  });

  test.skipIf(!MODELS_DIR)(
    'every level of MODELS_DIR opens on its floor and is walked',
    async () => {
      const demo = await open();
      expect(levels.length).toBeGreaterThan(0);
      for (const { file, spawn } of levels) {
        await demo.page.setInputFiles('#files', join(MODELS_DIR, file));
        await demo.run(0.5);
        expect(await demo.caption()).toContain(file);
        const start = await demo.position();
        expect(start.y, file).toBeGreaterThan(spawn.connectedFloorYRange[0] - 0.1);
        expect(start.y, file).toBeLessThan(spawn.connectedFloorYRange[1] + 0.1);
        await demo.hold(['KeyW'], 1);
        const end = await demo.position();
        expect(Math.hypot(end.x - start.x, end.z - start.z), file).toBeGreaterThan(2.5);
        expect(await demo.read(({ running }) => running.character.isGrounded), file).toBe(true);
        expect(await demo.draw(), file).toBeGreaterThan(50);
      }
    },
  );
}
