/* Making and refitting the shapes that have a tree. */
#pragma once
#include "shape/shape.h"

/* Leaves room for the references of split slivers, and keeps a tree's memory within 32 bits. */
#define MESH_MAX_TRIANGLES 32000000u

/* These fill the bounds, offset, mesh, triangle_count and skipped_count of a zeroed shape, and on
 * failure leave it owning nothing. `stretch`, unless NULL, is applied to the vertices first. A
 * geometry with no usable triangle gives a mesh of nothing, and is not a grid. */
Status mesh_shape_build(Shape *shape, const Geometry *geometry, const Mat3 *stretch);
Status terrain_shape_build(Shape *shape, const Geometry *geometry, const Mat3 *stretch);

/* For a mesh whose corners will move: it has no offset, OBBs or split slivers, and every triangle
 * has one lane, even one that is degenerate or NaN for now. Such a lane has the face NONE, and
 * `slots` (one for each lane of each packet; for memory_free) keeps each lane's triangle index. */
Status mesh_shape_build_deformable(Shape *shape, const Geometry *geometry, uint32_t **slots);

/* Fits the tree to its packets, before and after their drifts if it has any, and gives its bounds.
 * Its boxes become AABBs. Allocates nothing. Not for a terrain. */
BULKY Bounds mesh_refit(Mesh *mesh);

/* Frees the tree, the packets, the drifts and the terrain, and zeroes the mesh. */
void mesh_free(Mesh *mesh);
