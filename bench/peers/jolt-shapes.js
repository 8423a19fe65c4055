// Jolt's heap is fixed in size and a large build runs out of it, so large meshes go in by parts.
const MOST_TRIANGLES = 500_000;
const PART_TRIANGLES = 300_000;

function finish(jolt, settings) {
  const result = settings.Create();
  if (result.HasError()) throw new Error(result.GetError().c_str());
  const shape = result.Get();
  shape.AddRef();
  result.Clear();
  jolt.destroy(settings);
  return shape;
}

/** Writes straight into the heap, the quickest way in. An IndexedTriangle is five words. */
function createWholeShape(jolt, { positions, indices }) {
  const settings = new jolt.MeshShapeSettings();
  const { mTriangleVertices: vertices, mIndexedTriangles: triangles } = settings;
  vertices.resize(positions.length / 3);
  triangles.resize(indices.length / 3);
  jolt.HEAPF32.set(positions, jolt.getPointer(vertices.at(0)) >>> 2);
  const heap = jolt.HEAPU32;
  let at = jolt.getPointer(triangles.at(0)) >>> 2;
  for (let i = 0; i < indices.length; i += 3) {
    heap[at++] = indices[i];
    heap[at++] = indices[i + 1];
    heap[at++] = indices[i + 2];
    heap[at++] = 0;
    heap[at++] = 0;
  }
  settings.Sanitize();
  return finish(jolt, settings);
}

function longestAxis({ positions, indices }) {
  const extents = [0, 1, 2].map((axis) => {
    let low = Number.POSITIVE_INFINITY;
    let high = Number.NEGATIVE_INFINITY;
    for (let i = 0; i < indices.length; i += 3) {
      low = Math.min(low, positions[3 * indices[i] + axis]);
      high = Math.max(high, positions[3 * indices[i] + axis]);
    }
    return { axis, size: high - low, middle: (low + high) / 2 };
  });
  return extents.reduce((a, b) => (b.size > a.size ? b : a));
}

/** Halves a mesh across its longest axis until the parts are small. They share the vertices. */
function split(mesh) {
  const { positions, indices } = mesh;
  if (indices.length / 3 <= PART_TRIANGLES) return [mesh];
  const { axis, middle } = longestAxis(mesh);
  const sorted = new Uint32Array(indices.length);
  let low = 0;
  let high = indices.length;
  for (let i = 0; i < indices.length; i += 3) {
    const isLow = positions[3 * indices[i] + axis] < middle;
    if (!isLow) high -= 3;
    for (let k = 0; k < 3; k++) sorted[(isLow ? low : high) + k] = indices[i + k];
    if (isLow) low += 3;
  }
  const halves = [sorted.subarray(0, low), sorted.subarray(low)];
  return halves.flatMap((half) => split({ positions, indices: half }));
}

/** The caller owns one reference to the result. */
export function createMeshShape(jolt, mesh) {
  if (mesh.indices.length / 3 <= MOST_TRIANGLES) return createWholeShape(jolt, mesh);
  const settings = new jolt.StaticCompoundShapeSettings();
  for (const part of split(mesh)) {
    const shape = createWholeShape(jolt, part);
    settings.AddShapeShape(new jolt.Vec3(0, 0, 0), new jolt.Quat(0, 0, 0, 1), shape, 0);
    shape.Release();
  }
  return finish(jolt, settings);
}
