import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { BoxGeometry, Matrix4, Quaternion, Vector3 } from 'three';
import { expect, onTestFinished, test } from 'vitest';
import { asGlb, asGltf, asKtx2, asObj, asPng } from '../support/files.js';
import { hasModels, levels, modelsNote, pathOfModel } from '../support/models.js';
import { FAR } from '../support/stage.js';
import { expectAt } from './demo.js';

const [RED, GREEN, BLUE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];

/** 10 m square and 3 m high, with its floor at 2 m and its faces turned inwards. */
function room() {
  const geometry = new BoxGeometry(10, 3, 10, 4, 2, 4).translate(20, 3.5, 0);
  geometry.index.array.reverse();
  return geometry;
}

const paintedRoom = () => `mtllib My Room.mtl\nusemtl Material #25\n${asObj(room())}`;
const paints = (line) => `newmtl Material #24\nKd 1 1 0\nnewmtl Material #25\n${line}\n`;

/** `middle` is where the middle of its floor is in the scene. */
async function expectToWalkTheRoom(demo, name, middle = [20, 2, 0]) {
  expect(await demo.text('#fault p')).toBe('');
  expect(await demo.caption()).toContain(`${name} measures 10 × 3 × 10 m.`);
  await demo.hold(['KeyW', 'ShiftLeft'], 3);
  const { x, y, z } = await demo.position();
  expect(y).toBeCloseTo(middle[1], 1);
  expect(Math.max(Math.abs(x - middle[0]), Math.abs(z - middle[2]))).toBeCloseTo(4.7, 1);
}

/** Which channels are lit on the floor, so that white stands for the pale default. */
async function floorColour(demo) {
  return (await demo.pixel(0.3, 0.9)).map((level) => (level > 70 ? 255 : 0));
}

async function writeFolder(files) {
  const folder = await mkdtemp(join(tmpdir(), 'three-collide-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  for (const [path, data] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), data);
  }
  return folder;
}

export function testModels(open) {
  test('a dropped room is walked to its wall, in every format, from disk', async () => {
    const demo = await open({ from: 'disk' });
    const { text, buffer } = await asGltf(room(), 'data/My%20Room.bin');
    const drops = [
      { 'room.glb': await asGlb(room()) },
      { 'DRACO.GLB': await asGlb(room(), { compression: 'draco' }) },
      { 'meshopt.glb': await asGlb(room(), { compression: 'meshopt' }) },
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

  test('KTX2 textures, and the colours and textures of an .mtl, are drawn', async () => {
    const demo = await open({ from: 'disk' });
    const { text, buffer } = await asGltf(room(), '100%ab.bin', { ktx2: asKtx2(BLUE) });
    const obj = { 'room.obj': paintedRoom() };
    const textured = paints('Kd 0 0 0\nmap_Kd C:\\art\\Paint.png');
    for (const [files, colour] of [
      [{ 'room.glb': await asGlb(room(), { ktx2: asKtx2(GREEN) }) }, GREEN],
      [{ 'room.gltf': text, '100%ab.bin': buffer, 'paint.ktx2': asKtx2(BLUE) }, BLUE],
      [{ ...obj, 'my room.MTL': paints('\tKd\t1 0 0') }, RED],
      [{ ...obj, 'My Room.mtl': textured, 'paint.png': asPng(GREEN) }, GREEN],
    ]) {
      await demo.drop(files);
      expect(await demo.caption()).not.toContain('without');
      expect(await floorColour(demo), Object.keys(files).join()).toEqual(colour);
    }
  });

  test('a model is drawn without the textures that are absent or broken', async () => {
    const demo = await open();
    const { text, buffer } = await asGltf(room(), 'room.bin', { ktx2: asKtx2(BLUE) });
    const obj = { 'room.obj': paintedRoom() };
    const textured = { ...obj, 'My Room.mtl': paints('Kd 1 0 0\nmap_Kd paint.png') };
    const pale = [255, 255, 255];
    for (const [files, caption, colour] of [
      [obj, 'without My Room.mtl.', pale],
      [textured, 'without paint.png.', RED],
      [{ ...textured, 'paint.png': 'no image' }, 'without paint.png.', RED],
      [{ 'room.gltf': text, 'room.bin': buffer }, 'without paint.ktx2.', pale],
      [{ 'cut.glb': await asGlb(room(), { ktx2: asKtx2(RED).slice(0, -8) }) }, 'cut.glb', pale],
    ]) {
      await demo.drop(files);
      expect(await demo.caption()).toContain(caption);
      expect(await floorColour(demo), caption).toEqual(colour);
    }
    demo.forgiveThree();
  });

  test('a dropped folder is searched, and files of one name are told apart', async () => {
    const demo = await open();
    const folder = await writeFolder({
      '._room.obj': 'not a model',
      'room.obj': paintedRoom(),
      'My Room.mtl': paints('map_Kd floor/paint.png'),
      'paint.png': asPng(RED),
      'art/floor/paint.png': asPng(BLUE),
      'art/wall/paint.png': asPng(GREEN),
    });
    await demo.dropFromDisk(folder);
    expect(await floorColour(demo)).toEqual(BLUE);
    await expectToWalkTheRoom(demo, 'room.obj');
  });

  test('a model in survey or Earth-centred coordinates keeps its shape', async () => {
    const demo = await open();
    await demo.drop({ 'survey.obj': asObj(room(), [691_000.13, 0, 5_334_000.21]) });
    await expectToWalkTheRoom(demo, 'survey.obj', [20.13, 2, 0.21]);

    const up = FAR.origin.clone().normalize();
    const placement = new Matrix4()
      .makeRotationFromQuaternion(new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), up))
      .setPosition(FAR.origin);
    await demo.drop({ 'earth.glb': await asGlb(room(), { placement }) });
    await demo.set('Up axis', 'Earth-centred');
    await expectToWalkTheRoom(demo, 'earth.glb', [0, 139, 0]);
  });

  test('the top of a tower is no place to start', async () => {
    const demo = await open();
    await demo.drop({ 'tower.obj': asObj(new BoxGeometry(4, 20, 4, 4, 1, 4)) });
    expect((await demo.position()).y).toBeCloseTo(-10, 1);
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
    expect(await demo.text('#caption')).toContain('<img src=x>.obj measures 0.5 × 2 × 0.5 m.');
  });

  test('a broken file is explained, and the scene goes on', async () => {
    const demo = await open();
    const glb = await asGlb(room());
    const draco = await asGlb(room(), { compression: 'draco' });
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
    demo.forgiveThree();
    await demo.hold(['KeyW'], 1);
    expectAt(await demo.position(), [0, 0, 6]);
  });

  test.runIf(hasModels)(
    `every level of MODELS_DIR opens on its floor and is walked${modelsNote}`,
    async () => {
      const demo = await open();
      expect(levels.length).toBeGreaterThan(0);
      for (const { file, spawn } of levels) {
        await demo.page.setInputFiles('#files', pathOfModel(file));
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
