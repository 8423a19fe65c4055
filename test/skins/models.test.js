import { AnimationMixer, Box3, Group, Vector3 } from 'three';
import { CollisionWorld } from 'three-collide';
import { describe, expect, test } from 'vitest';
import { hasModels, loadModel, modelsNote } from '../support/models.js';
import { worldTriangles } from '../support/oracle.js';
import { Random } from '../support/random.js';
import { FAR, FRAME } from '../support/stage.js';
import { aimRays, expectHits } from './figures.js';

const FILES = ['fox.glb', 'mannequiny.glb', 'robot-expressive.glb', 'robot-quantized.glb'];

/** Puts the model at a random moment of each of its clips in turn. */
function* poses({ scene, animations }, random) {
  const mixer = new AnimationMixer(scene);
  for (const clip of animations) {
    mixer.stopAllAction().clipAction(clip).play();
    mixer.update(random.between(0, clip.duration));
    yield clip;
  }
}

function volumeOf(triangles) {
  const cone = ({ points: [a, b, c] }) => a.dot(b.clone().cross(c)) / 6;
  return Math.abs(triangles.reduce((sum, triangle) => sum + cone(triangle), 0));
}

describe.skipIf(!hasModels)(`animated models${modelsNote}`, () => {
  test.each(FILES)('%s is hit as three.js poses it, here and 6,378 km away', async (file) => {
    const random = new Random(1);
    const model = await loadModel(file);
    const root = new Group().add(model.scene);
    const size = new Box3().setFromObject(root).getSize(new Vector3()).length();
    const world = await CollisionWorld.create();
    world.add(root, { type: 'kinematic' });
    expect(model.animations.length).toBeGreaterThan(0);
    for (const _clip of poses(model, random)) {
      root.position.set(0, 0, 0);
      world.step(FRAME);
      const rays = aimRays(root, random, 25, size);
      const near = expectHits(world, rays, 2e-6 * size);
      root.position.copy(FAR.origin);
      world.step(FRAME);
      const far = expectHits(world, rays, 2e-6 * size, FAR.origin);
      expect(far.map((hit) => hit.bone?.name)).toEqual(near.map((hit) => hit.bone.name));
    }
  });

  test("skin: 'bones' holds 90% of mannequiny.glb in under twice its volume", async () => {
    const random = new Random(2);
    const model = await loadModel('mannequiny.glb');
    const world = await CollisionWorld.create();
    world.add(model.scene, { type: 'kinematic', skin: 'bones' });
    const speck = { type: 'sphere', radius: 1e-6 };
    const shareInside = (count, pick) =>
      Array.from({ length: count }, pick).filter((point) => world.overlap(speck, point).length)
        .length / count;
    for (const clip of poses(model, random)) {
      world.step(FRAME);
      const triangles = worldTriangles(model.scene);
      const vertices = triangles.flatMap(({ points }) => points);
      const bounds = new Box3().setFromPoints(vertices).expandByScalar(0.15);
      const { x, y, z } = bounds.getSize(new Vector3());
      const volume = x * y * z * shareInside(20_000, () => random.pointIn(bounds));
      const held = shareInside(2000, () => random.pick(vertices));
      expect(held, clip.name).toBeGreaterThan(0.9);
      expect(volume / volumeOf(triangles), clip.name).toBeLessThan(2);
    }
  });
});
