import { Box3, MathUtils, Vector3 } from 'three';
import { FloatingOrigin } from 'three-collide';
import { describe, expect, test } from 'vitest';
import { Figure } from '../../demo/props/figure.js';
import { expectAt, standingBox, yard } from './yard.js';

const Y = new Vector3(0, 1, 0);
const stairs = () =>
  Array.from({ length: 8 }, (_, i) => standingBox([4, 0.18, 20], [0, 0.18 * i, -11 - 0.28 * i]));

describe('first person', () => {
  test('the eye is at eyeHeight, and follows a crouch', async () => {
    const { character, run, eye } = await yard({ eyeHeight: 1.5 });
    expectAt(eye(), [0, 1.5, 0]);
    character.setHeight(1.2);
    run(1);
    expectAt(eye(), [0, 1, 0]);
  });

  test('the eye rises more smoothly than the feet on stairs, and catches up', async () => {
    const { page, run, eye, feet } = await yard({ things: stairs(), walkSpeed: 1.4 });
    const path = [];
    page.press('KeyW');
    run(4, () => path.push([feet().y, eye().y]));
    const sharpestBend = (of) =>
      Math.max(
        ...path.slice(2).map((now, i) => Math.abs(now[of] - 2 * path[i + 1][of] + path[i][of])),
      );
    expect(sharpestBend(1)).toBeLessThan(sharpestBend(0) / 3);
    expect(eye().y).toBeCloseTo(8 * 0.18 + 1.62, 1);
  });

  test('the eye does not trail on a lift, and the view turns with it', async () => {
    const { world, scene, character, run, eye, feet, sight } = await yard();
    const lift = standingBox([4, 0.2, 4], [0, 0, 0]);
    scene.add(lift);
    world.add(lift, { type: 'kinematic' });
    character.teleport(new Vector3(0, 0.21, 0));
    run(1);
    run(1, (delta) => {
      lift.position.y += 3 * delta;
      lift.rotation.y += delta;
      expect(eye().y - feet().y).toBeCloseTo(1.62, 2);
    });
    run(1 / 60);
    expect(feet().y).toBeCloseTo(3.2, 1);
    expectAt(sight(), [-Math.sin(1), 0, -Math.cos(1)]);
  });

  test('an eye set above the head stays under the ceiling', async () => {
    const { eye } = await yard({ things: [standingBox([9, 0.01, 9], [0, 2, 0])], eyeHeight: 2.5 });
    expect(eye().y).toBeGreaterThan(1.7);
    expect(eye().y).toBeLessThan(1.9);
  });

  test('the application can aim the camera, even straight down', async () => {
    const { camera, page, run, feet } = await yard();
    camera.rotation.set(-Math.PI / 2, Math.PI / 2, 0, 'YXZ');
    page.press('KeyW');
    run(1);
    expectAt(feet(), [-3, 0, 0]);
  });

  test('the camera may be a child of the avatar', async () => {
    const { avatar, camera, page, run, eye, sight } = await yard();
    avatar.attach(camera);
    page.mouse.down(500, 100);
    page.mouse.move(700, 100);
    page.press('KeyW');
    run(1);
    expectAt(eye(), [3 * Math.sin(1), 1.62, -3 * Math.cos(1)]);
    expectAt(sight(), [Math.sin(1), 0, -Math.cos(1)]);
  });
});

describe('third person', () => {
  test('the camera is `distance` behind, and the avatar faces where it walks', async () => {
    const { avatar, page, run, eye } = await yard({ view: 'third', distance: 3 });
    page.press('KeyD');
    run(1);
    expectAt(eye(), [3, 1.62, 3]);
    expectAt(avatar.getWorldDirection(new Vector3()), [1, 0, 0]);
  });

  test.each(['mesh', 'bones'])("the avatar's own figure does not block it (%s)", async (skin) => {
    const { world, avatar, page, run, eye } = await yard({ view: 'third', distance: 3 });
    const figure = new Figure('hero', 0xffffff);
    avatar.add(figure);
    world.add(figure, { type: 'kinematic', skin });
    page.press('KeyD');
    run(1);
    expectAt(eye(), [3, 1.62, 3]);
  });

  test('the camera draws in at a wall, and eases out afterwards', async () => {
    const { page, run, eye, feet } = await yard({
      view: 'third',
      things: [standingBox([3, 5, 0.01], [0, 0, 2])],
    });
    expect(eye().z).toBeGreaterThan(1.7);
    expect(eye().z).toBeLessThan(1.9);
    page.press('KeyD');
    let last = eye().z;
    run(3, () => {
      expect(eye().z - last).toBeLessThan(0.3);
      last = eye().z;
    });
    expect(eye().z - feet().z).toBeCloseTo(4.5, 2);
  });

  test.each(['first', 'third'])(
    'no corner of the near plane leaves a small room (%s)',
    async (view) => {
      const things = [
        ...[-1.5, 1.5].flatMap((at) => [
          standingBox([4, 3, 0], [0, 0, at]),
          standingBox([0, 3, 4], [at, 0, 0]),
        ]),
        standingBox([4, 0, 4], [0, 2.2, 0]),
      ];
      const room = new Box3(new Vector3(-1.5, 0, -1.5), new Vector3(1.5, 2.2, 1.5));
      const { camera, page, run } = await yard({ view, things });
      const corners = [-1, 1].flatMap((x) => [new Vector3(x, -1, -1), new Vector3(x, 1, -1)]);
      const visited = new Box3();
      MathUtils.seededRandom(1);
      page.mouse.down(0, 0);
      for (let turn = 0; turn < 150; turn++) {
        page.mouse.move(2000 * MathUtils.seededRandom(), 600 * MathUtils.seededRandom() - 300);
        page.release('KeyW', 'KeyS');
        page.press(turn % 2 ? 'KeyW' : 'KeyS', 'Space');
        run(0.3, () => {
          for (const corner of corners) visited.expandByPoint(corner.clone().unproject(camera));
        });
      }
      expect(room.containsBox(visited)).toBe(true);
      expect(visited.getSize(new Vector3()).x).toBeGreaterThan(2.4);
    },
  );
});

describe('any up', () => {
  function tilted(up) {
    return (site, world) => {
      site.quaternion.setFromUnitVectors(Y, up);
      world.gravity.copy(up).multiplyScalar(-9.81);
    };
  }

  function onEarth(site, world) {
    const up = new Vector3(1, -2, 2).normalize();
    site.quaternion.setFromUnitVectors(Y, up);
    site.position.copy(up).multiplyScalar(6_378_137);
    world.gravityCenter = new Vector3();
  }

  async function climb(place, makeEachFrame) {
    const scene = await yard({ view: 'third', things: stairs(), place });
    const eachFrame = makeEachFrame?.(scene);
    scene.page.mouse.down(500, 100);
    scene.page.mouse.move(540, 160);
    scene.page.press('KeyW');
    const path = [];
    scene.run(1.5, () => {
      eachFrame?.();
      path.push(scene.eye(), scene.sight());
    });
    return path;
  }

  function expectSamePath(path, reference) {
    expect(reference.at(-2).y).toBeGreaterThan(4);
    for (const [i, point] of path.entries()) expectAt(point, [...reference[i]], 0.002);
  }

  test.each([
    ['+Z', tilted(new Vector3(0, 0, 1))],
    ['-Y', tilted(new Vector3(0, -1, 0))],
    ['slanted', tilted(new Vector3(3, 1, -2).normalize())],
    ["away from Earth's centre", onEarth],
  ])('the camera takes the same path when up is %s', async (_, place) => {
    expectSamePath(await climb(place), await climb());
  });

  test('shifts of the origin do not show in it', async () => {
    let shifts = 0;
    const path = await climb(onEarth, ({ world, root, camera }) => {
      const origin = new FloatingOrigin(world, root, camera, { threshold: 0.3 });
      origin.addEventListener('shift', () => shifts++);
      return () => origin.update();
    });
    expect(shifts).toBeGreaterThan(8);
    expectSamePath(path, await climb());
  });
});
