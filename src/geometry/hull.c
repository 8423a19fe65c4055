#include "geometry/hull.h"

static const Vec3 CUBE_VERTICES[] = {{{-1, -1, -1}}, {{1, -1, -1}}, {{-1, 1, -1}}, {{1, 1, -1}},
                                     {{-1, -1, 1}},  {{1, -1, 1}},  {{-1, 1, 1}},  {{1, 1, 1}}};
static const HullFace CUBE_FACES[] = {{{{-1, 0, 0}}, 1, 0, 4},  {{{1, 0, 0}}, 1, 4, 4},
                                      {{{0, -1, 0}}, 1, 8, 4},  {{{0, 1, 0}}, 1, 12, 4},
                                      {{{0, 0, -1}}, 1, 16, 4}, {{{0, 0, 1}}, 1, 20, 4}};
static const uint32_t CUBE_CORNERS[] = {0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4,
                                        2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6};
static const uint32_t CUBE_TRIANGLES[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                          2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};

const Hull UNIT_CUBE = {CUBE_VERTICES, CUBE_FACES, CUBE_CORNERS, 8, 6, CUBE_TRIANGLES, 12};

uint32_t hull_climb(const Hull *hull, Vec3 direction, uint32_t start) {
    uint32_t best = start, from;
    double furthest = vec3_dot(hull->vertices[best], direction);
    do {
        from = best;
        for (uint32_t i = hull->first_neighbor[from]; i < hull->first_neighbor[from + 1]; i++) {
            double along = vec3_dot(hull->vertices[hull->neighbors[i]], direction);
            if (along > furthest) best = hull->neighbors[i];
            furthest = greater(furthest, along);
        }
    } while (best != from);
    return best;
}

static uint32_t seed_toward(const Hull *hull, Vec3 direction) {
    Vec3 size = vec3_abs(direction);
    uint32_t axis = size.y > size.x, side = hull->seed_side;
    if (size.z > size.raw[axis]) axis = 2;
    uint32_t cell = 2 * axis + (direction.raw[axis] > 0);
    for (uint32_t i = 1; i < 3; i++) {
        double across = (direction.raw[(axis + i) % 3] / size.raw[axis] + 1) * 0.5 * side;
        /* In this order, the NaN of a zero direction becomes 0. */
        cell = cell * side + (uint32_t)lesser(greater(0, across), side - 1);
    }
    return hull->seeds[cell];
}

uint32_t hull_support(const Hull *hull, Vec3 direction) {
    if (hull->seed_side) return hull_climb(hull, direction, seed_toward(hull, direction));
    uint32_t best = 0;
    double furthest = -INFINITY;
    for (uint32_t i = 0; i < hull->vertex_count; i++) {
        double along = vec3_dot(hull->vertices[i], direction);
        if (along > furthest) best = i;
        furthest = greater(furthest, along);
    }
    return best;
}
