// three-mesh-bvh. It has no sweeps, controller or rigid bodies.
import { DoubleSide, Matrix4, Mesh, Quaternion, Ray, Raycaster, Sphere } from 'three';
import * as BVH from 'three-mesh-bvh';
import { toGeometry } from '../scenes/mesh.js';
import { getXyz, setXyz } from './common.js';

function createWorld(options) {
  const ray = new Ray();
  let geometry;
  return {
    setGround(mesh) {
      geometry = toGeometry(mesh);
      geometry.boundsTree = new BVH.MeshBVH(geometry, options);
    },
    castRay(rays, at, far, normal) {
      setXyz(ray.origin, rays, at);
      setXyz(ray.direction, rays, at + 3);
      const hit = geometry.boundsTree.raycastFirst(ray, DoubleSide, 0, far);
      if (!hit) return -1;
      if (normal) getXyz(hit.face.normal, normal);
      return hit.distance;
    },
    createOverlapper() {
      const matrix = new Matrix4();
      const turn = new Quaternion();
      return (position, quaternion) => {
        matrix.makeRotationFromQuaternion(turn.fromArray(quaternion)).setPosition(...position);
        return geometry.boundsTree.intersectsGeometry(geometry, matrix);
      };
    },
    // This includes the geometry's arrays, which the tree reads and the other libraries copy.
    usedBytes: () => (geometry ? BVH.estimateMemoryInBytes(geometry.boundsTree) : 0),
    dispose() {},
  };
}

function createRaycaster(scene, options) {
  for (const mesh of scene.getObjectsByProperty('isMesh', true)) {
    mesh.geometry.boundsTree ??= new BVH.MeshBVH(mesh.geometry, options);
  }
  Mesh.prototype.raycast = BVH.acceleratedRaycast;
  return new Raycaster();
}

/** Both ways of following a skin give `{ refit(), cast(raycaster) }`. */
function followSkin(figure, options) {
  const tree = new BVH.SkinnedMeshBVH(figure, options);
  return {
    refit: () => tree.refit(),
    cast(raycaster) {
      const hits = [];
      tree.raycastObject3D(figure, raycaster, hits);
      return hits[0];
    },
  };
}

function bakeSkin(figure, options) {
  const generator = new BVH.StaticGeometryGenerator(figure);
  generator.attributes = ['position'];
  const baked = generator.generate();
  const tree = new BVH.MeshBVH(baked, options);
  return {
    refit() {
      figure.skeleton.update();
      generator.generate(baked);
      tree.refit();
    },
    cast: ({ ray, far }) => tree.raycastFirst(ray, DoubleSide, 0, far),
  };
}

/** As a careful user would, refits a figure only once a ray reaches its bounding sphere. */
function createFigures(figures, createSkin) {
  const skins = figures.map((figure) => ({ figure, isStale: true, ...createSkin(figure) }));
  const raycaster = Object.assign(new Raycaster(), { firstHitOnly: true });
  const sphere = new Sphere();
  return {
    update() {
      for (const skin of skins) {
        skin.figure.updateMatrixWorld();
        skin.isStale = true;
      }
    },
    castRay(rays, at, far) {
      setXyz(raycaster.ray.origin, rays, at);
      setXyz(raycaster.ray.direction, rays, at + 3);
      raycaster.far = far;
      for (const skin of skins) {
        sphere.copy(skin.figure.boundingSphere).applyMatrix4(skin.figure.matrixWorld);
        if (!raycaster.ray.intersectsSphere(sphere)) continue;
        if (skin.isStale) skin.refit();
        skin.isStale = false;
        raycaster.far = skin.cast(raycaster)?.distance ?? raycaster.far;
      }
      return raycaster.far < far ? raycaster.far : -1;
    },
  };
}

export function load({ strategy, bakesSkins }) {
  const options = { strategy: strategy === 'SAH' ? BVH.SAH : BVH.CENTER };
  return {
    createWorld: () => createWorld(options),
    createRaycaster: (scene) => createRaycaster(scene, options),
    createFigures: (figures) =>
      createFigures(figures, (figure) => (bakesSkins ? bakeSkin : followSkin)(figure, options)),
  };
}
