// Figures built in code, and three.js's own account of where their triangles are.
import {
  Bone,
  CylinderGeometry,
  Float32BufferAttribute,
  MathUtils,
  MeshBasicMaterial,
  Ray,
  Skeleton,
  SkinnedMesh,
  Uint16BufferAttribute,
  Vector3,
} from 'three';
import { expect } from 'vitest';
import { expectNear } from '../support/assertions.js';
import { worldTriangles } from '../support/oracle.js';

export const ARM_RADIUS = 0.05;

/** A tube from y = 0 to 2 with its elbow at 1. Its morph lengthens it by 0.5 m at the tip. */
export function armGeometry({ isRelative = true } = {}) {
  const geometry = new CylinderGeometry(ARM_RADIUS, ARM_RADIUS, 2, 16, 20).translate(0, 1, 0);
  const { position } = geometry.attributes;
  const [bones, weights, morph] = [[], [], []];
  for (let i = 0; i < position.count; i++) {
    const point = new Vector3().fromBufferAttribute(position, i);
    const share = MathUtils.clamp((point.y - 0.8) / 0.4, 0, 1);
    bones.push(0, 1, 0, 0);
    weights.push(1 - share, share, 0, 0);
    const shift = new Vector3(0, point.y > 1.95 ? 0.5 : 0, 0);
    morph.push(...(isRelative ? shift : shift.add(point)));
  }
  geometry.setAttribute('skinIndex', new Uint16BufferAttribute(bones, 4));
  geometry.setAttribute('skinWeight', new Float32BufferAttribute(weights, 4));
  geometry.morphAttributes.position = [new Float32BufferAttribute(morph, 3)];
  geometry.morphTargetsRelative = isRelative;
  return geometry;
}

export function createArm(geometry = armGeometry()) {
  const arm = new SkinnedMesh(geometry, new MeshBasicMaterial());
  const [shoulder, elbow] = [new Bone(), new Bone()];
  [arm.name, shoulder.name, elbow.name] = ['arm', 'shoulder', 'elbow'];
  elbow.position.y = 1;
  arm.add(shoulder.add(elbow));
  arm.bind(new Skeleton([shoulder, elbow]));
  return { arm, shoulder, elbow };
}

/** Rays at random triangles of the pose, each with the nearest hit by brute force. */
export function aimRays(root, random, count, reach = 3) {
  const triangles = worldTriangles(root);
  const point = new Vector3();
  return Array.from({ length: count }, () => {
    const [a, b, c] = random.pick(triangles).points;
    const direction = random.direction();
    const target = a.clone().lerp(b, random.between(0.2, 0.8)).lerp(c, random.between(0.2, 0.6));
    const ray = new Ray(target.addScaledVector(direction, -reach), direction);
    let nearest = { distance: Infinity };
    for (const triangle of triangles) {
      if (!ray.intersectTriangle(...triangle.points, false, point)) continue;
      const distance = point.distanceTo(ray.origin);
      if (distance < nearest.distance) nearest = { ...triangle, distance };
    }
    return { ...nearest, ray };
  });
}

/** The error is taken across the surface, since a glancing ray magnifies it without bound. */
export function expectHits(world, rays, tolerance, shift = new Vector3()) {
  return rays.map(({ ray, distance }) => {
    const hit = world.castRay(ray.origin.clone().add(shift), ray.direction);
    expect(hit).not.toBeNull();
    expectNear((hit.distance - distance) * hit.normal.dot(ray.direction), 0, tolerance);
    return hit;
  });
}
