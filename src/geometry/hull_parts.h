/* The stages of hull_build. Their points are whole numbers at most HULL_GRID apart on each axis, so
 * that the side of a plane that one lies on is known exactly. */
#pragma once
#include "core/array.h"
#include "core/status.h"
#include "math/vector.h"

#define HULL_GRID 0x1p30

typedef struct {
    Vec3 normal; /* twice the area long */
    uint32_t corners[3];
    uint32_t neighbors[3]; /* across the edge that starts at each corner */
    uint32_t outside;      /* the first and furthest of a list of points above it */
    uint32_t mark;
} Facet;

typedef ARRAY(Facet) FacetList;

/* The triangles of the exact hull, grown from a tetrahedron whose last corner is below the others.
 * Facets that are not in use have NONE for their first corner. False when out of memory. */
bool hull_wrap(const Vec3 *points, uint32_t count, const uint32_t *tetrahedron, FacetList *facets);

/* Writes the corners of the polygon around the points `ids`, counter-clockwise about the unit
 * `normal`, and gives their number. Corners that stick out by under `tolerance` are left out. It
 * reorders `ids`; `corners` has room for one more than those. */
uint32_t hull_outline(const Vec3 *points, uint32_t *ids, uint32_t count, Vec3 normal,
                      double tolerance, uint32_t *corners);
