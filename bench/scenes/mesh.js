// A mesh here is what every peer can take: { positions: Float32Array, indices: Uint32Array }.
import { Box3, BufferAttribute, BufferGeometry } from 'three';

/** One mesh from geometries with plain float positions. */
export function merge(geometries) {
  const cornersOf = ({ index, attributes }) => (index ?? attributes.position).count;
  const sum = (measure) => geometries.reduce((total, geometry) => total + measure(geometry), 0);
  const positions = new Float32Array(3 * sum(({ attributes }) => attributes.position.count));
  const indices = new Uint32Array(sum(cornersOf));
  let vertices = 0;
  let corners = 0;
  for (const geometry of geometries) {
    const { index, attributes } = geometry;
    positions.set(attributes.position.array, 3 * vertices);
    for (let i = 0, count = cornersOf(geometry); i < count; i++) {
      indices[corners++] = vertices + (index ? index.array[i] : i);
    }
    vertices += attributes.position.count;
  }
  return { positions, indices };
}

export function toGeometry({ positions, indices }) {
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setIndex(new BufferAttribute(indices, 1));
}

/** Some peers reorder the indices that they are given. */
export const copyMesh = ({ positions, indices }) => ({
  positions: positions.slice(),
  indices: indices.slice(),
});

export const boundsOf = ({ positions }) => new Box3().setFromArray(positions);
