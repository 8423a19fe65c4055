import { DoubleSide, Raycaster, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { expectNear, expectTrueCast } from '../support/assertions.js';
import { hasModels, loadModel, models, modelsNote } from '../support/models.js';
import { Figure } from '../support/oracle.js';
import { Random } from '../support/random.js';
import { createStage, FAR } from '../support/stage.js';

/** A start near some triangle, and a move past another point of it. */
function aimAt(scene, random, reach) {
  const [a, b, c] = random.pick(scene.pieces).points;
  const aim = a.clone().lerp(b, random.next()).lerp(c, random.next());
  const position = random
    .direction()
    .multiplyScalar(random.magnitude(0.05, 1) * reach)
    .add(aim);
  const miss = random.direction().multiplyScalar(random.magnitude(0.001, 0.2) * reach);
  return { position, displacement: aim.add(miss).sub(position).multiplyScalar(1.5) };
}

function randomShape(random, size) {
  const length = () => random.magnitude(0.02, 1) * size;
  return random.pick([
    { type: 'sphere', radius: length() },
    { type: 'capsule', radius: length(), height: 3 * length() },
    { type: 'box', width: length(), height: length(), depth: length() },
  ]);
}

async function stageModel(file, place) {
  const stage = await createStage(place);
  const { scene: model } = await loadModel(file);
  stage.add(model);
  const scene = Figure.of(model);
  return {
    ...stage,
    model,
    scene,
    reach: Math.min(scene.bounds.getSize(new Vector3()).length(), 20),
  };
}

describe.skipIf(!hasModels)(`real models${modelsNote}`, () => {
  test.each(models)('rays in $file hit what THREE.Raycaster hits', async ({ file, bones }) => {
    const { world, model, scene, reach } = await stageModel(file);
    model.traverse((object) => {
      if (object.isMesh) object.material.side = DoubleSide;
    });
    const random = new Random(10);
    const rays = [];
    const distances = [];
    for (let round = 0; round < 100; round++) {
      const { position, displacement } = aimAt(scene, random, reach);
      const raycaster = new Raycaster(position, displacement.clone().normalize());
      const hits = raycaster.intersectObject(model);
      const hit = world.castRay(position, displacement);
      expect(Boolean(hit), `ray ${round}`).toBe(hits.length > 0);
      rays.push(...position, ...displacement);
      distances.push(hit?.distance ?? Infinity);
      if (!hit) continue;
      const isSame = ({ object, faceIndex, instanceId }) =>
        object === hit.object && faceIndex === hit.faceIndex && instanceId === hit.instanceId;
      expect(hits.some(isSame), `ray ${round}`).toBe(true);
      // A skin is posed in floats, to within 0.1 mm across its surface.
      const slant = -hit.normal.dot(raycaster.ray.direction);
      expectNear(hit.point, hits[0].point, bones ? 1e-4 / slant : 1e-6, `ray ${round}`);
      expect(slant).toBeGreaterThan(0);
    }
    expect(distances.filter(Number.isFinite).length).toBeGreaterThan(30);
    const batch = new Float64Array(distances.length);
    world.castRays(new Float64Array(rays), batch);
    distances.forEach((distance, at) => {
      expect(batch[at]).toBeCloseTo(distance, 6);
    });
  });

  test.each(models)('sweeps and nearest points in $file agree with brute force', async (entry) => {
    // Far away, three.js's own skinning is too coarse to be the judge.
    const { world, scene, reach } = await stageModel(entry.file, entry.bones ? undefined : FAR);
    const random = new Random(11);
    let stops = 0;
    for (let round = 0; round < 80; round++) {
      const motion = { ...aimAt(scene, random, reach), quaternion: random.quaternion() };
      const hit = expectTrueCast(world, scene, randomShape(random, reach / 20), motion);
      if (hit?.distance > 0) stops++;
      const nearest = world.closestPoint(motion.position);
      expectNear(nearest.distance, scene.gap(Figure.around([motion.position])), 1e-4);
    }
    expect(stops).toBeGreaterThan(16);
  });
});
