/**
 * Each file here exports `load(options)`, which resolves to a peer, and leaves out what that
 * library cannot do. Rays are packed as in scenes/rays.js, and a miss is -1.
 *
 * `await peer.createWorld({ continuous })` gives a world with:
 *   setGround(mesh)                    builds the one static mesh that the next six work on:
 *   castRay(rays, at, far, normal?)      the distance to the nearest hit, on either side
 *   castRays(rays, far, distances)       the same for a batch, where a miss is Infinity
 *   createSweeper(radius, halfHeight)    (rays, at, far) => how far an upright capsule gets
 *   createOverlapper()                   (position, quaternion) => whether a second copy touches
 *   createWalkers(centres)               { positions, move(velocities, delta) }, with gravity
 *   createMovers(centres, ...capsule)    (positions, wanted) => moves all until they are stopped
 *   addScenery(meshes, placements, group)  adds separate static meshes; ours takes the THREE.Group
 *   castSceneRay(rays, at, far)        a ray through the tree over all of them
 *   addBody({ shape, size, position }) a box or sphere that never sleeps; size is half its width
 *   step(delta), readPose(body, pose), usedBytes(), dispose()
 *
 * `await peer.createRaycaster(scene)` gives a THREE.Raycaster that is quick on that scene.
 * `await peer.createFigures(skinnedMeshes)` gives { update(), castRay(rays, at, far) }.
 */
export const PRODUCT = 'collide';

const PEERS = {
  collide: { label: 'three-collide', file: './collide.js' },
  'collide-js': {
    label: 'From js/',
    file: './collide.js',
    options: { entry: '../../js/index.js' },
  },
  'collide-node': {
    label: 'For Node',
    file: './collide.js',
    options: { entry: '../../dist/node.js' },
  },
  'collide-bundle': {
    label: 'Bundled',
    file: './collide.js',
    options: { entry: '../../build/bench/bundle.js' },
  },
  jolt: { label: 'Jolt SIMD', file: './jolt.js' },
  physx: { label: 'PhysX', file: './physx.js' },
  havok: { label: 'Havok', file: './havok.js' },
  rapier: { label: 'Rapier SIMD', file: './rapier.js' },
  bvh: { label: 'three-mesh-bvh', file: './bvh.js', options: { strategy: 'SAH' } },
  'bvh-center': { label: 'three-mesh-bvh', file: './bvh.js', options: { strategy: 'CENTER' } },
  'bvh-baked': {
    label: 'three-mesh-bvh',
    file: './bvh.js',
    options: { strategy: 'CENTER', bakesSkins: true },
  },
};

export const PEER_NAMES = Object.keys(PEERS);
export const ENGINES = [PRODUCT, 'jolt', 'physx', 'havok', 'rapier'];

export const labelOf = (name) => PEERS[name].label;

export async function loadPeer(name) {
  const { file, options = {} } = PEERS[name];
  const { load } = await import(file);
  return { name, ...(await load(options)) };
}
