/* Quickhull in a plane. */
#include "geometry/hull_parts.h"

typedef struct {
    const Vec3 *points;
    Vec3 normal;
    uint32_t *corners;
    uint32_t count;
} Outline;

static Vec3 outward(const Outline *outline, uint32_t from, uint32_t to) {
    Vec3 edge = vec3_sub(outline->points[to], outline->points[from]);
    return vec3_unit(vec3_cross(edge, outline->normal));
}

static double beyond(const Outline *outline, uint32_t from, Vec3 direction, uint32_t point) {
    return vec3_dot(vec3_sub(outline->points[point], outline->points[from]), direction);
}

/* Adds the corners after `from`, up to and with `to`. */
static void expand(Outline *outline, uint32_t from, uint32_t to, uint32_t *ids, uint32_t count) {
    Vec3 direction = outward(outline, from, to);
    uint32_t outside = 0, apex = NONE;
    double furthest = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t id = ids[i];
        double distance = beyond(outline, from, direction, id);
        /* One step of the grid is far above the rounding here, and far below any tolerance. */
        if (distance < 1) continue;
        if (distance > furthest) apex = id;
        furthest = greater(furthest, distance);
        ids[i] = ids[outside];
        ids[outside++] = id;
    }
    if (!outside) {
        outline->corners[outline->count++] = to;
        return;
    }
    expand(outline, from, apex, ids, outside);
    expand(outline, apex, to, ids, outside);
}

static bool is_straight(const Outline *outline, uint32_t first, uint32_t last, double tolerance) {
    const uint32_t *corners = outline->corners;
    Vec3 direction = outward(outline, corners[first], corners[last]);
    for (uint32_t i = first + 1; i < last; i++)
        if (beyond(outline, corners[first], direction, corners[i]) > tolerance) return false;
    return true;
}

/* Measures every corner that it drops against the edge that is left, so errors do not add up. */
static void straighten(Outline *outline, uint32_t first, double tolerance) {
    uint32_t kept = first + 1;
    for (uint32_t last = kept; last < outline->count; last++) {
        if (last + 1 < outline->count && is_straight(outline, first, last + 1, tolerance)) continue;
        outline->corners[kept++] = outline->corners[last];
        first = last;
    }
    outline->count = kept;
}

static uint32_t furthest_from(const Outline *outline, uint32_t from, const uint32_t *ids,
                              uint32_t count) {
    uint32_t best = from;
    double furthest = 0;
    for (uint32_t i = 0; i < count; i++) {
        Vec3 arm = vec3_sub(outline->points[ids[i]], outline->points[from]);
        double square = vec3_square(vec3_flatten(arm, outline->normal));
        if (square > furthest) best = ids[i];
        furthest = greater(furthest, square);
    }
    return best;
}

uint32_t hull_outline(const Vec3 *points, uint32_t *ids, uint32_t count, Vec3 normal,
                      double tolerance, uint32_t *corners) {
    Outline outline = {points, normal, corners, 1};
    uint32_t ends[2];
    ends[0] = corners[0] = furthest_from(&outline, ids[0], ids, count);
    ends[1] = furthest_from(&outline, ends[0], ids, count);
    if (ends[0] == ends[1]) return 1;
    for (int side = 0; side < 2; side++) {
        uint32_t first = outline.count - 1;
        expand(&outline, ends[side], ends[!side], ids, count);
        straighten(&outline, first, tolerance);
    }
    return outline.count - 1;
}
