// three-collide from this checkout, through its public API only.
import { Mesh, MeshBasicMaterial, Object3D, Quaternion, Vector3 } from 'three';
import { toGeometry } from '../scenes/mesh.js';
import { CHARACTER, FRAME, getPose, getXyz, setXyz } from './common.js';

const material = new MeshBasicMaterial();

function createWalkers({ CharacterController }, world, centres) {
  const { radius, halfHeight, stepHeight, maxSlopeAngle } = CHARACTER;
  const feetToCentre = radius + halfHeight;
  const options = { radius, height: 2 * feetToCentre, stepHeight, maxSlopeAngle, onVoid: 'fall' };
  const avatars = centres.map((centre) => {
    const avatar = new Object3D();
    avatar.position.fromArray(centre).y -= feetToCentre;
    return avatar;
  });
  const controllers = avatars.map((avatar) => new CharacterController(world, avatar, options));
  const positions = centres.map((centre) => Float64Array.from(centre));
  return {
    positions,
    move(velocities, delta) {
      for (let i = 0; i < avatars.length; i++) {
        controllers[i].desiredVelocity.set(velocities[2 * i], 0, velocities[2 * i + 1]);
      }
      world.step(delta);
      for (let i = 0; i < avatars.length; i++) {
        getXyz(avatars[i].position, positions[i]);
        positions[i][1] += feetToCentre;
      }
    },
  };
}

/** Swept capsules that meet the ground but not each other, as the peers' sweeps do. */
function createMovers(world, centres, radius, halfHeight) {
  const shape = { type: 'capsule', radius, height: 2 * halfHeight };
  const objects = centres.map((centre) => {
    const object = new Object3D();
    object.position.fromArray(centre);
    world.add(object, { type: 'swept', shape, response: 'stop', group: 2, mask: 1 });
    return object;
  });
  return (positions, wanted) => {
    for (let i = 0; i < objects.length; i++) setXyz(objects[i].position, wanted, 3 * i);
    world.step(FRAME);
    for (let i = 0; i < objects.length; i++) getXyz(objects[i].position, positions, 3 * i);
  };
}

function createQueries({ Hit }, world) {
  const from = new Vector3();
  const along = new Vector3();
  const hit = new Hit();
  const options = { far: 0 };
  const castRay = (rays, at, far, normal) => {
    options.far = far;
    setXyz(from, rays, at);
    if (!world.castRay(from, setXyz(along, rays, at + 3), options, hit)) return -1;
    if (normal) getXyz(hit.normal, normal);
    return hit.distance;
  };
  return {
    castRay,
    castSceneRay: castRay,
    castRays(rays, far, distances) {
      options.far = far;
      world.castRays(rays, distances, options);
    },
    createSweeper(radius, halfHeight) {
      const capsule = { type: 'capsule', radius, height: 2 * halfHeight };
      return (rays, at, far) => {
        setXyz(from, rays, at);
        setXyz(along, rays, at + 3).multiplyScalar(far);
        return world.castShape(capsule, from, along, undefined, hit) ? hit.distance : -1;
      };
    },
  };
}

function createOverlapper(world, ground) {
  const other = new Mesh(ground.object.geometry, material);
  const body = world.add(other);
  const place = new Vector3();
  const turn = new Quaternion();
  return (position, quaternion) => {
    body.teleport(setXyz(place, position), turn.fromArray(quaternion));
    return world.intersects(ground, body);
  };
}

async function createWorld(library, { continuous = false } = {}) {
  const world = await library.CollisionWorld.create();
  const queries = createQueries(library, world);
  let ground;
  return {
    ...queries,
    setGround(mesh) {
      ground = world.add(new Mesh(toGeometry(mesh), material));
      // Whatever the first ray has to build is part of the build.
      queries.castRay(Float64Array.of(...mesh.positions.subarray(0, 3), 1, 0, 0), 0, 1);
    },
    createOverlapper: () => createOverlapper(world, ground),
    createWalkers: (centres) => createWalkers(library, world, centres),
    createMovers: (...parameters) => createMovers(world, ...parameters),
    addScenery: (_meshes, _placements, group) => world.add(group),
    addBody({ shape, size, position }) {
      const object = new Object3D();
      object.position.fromArray(position);
      const solid =
        shape === 'box'
          ? { type: 'box', width: 2 * size, height: 2 * size, depth: 2 * size }
          : { type: 'sphere', radius: size };
      world.add(object, { type: 'dynamic', shape: solid, continuous, canSleep: false });
      return object;
    },
    step: (delta) => world.step(delta),
    readPose: (object, pose) => getPose(object.position, object.quaternion, pose),
    usedBytes: () => world.stats.bytesInUse,
    dispose: () => world.dispose(),
  };
}

export async function load({ entry = '../../dist/three-collide.js' }) {
  const library = await import(entry);
  return {
    library,
    createWorld: (options) => createWorld(library, options),
    async createRaycaster(scene) {
      const world = await library.CollisionWorld.create();
      world.add(scene);
      return new library.CollisionRaycaster(world);
    },
    async createFigures(figures) {
      const world = await library.CollisionWorld.create();
      for (const figure of figures) world.add(figure, { type: 'kinematic' });
      return { update: () => world.step(FRAME), castRay: createQueries(library, world).castRay };
    },
  };
}
