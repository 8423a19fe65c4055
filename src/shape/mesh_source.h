/* Reads the triangles of a geometry into a shape's own space. */
#pragma once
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

/* False if the triangle is degenerate or not finite. */
bool mesh_source_read(const MeshSource *source, uint32_t triangle, Lanes corners[3]);

/* The same, where that is known. */
void mesh_source_corners(const MeshSource *source, uint32_t triangle, Lanes corners[3]);
