// Jolt's only SIMD build is its multithreaded one, which runs here with no worker threads.
import initialize from 'jolt-physics/wasm-multithread';
import { CHARACTER, FRICTION, GRAVITY, ORIGIN, separateWalkers, UNTURNED } from './common.js';
import { createMeshShape } from './jolt-shapes.js';

const STATIC = 0;
const MOVING = 1;
let jolt;

function getXyz(vector, array, at = 0) {
  array[at] = vector.GetX();
  array[at + 1] = vector.GetY();
  array[at + 2] = vector.GetZ();
}

function createEngine() {
  const pairs = new jolt.ObjectLayerPairFilterTable(2);
  const layers = new jolt.BroadPhaseLayerInterfaceTable(2, 2);
  for (const layer of [STATIC, MOVING]) {
    pairs.EnableCollision(layer, MOVING);
    layers.MapObjectToBroadPhaseLayer(layer, new jolt.BroadPhaseLayer(layer));
  }
  const settings = Object.assign(new jolt.JoltSettings(), {
    mMaxWorkerThreads: 0,
    mObjectLayerPairFilter: pairs,
    mBroadPhaseLayerInterface: layers,
    mObjectVsBroadPhaseLayerFilter: new jolt.ObjectVsBroadPhaseLayerFilterTable(
      layers,
      2,
      pairs,
      2,
    ),
  });
  return new jolt.JoltInterface(settings);
}

const createFilters = (engine) => [
  new jolt.DefaultBroadPhaseLayerFilter(engine.GetObjectVsBroadPhaseLayerFilter(), MOVING),
  new jolt.DefaultObjectLayerFilter(engine.GetObjectLayerPairFilter(), MOVING),
  new jolt.BodyFilter(),
  new jolt.ShapeFilter(),
];

function createMover(engine, position) {
  const { radius, halfHeight, stepHeight, maxSlopeAngle, skin } = CHARACTER;
  const settings = Object.assign(new jolt.CharacterVirtualSettings(), {
    mShape: new jolt.CapsuleShape(halfHeight, radius),
    mMaxSlopeAngle: maxSlopeAngle,
    mCharacterPadding: skin,
    mSupportingVolume: new jolt.Plane(new jolt.Vec3(0, 1, 0), halfHeight),
  });
  const pose = [new jolt.RVec3(...position), new jolt.Quat(...UNTURNED)];
  const character = new jolt.CharacterVirtual(settings, ...pose, engine.GetPhysicsSystem());
  const update = new jolt.ExtendedUpdateSettings();
  update.mWalkStairsStepUp.Set(0, stepHeight, 0);
  const [broad, layers, bodies, shapes] = createFilters(engine);
  const gravity = new jolt.Vec3(0, -GRAVITY, 0);
  const velocity = new jolt.Vec3();
  const allocator = engine.GetTempAllocator();
  return (x, y, z, delta) => {
    velocity.Set(x, y, z);
    character.SetLinearVelocity(velocity);
    character.ExtendedUpdate(delta, gravity, update, broad, layers, bodies, shapes, allocator);
    getXyz(character.GetPosition(), position);
    return character.GetGroundState() === jolt.EGroundState_OnGround;
  };
}

function createSweeper(ground, radius, halfHeight) {
  const cast = new jolt.RShapeCast(
    new jolt.CapsuleShape(halfHeight, radius),
    new jolt.Vec3(1, 1, 1),
    jolt.RMat44.prototype.sIdentity(),
    new jolt.Vec3(0, 0, 1),
  );
  const settings = Object.assign(new jolt.ShapeCastSettings(), {
    mBackFaceModeTriangles: jolt.EBackFaceMode_CollideWithBackFaces,
    mUseShrunkenShapeAndConvexRadius: true,
  });
  const hits = new jolt.CastShapeClosestHitCollisionCollector();
  const filter = new jolt.ShapeFilter();
  const from = new jolt.RVec3();
  const { mCenterOfMassStart: start, mDirection: along } = cast;
  const hit = hits.mHit;
  return (rays, at, far) => {
    from.Set(rays[at], rays[at + 1], rays[at + 2]);
    start.SetTranslation(from);
    along.Set(rays[at + 3] * far, rays[at + 4] * far, rays[at + 5] * far);
    hits.Reset();
    ground.CastShape(cast, settings, from, hits, filter);
    return hits.HadHit() ? hit.mFraction * far : -1;
  };
}

function createRayQueries(engine, ground) {
  const ray = new jolt.RRayCast();
  const { mOrigin: from, mDirection: along } = ray;
  const aim = (rays, at, far) => {
    from.Set(rays[at], rays[at + 1], rays[at + 2]);
    along.Set(rays[at + 3] * far, rays[at + 4] * far, rays[at + 5] * far);
  };
  const hit = new jolt.RayCastResult();
  const face = hit.mSubShapeID2;
  const sceneQuery = engine.GetPhysicsSystem().GetNarrowPhaseQuery();
  const settings = new jolt.RayCastSettings();
  settings.mBackFaceModeTriangles = jolt.EBackFaceMode_CollideWithBackFaces;
  const hits = new jolt.CastRayClosestHitCollisionCollector();
  const sceneHit = hits.mHit;
  const [broad, layers, bodies, shapes] = createFilters(engine);
  return {
    castRay(rays, at, far, normal) {
      aim(rays, at, far);
      hit.mFraction = 1;
      ground().CastRay(ray, hit);
      const fraction = hit.mFraction;
      if (fraction >= 1) return -1;
      // A triangle's normal does not depend on the point given.
      if (normal) getXyz(ground().GetWorldSpaceSurfaceNormal(face, from), normal);
      return fraction * far;
    },
    castSceneRay(rays, at, far) {
      aim(rays, at, far);
      hits.Reset();
      sceneQuery.CastRay(ray, settings, hits, broad, layers, bodies, shapes);
      return hits.HadHit() ? sceneHit.mFraction * far : -1;
    },
  };
}

function createWorld({ continuous = false } = {}) {
  const engine = createEngine();
  const system = engine.GetPhysicsSystem();
  const bodies = system.GetBodyInterface();
  system.SetGravity(new jolt.Vec3(0, -GRAVITY, 0));
  const place = new jolt.RVec3();
  const turn = new jolt.Quat();
  const add = (shape, position, quaternion, layer, properties) => {
    place.Set(...position);
    turn.Set(...quaternion);
    const motion = layer === MOVING ? jolt.EMotionType_Dynamic : jolt.EMotionType_Static;
    const settings = new jolt.BodyCreationSettings(shape, place, turn, motion, layer);
    const body = bodies.CreateBody(Object.assign(settings, { mFriction: FRICTION }, properties));
    jolt.destroy(settings);
    bodies.AddBody(body.GetID(), jolt.EActivation_Activate);
    return body;
  };
  let ground;
  return {
    ...createRayQueries(engine, () => ground),
    setGround(mesh) {
      const shape = createMeshShape(jolt, mesh);
      ground = add(shape, ORIGIN, UNTURNED, STATIC).GetTransformedShape();
      shape.Release();
    },
    createSweeper: (radius, halfHeight) => createSweeper(ground, radius, halfHeight),
    createWalkers: (centres) =>
      separateWalkers(centres, (position) => createMover(engine, position)),
    addScenery(meshes, placements) {
      const kinds = meshes.map((mesh) => createMeshShape(jolt, mesh));
      for (const { kind, position, quaternion } of placements) {
        add(kinds[kind], position, quaternion, STATIC);
      }
      for (const shape of kinds) shape.Release();
      system.OptimizeBroadPhase();
    },
    addBody({ shape, size, position }) {
      const solid =
        shape === 'box'
          ? new jolt.BoxShape(new jolt.Vec3(size, size, size))
          : new jolt.SphereShape(size);
      const quality = continuous ? jolt.EMotionQuality_LinearCast : jolt.EMotionQuality_Discrete;
      const properties = { mAllowSleeping: false, mMotionQuality: quality };
      return add(solid, position, UNTURNED, MOVING, properties);
    },
    step: (delta) => engine.Step(delta, 1),
    readPose(body, pose) {
      getXyz(body.GetPosition(), pose);
      const quaternion = body.GetRotation();
      getXyz(quaternion, pose, 3);
      pose[6] = quaternion.GetW();
    },
    usedBytes: () => engine.sGetTotalMemory() - engine.sGetFreeMemory(),
    dispose() {
      // `ground` is the binding's one temporary of its type, and would keep the mesh alive.
      if (ground) ground.mShape = new jolt.SphereShape(1);
      jolt.destroy(engine);
    },
  };
}

export async function load() {
  jolt = await initialize();
  return { createWorld };
}
