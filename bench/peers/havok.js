// Havok. The package has no character controller, and no switch for continuous collision.
import HavokPhysics from '@babylonjs/havok';
import { readBytes } from '../harness/platform.js';
import { copyToHeap, FRAME, GRAVITY, ORIGIN, UNTURNED } from './common.js';

const NO_BODY = [0n];
let havok;

function createMeshShape({ positions, indices }) {
  const vertices = copyToHeap(havok, positions);
  const triangles = copyToHeap(havok, indices);
  const counts = [positions.length / 3, indices.length / 3];
  const [, shape] = havok.HP_Shape_CreateMesh(vertices, counts[0], triangles, counts[1]);
  havok._free(vertices);
  havok._free(triangles);
  return shape;
}

function createQueries(world) {
  const [, hits] = havok.HP_QueryCollector_Create(1);
  const from = [0, 0, 0];
  const to = [0, 0, 0];
  const rayQuery = [from, to, [~0, ~0], false, NO_BODY];
  const aim = (rays, at, far) => {
    for (let axis = 0; axis < 3; axis++) {
      from[axis] = rays[at + axis];
      to[axis] = from[axis] + rays[at + 3 + axis] * far;
    }
  };
  const hasHit = () => havok.HP_QueryCollector_GetNumHits(hits)[1] > 0;
  const castRay = (rays, at, far, normal) => {
    aim(rays, at, far);
    havok.HP_World_CastRayWithCollector(world, hits, rayQuery);
    if (!hasHit()) return -1;
    const [fraction, contact] = havok.HP_QueryCollector_GetCastRayResult(hits, 0)[1];
    normal?.set(contact[4]);
    return fraction * far;
  };
  return {
    castRay,
    castSceneRay: castRay,
    createSweeper(radius, halfHeight) {
      const ends = [-halfHeight, halfHeight].map((y) => [0, y, 0]);
      const [, capsule] = havok.HP_Shape_CreateCapsule(...ends, radius);
      const query = [capsule, UNTURNED, from, to, false, NO_BODY];
      return (rays, at, far) => {
        aim(rays, at, far);
        havok.HP_World_ShapeCastWithCollector(world, hits, query);
        return hasHit() ? havok.HP_QueryCollector_GetShapeCastResult(hits, 0)[1][0] * far : -1;
      };
    },
  };
}

function createWorld() {
  const [, world] = havok.HP_World_Create();
  havok.HP_World_SetGravity(world, [0, -GRAVITY, 0]);
  havok.HP_World_SetIdealStepTime(world, FRAME);
  const bodies = [];
  const shapes = new Set();
  const add = (shape, position, quaternion, motion = havok.MotionType.STATIC) => {
    const [, body] = havok.HP_Body_Create();
    havok.HP_Body_SetShape(body, shape);
    havok.HP_Body_SetMotionType(body, motion);
    havok.HP_Body_SetQTransform(body, [position, quaternion]);
    havok.HP_World_AddBody(world, body, false);
    bodies.push(body);
    shapes.add(shape);
    return body;
  };
  return {
    ...createQueries(world),
    setGround(mesh) {
      add(createMeshShape(mesh), ORIGIN, UNTURNED);
      havok.HP_World_Step(world, FRAME); // queries see a body only after a step
    },
    addScenery(meshes, placements) {
      const kinds = meshes.map(createMeshShape);
      for (const { kind, position, quaternion } of placements) {
        add(kinds[kind], position, quaternion);
      }
    },
    addBody({ shape, size, position }) {
      const [, solid] =
        shape === 'box'
          ? havok.HP_Shape_CreateBox(ORIGIN, UNTURNED, [2 * size, 2 * size, 2 * size])
          : havok.HP_Shape_CreateSphere(ORIGIN, size);
      const body = add(solid, position, UNTURNED, havok.MotionType.DYNAMIC);
      havok.HP_Body_SetMassProperties(body, havok.HP_Shape_BuildMassProperties(solid)[1]);
      havok.HP_Body_SetActivationControl(body, havok.ActivationControl.ALWAYS_ACTIVE);
      return body;
    },
    step: (delta) => havok.HP_World_Step(world, delta),
    readPose(body, pose) {
      const [position, quaternion] = havok.HP_Body_GetQTransform(body)[1];
      pose.set(position);
      pose.set(quaternion, 3);
    },
    dispose() {
      for (const body of bodies) {
        havok.HP_World_RemoveBody(world, body);
        havok.HP_Body_Release(body);
      }
      for (const shape of shapes) havok.HP_Shape_Release(shape);
      havok.HP_World_Release(world);
    },
  };
}

export async function load() {
  const file = import.meta.resolve('@babylonjs/havok/lib/esm/HavokPhysics.wasm');
  havok = await HavokPhysics({ wasmBinary: await readBytes(file) });
  return { createWorld };
}
