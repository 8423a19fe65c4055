import { Box3, Matrix4, Vector3 } from 'three';
import { checkAttribute, versionOf } from '../colliders/geometry.js';
import { createSource } from '../colliders/sources.js';
import { measureVertices } from '../colliders/vertex-box.js';
import { AT_MATRIX } from '../engine/layout.js';
import { survey } from '../world/ownership.js';
import { writeWorldMatrix } from '../world/transforms.js';

/** @import { Mesh } from 'three' */
/** @import { Attribute } from '../colliders/geometry.js' */
/** @import { Body } from '../world/body.js' */

/**
 * Kept here, because three.js's own way would write to the geometry and trip over NaN.
 * @type {WeakMap<Attribute, { version: number, box: Box3 }>}
 */
const known = /* @__PURE__ */ new WeakMap();

/** @param {Mesh} mesh */
function vertexBounds(mesh) {
  const position = mesh.geometry?.attributes?.position;
  if (!position) return new Box3();
  checkAttribute(position, 'position attribute', 2, mesh);
  const version = versionOf(position);
  let entry = known.get(position);
  if (entry?.version !== version) {
    entry = { version, box: measureVertices(position, 0, position.count) };
    known.set(position, entry);
  }
  return entry.box;
}

/**
 * The bounds, in the scene's space, of what a body that is not in the world yet would have.
 * @param {Body} body
 */
export function measureBody(body) {
  const { object, settings, registry } = body;
  const { colliding } = survey(body);
  writeWorldMatrix(registry.engine.block, object);
  const whole = new Box3();
  const part = new Box3();
  const matrix = new Matrix4();
  for (const mesh of typeof settings.shape === 'string' ? colliding : []) {
    const box = vertexBounds(/** @type {Mesh} */ (mesh));
    const source = createSource(body, mesh);
    for (let slot = 0; slot < source.countSlots(); slot++) {
      if (!source.isUsed(slot)) continue;
      source.writeMatrix(slot);
      whole.union(part.copy(box).applyMatrix4(matrix.fromArray(registry.engine.block, AT_MATRIX)));
    }
  }
  if (!whole.isEmpty()) return whole;
  const { width = 0, height = 0, depth = 0, radius = 0, tube = 0 } = Object(settings.shape);
  const half = new Vector3(width, height, depth).multiplyScalar(0.5).addScalar(radius + tube);
  matrix.extractRotation(object.matrixWorld).copyPosition(object.matrixWorld);
  return whole.set(half.clone().negate(), half).applyMatrix4(matrix);
}
