import { Group, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { GRAZE, STOP_GAP } from '../support/assertions.js';
import { hasModels, loadModel, modelsNote } from '../support/models.js';
import { Figure } from '../support/oracle.js';
import { Random } from '../support/random.js';
import { createStage, FRAME } from '../support/stage.js';

const [RADIUS, HEIGHT] = [0.3, 1];

function capsuleAt({ x, y, z }) {
  const end = (offset) => new Vector3(x, y + offset, z);
  return Figure.around([end(-HEIGHT / 2), end(HEIGHT / 2)], RADIUS);
}

/** What is wrong with a step from `from` that should have reached `wanted`, if anything. */
function faultOf(scene, response, from, wanted, to) {
  const gap = capsuleAt(to).gap(scene, 0.002);
  if (gap < -GRAZE) return `sank ${-gap}`;
  if (scene.firstCrossing(from, to)) return 'crossed';
  if (to.distanceTo(wanted) < 1e-6) return null;
  if (response === 'stop') return gap > STOP_GAP ? `stopped ${gap} early` : null;
  // A slide may end in the open, but only after something was in its way.
  const straight = capsuleAt(from).swept(wanted.clone().sub(from));
  return gap > STOP_GAP && straight.gap(scene, 0.002) > STOP_GAP ? 'turned by nothing' : null;
}

describe.skipIf(!hasModels)(`a swept capsule in real levels${modelsNote}`, () => {
  // The path of a slide is bent, so its moves are kept too short to get round the edge of a wall.
  test.each([
    ['zdm2.glb', 'stop', 30],
    ['zdm2.glb', 'slide', 0.9],
    ['dungeon.obj', 'stop', 30],
    ['dungeon.obj', 'slide', 0.9],
  ])('100,000 steps in %s, to %s at surfaces', async (file, response, longest) => {
    const stage = await createStage();
    const { scene: level, spawn } = await loadModel(file);
    const scene = Figure.of(level);
    const home = spawn.clone().setY(spawn.y + 1);
    const capsule = new Group();
    capsule.position.copy(home);
    stage.add(level);
    const shape = { type: 'capsule', radius: RADIUS, height: HEIGHT };
    const body = stage.add(capsule, { type: 'swept', shape, response });
    const random = new Random(18);
    const faults = [];
    let [heading, travelled, blocked, starts] = [random.direction(), 0, 0, 0];
    for (let step = 0; step < 100_000; step++) {
      if (random.chance(response === 'stop' ? 0.7 : 0.1)) heading = random.direction();
      const from = capsule.position.clone();
      const wanted = from.clone().addScaledVector(heading, random.magnitude(0.02, longest));
      capsule.position.copy(wanted);
      const { events } = stage.world.step(FRAME);
      const fault = faultOf(scene, response, from, wanted, capsule.position);
      if (fault) faults.push(`${fault} from ${[...from]} to ${[...wanted]}`);
      starts += events.filter((event) => event.type === 'contactstart').length;
      travelled += from.distanceTo(capsule.position);
      if (wanted.distanceTo(capsule.position) > STOP_GAP) blocked++;
      if (!scene.bounds.containsPoint(capsule.position)) body.teleport(home);
    }
    expect(faults.length, faults.slice(0, 5).join('\n')).toBe(0);
    expect(travelled).toBeGreaterThan(10_000);
    expect(blocked).toBeGreaterThan(5000);
    expect(starts).toBeGreaterThan(1000);
  });
});
