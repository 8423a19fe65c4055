import PhysX from 'physx-js-webidl';
import { isNode, readBytes } from '../harness/platform.js';
import * as common from './common.js';

const { CHARACTER, FRICTION, GRAVITY, ORIGIN, UNTURNED, getPose, getXyz, setXyz } = common;

/** The module, and the objects that all worlds share. */
let px, functions, geometryQuery, scale, physics, material, hitFlags;

/** The package is built for browsers only, so in Node it is started with a browser's globals. */
function instantiate(wasmBinary) {
  if (!isNode) return PhysX({ wasmBinary });
  const nodeProcess = globalThis.process;
  Object.assign(globalThis, { window: globalThis, process: undefined });
  try {
    return PhysX({ wasmBinary });
  } finally {
    Object.assign(globalThis, { window: undefined, process: nodeProcess });
  }
}

function createPose(position, quaternion = UNTURNED) {
  const pose = new px.PxTransform(px.PxIDENTITYEnum.PxIdentity);
  setXyz(pose.p, position);
  setXyz(pose.q, quaternion).w = quaternion[3];
  return pose;
}

function cook({ positions, indices }) {
  const description = new px.PxTriangleMeshDesc();
  const describe = (field, array) => {
    const data = common.copyToHeap(px, array);
    Object.assign(field, { count: array.length / 3, stride: 12, data });
    return data;
  };
  const copies = [
    describe(description.points, positions),
    describe(description.triangles, indices),
  ];
  const mesh = functions.CreateTriangleMesh(new px.PxCookingParams(scale), description);
  for (const pointer of copies) px._webidl_free(pointer);
  return mesh;
}

function createScene(continuous) {
  const description = new px.PxSceneDesc(scale);
  setXyz(description.gravity, [0, -GRAVITY, 0]);
  description.cpuDispatcher = functions.DefaultCpuDispatcherCreate(0);
  description.filterShader = functions.DefaultFilterShader();
  if (continuous) {
    const { eSOLVE_CONTACT, eDETECT_DISCRETE_CONTACT, eDETECT_CCD_CONTACT } = px.PxPairFlagEnum;
    const shader = new px.PassThroughFilterShaderImpl();
    shader.filterShader = () => {
      shader.outputPairFlags = eSOLVE_CONTACT | eDETECT_DISCRETE_CONTACT | eDETECT_CCD_CONTACT;
      return 0;
    };
    functions.setupPassThroughFilterShader(description, shader);
    description.flags.raise(px.PxSceneFlagEnum.eENABLE_CCD);
  }
  return physics.createScene(description);
}

function createMover(manager, position) {
  const { radius, halfHeight, stepHeight, maxSlopeAngle, skin } = CHARACTER;
  const description = Object.assign(new px.PxCapsuleControllerDesc(), {
    radius,
    height: 2 * halfHeight,
    stepOffset: stepHeight,
    slopeLimit: Math.cos(maxSlopeAngle),
    contactOffset: skin,
    material,
  });
  setXyz(description.position, position);
  const controller = manager.createController(description);
  const filters = new px.PxControllerFilters();
  const move = new px.PxVec3();
  const below = px.PxControllerCollisionFlagEnum.eCOLLISION_DOWN;
  return (x, y, z, delta) => {
    move.x = x * delta;
    move.y = y * delta;
    move.z = z * delta;
    const isGrounded = controller.move(move, 1e-4, delta, filters).isSet(below);
    getXyz(controller.getPosition(), position);
    return isGrounded;
  };
}

/**
 * PhysX stops at the closest hit only when the buffer has no room for others. The binding offers
 * no such buffer, so this clears the capacity of one that holds ten.
 */
function createClosestHitBuffer() {
  const buffer = new px.PxRaycastBuffer10();
  const heap = px.HEAPU32;
  heap[heap.indexOf(10, px.getPointer(buffer) >>> 2)] = 0;
  if (buffer.getMaxNbTouches() !== 0) throw new Error('PxRaycastBuffer10 has a new layout.');
  return buffer;
}

function createQueries(scene, ground) {
  const pose = createPose(ORIGIN);
  const from = new px.PxVec3();
  const along = new px.PxVec3();
  const hit = new px.PxRaycastHit();
  const hitNormal = hit.normal;
  const sceneHit = createClosestHitBuffer();
  const blockingHit = sceneHit.block;
  return {
    castRay(rays, at, far, normal) {
      setXyz(from, rays, at);
      setXyz(along, rays, at + 3);
      if (!geometryQuery.raycast(from, along, ground(), pose, far, hitFlags, 1, hit)) return -1;
      if (normal) getXyz(hitNormal, normal);
      return hit.distance;
    },
    castSceneRay(rays, at, far) {
      setXyz(from, rays, at);
      setXyz(along, rays, at + 3);
      return scene.raycast(from, along, far, sceneHit, hitFlags) ? blockingHit.distance : -1;
    },
    createSweeper(radius, halfHeight) {
      const capsule = new px.PxCapsuleGeometry(radius, halfHeight);
      const start = createPose(ORIGIN, [0, 0, Math.SQRT1_2, Math.SQRT1_2]); // capsules lie along X
      const centre = start.p;
      const result = new px.PxSweepHit();
      const mesh = ground();
      return (rays, at, far) => {
        setXyz(centre, rays, at);
        setXyz(along, rays, at + 3);
        const isHit = geometryQuery.sweep(along, far, capsule, start, mesh, pose, result, hitFlags);
        return isHit ? result.distance : -1;
      };
    },
    createOverlapper() {
      const other = createPose(ORIGIN);
      const { p, q } = other;
      return (position, quaternion) => {
        setXyz(p, position);
        setXyz(q, quaternion).w = quaternion[3];
        return geometryQuery.overlap(ground(), pose, ground(), other);
      };
    },
  };
}

function createWorld({ continuous = false } = {}) {
  const scene = createScene(continuous);
  const filterData = new px.PxFilterData(1, 1, 0, 0);
  const owned = [];
  const createGeometry = (mesh) => {
    owned.push(cook(mesh));
    return new px.PxTriangleMeshGeometry(owned.at(-1));
  };
  const add = (actor, geometry) => {
    const shape = physics.createShape(geometry, material, true);
    shape.setSimulationFilterData(filterData);
    actor.attachShape(shape);
    shape.release();
    scene.addActor(actor);
    owned.push(actor);
    return actor;
  };
  let ground;
  return {
    ...createQueries(scene, () => ground),
    setGround(mesh) {
      ground = createGeometry(mesh);
      add(physics.createRigidStatic(createPose(ORIGIN)), ground);
    },
    createWalkers(centres) {
      const manager = functions.CreateControllerManager(scene);
      owned.push(manager);
      return common.separateWalkers(centres, (position) => createMover(manager, position));
    },
    addScenery(meshes, placements) {
      const kinds = meshes.map(createGeometry);
      for (const { kind, position, quaternion } of placements) {
        add(physics.createRigidStatic(createPose(position, quaternion)), kinds[kind]);
      }
    },
    addBody({ shape, size, position }) {
      const solid =
        shape === 'box' ? new px.PxBoxGeometry(size, size, size) : new px.PxSphereGeometry(size);
      const body = add(physics.createRigidDynamic(createPose(position)), solid);
      px.PxRigidBodyExt.prototype.updateMassAndInertia(body, 1000);
      body.setSleepThreshold(0);
      body.setRigidBodyFlag(px.PxRigidBodyFlagEnum.eENABLE_CCD, continuous);
      return body;
    },
    step(delta) {
      scene.simulate(delta);
      scene.fetchResults(true);
    },
    readPose(body, pose) {
      const { p, q } = body.getGlobalPose();
      getPose(p, q, pose);
    },
    dispose() {
      for (const item of owned.toReversed()) item.release();
      scene.release();
    },
  };
}

export async function load() {
  px = await instantiate(
    await readBytes(import.meta.resolve('physx-js-webidl/physx-js-webidl.wasm')),
  );
  functions = px.PxTopLevelFunctions.prototype;
  geometryQuery = px.PxGeometryQuery.prototype;
  scale = new px.PxTolerancesScale();
  const foundation = functions.CreateFoundation(
    px.PHYSICS_VERSION,
    new px.PxDefaultAllocator(),
    new px.PxDefaultErrorCallback(),
  );
  physics = functions.CreatePhysics(px.PHYSICS_VERSION, foundation, scale);
  material = physics.createMaterial(FRICTION, FRICTION, 0);
  hitFlags = new px.PxHitFlags(px.PxHitFlagEnum.eDEFAULT | px.PxHitFlagEnum.eMESH_BOTH_SIDES);
  return { createWorld };
}
