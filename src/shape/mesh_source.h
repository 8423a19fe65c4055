/* Reads the triangles of a geometry into a shape's own space. */
#pragma once
#include <stddef.h>

#include "shape/shape.h"
#include "tree/box.h"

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
Affine mesh_source_offset(const MeshSource *source);

static inline uint32_t geometry_vertex(const Geometry *geometry, uint32_t corner) {
    return geometry->indices ? geometry->indices[corner] : corner;
}

static inline Lanes geometry_position(const Geometry *geometry, uint32_t vertex) {
    const float *position = geometry->positions + (size_t)vertex * 3;
    return (Lanes){position[0], position[1], position[2], 0};
}

Lanes mesh_source_stretch(const MeshSource *source, Lanes corner);
/* Decided in doubles. */
bool mesh_source_has_area(Lanes a, Lanes b, Lanes c);

static inline __attribute__((always_inline)) void
mesh_source_corners(const MeshSource *source, uint32_t triangle, Lanes corners[3]) {
    const Geometry *geometry = source->geometry;
#pragma GCC unroll 9
    for (uint32_t i = 0; i < 3; i++) {
        corners[i] = geometry_position(geometry, geometry_vertex(geometry, 3 * triangle + i)) -
                     source->anchor;
        if (source->stretch) corners[i] = mesh_source_stretch(source, corners[i]);
    }
}

/* False if the triangle is degenerate or not finite. */
static inline __attribute__((always_inline)) bool mesh_source_is_usable(const Lanes corners[3]) {
    Lanes reach = lanes_abs(corners[0]) + lanes_abs(corners[1]) + lanes_abs(corners[2]);
    if (lanes_bits(reach < LARGEST_COORDINATE) != 15) return false;
    /* Nearly always, floats show that the two halves of the cross product differ. */
    Lanes u = corners[1] - corners[0], v = corners[2] - corners[0];
    Lanes plus = u * __builtin_shufflevector(v, v, 1, 2, 0, 3);
    Lanes minus = v * __builtin_shufflevector(u, u, 1, 2, 0, 3);
    return lanes_bits(lanes_abs(plus - minus) > lanes_abs(plus) * 1e-5f + 1e-30f) ||
           mesh_source_has_area(corners[0], corners[1], corners[2]);
}

/* Both of those, for where speed does not matter. */
bool mesh_source_read(const MeshSource *source, uint32_t triangle, Lanes corners[3]);
