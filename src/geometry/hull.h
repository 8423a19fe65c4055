/* A convex polyhedron. It may be flat (two faces), or a segment or a point (no faces). */
#pragma once
#include <stdint.h>

#include "math/vector.h"

/* A convex polygon, counter-clockwise from outside. Coplanar triangles are merged into one. */
typedef struct {
    Vec3 normal;
    double offset; /* dot(normal, any of its corners) */
    uint32_t first_corner, corner_count;
} HullFace;

typedef struct {
    const Vec3 *vertices;
    const HullFace *faces;
    const uint32_t *corners; /* indices of vertices */
    uint32_t vertex_count, face_count;
    /* The surface once more, with no gap or overlap: merged faces are only right to rounding. A
     * flat hull has the triangles of both sides. */
    const uint32_t *triangles;
    uint32_t triangle_count;
    /* For hull_support, where there are too many vertices to try them all. */
    uint32_t seed_side;    /* of each face of the cube map `seeds`; zero for a small hull */
    const uint32_t *seeds; /* a vertex to start from, by direction */
    const uint32_t *first_neighbor; /* for each vertex, and one past the last */
    const uint32_t *neighbors;
} Hull;

/* From -1 to 1. Vertex i is positive in x, y and z where bits 0, 1 and 2 of i are set. Faces come
 * in the order -x, +x, -y, +y, -z, +z. */
extern const Hull UNIT_CUBE;

/* One block for memory_free, or NULL when out of memory. There is at least one point. */
Hull *hull_build(const Vec3 *points, uint32_t count);

/* The index of a vertex that lies furthest along `direction`. */
uint32_t hull_support(const Hull *hull, Vec3 direction);

/* The same, by walking uphill from the vertex `start` of a hull that has neighbours. */
uint32_t hull_climb(const Hull *hull, Vec3 direction, uint32_t start);
