/* Reads the triangles of a geometry into a shape's own space. */
#pragma once
#include <stddef.h>

#include "shape/shape.h"
#include "tree/build.h"

/* Beyond this, products of coordinates overflow a float, so a vertex counts as not finite. */
#define LARGEST_COORDINATE 1e15f

typedef struct {
    Lanes anchor; /* subtracted first, which is exact */
    const Geometry *geometry;
    const Mat3 *stretch; /* or NULL */
} MeshSource;

/* Checks the count and the indices. Anchors a geometry that lies far from its own origin. */
Status mesh_source_open(MeshSource *source, const Geometry *geometry, const Mat3 *stretch);

/* From the space of the corners that are read to that of the stretched geometry. */
BULKY Affine mesh_source_offset(const MeshSource *source);

static inline uint32_t geometry_vertex(const Geometry *geometry, uint32_t corner) {
    return geometry->indices ? geometry->indices[corner] : corner;
}

static inline Lanes geometry_position(const Geometry *geometry, uint32_t vertex) {
    const float *position = geometry->positions + (size_t)vertex * 3;
    return (Lanes){position[0], position[1], position[2], 0};
}

/* False if the triangle is degenerate or not finite. */
bool mesh_source_read(const MeshSource *source, uint32_t triangle, Lanes corners[3]);

/* Writes the items for the triangles from `first` to `end`, and gives their number. Unusable ones
 * are added to `skipped_count`. With `keeps_unusable`, they are listed as points at the origin. */
uint32_t mesh_source_list(const MeshSource *source, uint32_t first, uint32_t end,
                          bool keeps_unusable, TreeItem *items, uint32_t *skipped_count);

/* Reads the corners of the packet's faces. */
void mesh_source_fill(const MeshSource *source, Packet *packet);
