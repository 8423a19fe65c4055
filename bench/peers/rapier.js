import RAPIER from '@dimforge/rapier3d-simd-compat';
import { CHARACTER, GRAVITY, getPose, getXyz, separateWalkers, setXyz } from './common.js';

const IDENTITY = { x: 0, y: 0, z: 0, w: 1 };
const createVector = () => ({ x: 0, y: 0, z: 0 });
const toRotation = ([x, y, z, w]) => ({ x, y, z, w });
const describeMesh = ({ positions, indices }) => RAPIER.ColliderDesc.trimesh(positions, indices);

function createMover(world, position) {
  const { radius, halfHeight, stepHeight, maxSlopeAngle, skin } = CHARACTER;
  const capsule = RAPIER.ColliderDesc.capsule(halfHeight, radius).setTranslation(...position);
  const collider = world.createCollider(capsule);
  const controller = world.createCharacterController(skin);
  controller.enableAutostep(stepHeight, 0.1, false);
  controller.enableSnapToGround(0.5);
  controller.setMaxSlopeClimbAngle(maxSlopeAngle);
  controller.setMinSlopeSlideAngle(maxSlopeAngle);
  const vector = createVector();
  return (x, y, z, delta) => {
    vector.x = x * delta;
    vector.y = y * delta;
    vector.z = z * delta;
    controller.computeColliderMovement(collider, vector);
    const moved = controller.computedMovement();
    position[0] += moved.x;
    position[1] += moved.y;
    position[2] += moved.z;
    collider.setTranslation(setXyz(vector, position));
    return controller.computedGrounded();
  };
}

function createSweeper(ground, radius, halfHeight) {
  const capsule = new RAPIER.Capsule(halfHeight, radius);
  const [still, from, along] = [createVector(), createVector(), createVector()];
  return (rays, at, far) => {
    setXyz(from, rays, at);
    setXyz(along, rays, at + 3);
    const hit = ground.castShape(still, capsule, from, IDENTITY, along, 0, far, true);
    return hit ? hit.time_of_impact : -1;
  };
}

function createWorld({ continuous = false } = {}) {
  const world = new RAPIER.World({ x: 0, y: -GRAVITY, z: 0 });
  const ray = new RAPIER.Ray(createVector(), createVector());
  const rayHit = new RAPIER.RayIntersection(0, createVector());
  const aim = (rays, at) => {
    setXyz(ray.origin, rays, at);
    setXyz(ray.dir, rays, at + 3);
    return ray;
  };
  let groundMesh;
  let ground;
  return {
    setGround(mesh) {
      groundMesh = mesh;
      ground = world.createCollider(describeMesh(mesh));
    },
    castRay(rays, at, far, normal) {
      if (!normal) return ground.castRay(aim(rays, at), far, false) ?? -1;
      const hit = ground.castRayAndGetNormal(aim(rays, at), far, false, rayHit);
      if (!hit) return -1;
      getXyz(hit.normal, normal);
      return hit.timeOfImpact;
    },
    createSweeper: (radius, halfHeight) => createSweeper(ground, radius, halfHeight),
    // A contact query, because intersectsShape would rebuild the second mesh on every call.
    createOverlapper() {
      const other = world.createCollider(describeMesh(groundMesh));
      return (position, quaternion) => {
        other.setTranslation(setXyz(createVector(), position));
        other.setRotation(toRotation(quaternion));
        return ground.contactCollider(other, 0) !== null;
      };
    },
    createWalkers(centres) {
      const walkers = separateWalkers(centres, (position) => createMover(world, position));
      world.step(); // fills the broad phase
      return walkers;
    },
    addScenery(meshes, placements) {
      for (const { kind, position, quaternion } of placements) {
        const description = describeMesh(meshes[kind]).setTranslation(...position);
        world.createCollider(description.setRotation(toRotation(quaternion)));
      }
    },
    castSceneRay: (rays, at, far) => world.castRay(aim(rays, at), far, false)?.timeOfImpact ?? -1,
    addBody({ shape, size, position }) {
      const { ColliderDesc, RigidBodyDesc } = RAPIER;
      const description = RigidBodyDesc.dynamic().setTranslation(...position);
      const body = world.createRigidBody(description.setCcdEnabled(continuous).setCanSleep(false));
      const solid =
        shape === 'box' ? ColliderDesc.cuboid(size, size, size) : ColliderDesc.ball(size);
      world.createCollider(solid, body);
      return body;
    },
    step(delta) {
      world.timestep = delta;
      world.step();
    },
    readPose: (body, pose) => getPose(body.translation(), body.rotation(), pose),
    dispose: () => world.free(),
  };
}

export async function load() {
  await RAPIER.init();
  return { createWorld };
}
