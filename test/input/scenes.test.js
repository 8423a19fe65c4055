import { BatchedMesh, Group, InstancedMesh, Matrix4, SphereGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { expectBetween, expectNear } from '../support/assertions.js';
import { ball, box, floor, group, mesh } from '../support/scenes.js';
import { createStage, FRAME, PLACES } from '../support/stage.js';

function instanced(geometry, count) {
  return new InstancedMesh(geometry, undefined, count);
}

function batched(geometry, count) {
  const result = new BatchedMesh(count, geometry.attributes.position.count, geometry.index.count);
  const id = result.addGeometry(geometry);
  for (let instance = 0; instance < count; instance++) result.addInstance(id);
  return result;
}

function lookDown(stage, x, z) {
  return stage.world.castRay(stage.point(x, 5, z), stage.vector(0, -1, 0));
}

describe.each(PLACES)('$name', (place) => {
  test.each([
    ['instanceId', instanced],
    ['batchId', batched],
  ])('I4: one of 10,000 instances moves, and is hit with its %s', async (field, makeCrowd) => {
    const stage = await createStage(place);
    const geometry = new SphereGeometry(0.5, 64, 32);
    const crowd = makeCrowd(geometry, 10_000);
    const put = (id, x, z) => crowd.setMatrixAt(id, new Matrix4().makeTranslation(x, 0, z));
    for (let id = 0; id < 10_000; id++) put(id, 2 * (id % 100), 2 * Math.floor(id / 100));
    const body = stage.add(crowd);
    expect(lookDown(stage, 14, 0)[field]).toBe(7);

    put(7, 14, -500);
    if (crowd.instanceMatrix) crowd.instanceMatrix.needsUpdate = true;
    body.refresh();
    expect(lookDown(stage, 14, 0)).toBeNull();
    const hit = lookDown(stage, 14, -500);
    expect(hit[field]).toBe(7);
    expect(hit.object).toBe(crowd);
    expectNear(hit.distance, 4.5, 1e-6);
    expect(lookDown(stage, 198, 198)[field]).toBe(9999);
    const bytesOfOneCopy = geometry.attributes.position.array.byteLength;
    expect(stage.world.stats.bytesInUse / 10_000).toBeLessThan(bytesOfOneCopy / 20);

    const mover = ball(0.1, [14, 5, -500]);
    stage.add(mover, { type: 'swept', shape: 'sphere', response: 'stop' });
    mover.position.y = -5;
    expect(stage.world.step(FRAME).events[0][`${field}B`]).toBe(7);
  });

  test('I7: a step reads none of 50,000 static meshes', async () => {
    const stage = await createStage(place);
    const { geometry } = box([1, 1, 1]);
    const town = new Group();
    for (let at = 0; at < 50_000; at++) {
      town.add(mesh(geometry, [2 * (at % 250), 0, 2 * Math.floor(at / 250)]));
    }
    stage.add(town);
    const mover = ball(0.25, [100, 3, 100]);
    stage.add(mover, { type: 'swept', shape: { type: 'sphere', radius: 0.25 } });
    let reads = 0;
    for (const house of town.children) {
      for (const name of ['matrixWorld', 'matrixAutoUpdate', 'geometry']) {
        const value = house[name];
        const get = () => {
          reads++;
          return value;
        };
        Object.defineProperty(house, name, { get });
      }
    }
    stage.run(1, { before: () => mover.position.setY(mover.position.y - 0.1) });
    expectBetween(mover.position.y, 0.75 - 1e-6, 0.751);
    expect(reads).toBe(0);
  });

  test.each(['scene', 'door'])('I8: no ghost of a door stays, with the %s first', async (first) => {
    const stage = await createStage(place);
    const door = box([1, 2, 0.1], [0.5, 1, 0]);
    const hinge = group(door);
    const scene = group(floor(), hinge);
    stage.root.add(scene);
    if (first === 'scene') stage.world.add(scene);
    const body = stage.world.add(hinge, { type: 'kinematic' });
    if (first === 'door') stage.world.add(scene);
    const lookThrough = () => stage.world.castRay(stage.point(0.5, 1, 3), stage.vector(0, 0, -1));
    expect(lookThrough().body).toBe(body);
    hinge.rotation.y = Math.PI / 2;
    stage.world.step(FRAME);
    expect(lookThrough()).toBeNull();
    expect(lookDown(stage, 0, -0.5).object).toBe(door);
    expect(stage.world.stats.triangles).toBe(14);
  });
});
