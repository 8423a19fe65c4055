/* Every shape is made of convex pieces: a set of points, rounded by a radius. */
#pragma once
#include "geometry/hull.h"
#include "math/transform.h"

typedef struct {
    union {
        Vec3 points[3]; /* without a hull: a sphere, a capsule or a triangle */
        Affine frame;   /* of the hull; a box is UNIT_CUBE */
    };
    double radius;
    const Hull *hull;
    const Vec3 *drift; /* how far each of `points` moves as a skin deforms, or NULL */
    uint32_t count;    /* of the points, or of the hull's vertices */
    uint32_t face;     /* which piece of its shape this is, or NONE if it is the only one */
} Convex;

SHARED Vec3 convex_vertex(const Convex *convex, uint32_t index) {
    return convex->hull ? affine_apply(&convex->frame, convex->hull->vertices[index])
                        : convex->points[index];
}

static inline bool convex_is_triangle(const Convex *convex) {
    return !convex->hull && convex->count == 3;
}

/* Copies a piece to `offset` further on. */
static inline void convex_shift(const Convex *convex, Vec3 offset, Convex *shifted) {
    for (int i = 0; i < 3; i++)
        shifted->points[i] = convex->hull ? convex->points[i] : vec3_add(convex->points[i], offset);
    if (convex->hull) shifted->frame.origin = vec3_add(convex->frame.origin, offset);
    shifted->radius = convex->radius;
    shifted->hull = convex->hull;
    shifted->drift = convex->drift;
    shifted->count = convex->count;
    shifted->face = convex->face;
}

/* Unit, or zero for a degenerate one. */
SHARED Vec3 triangle_normal(const Vec3 corners[3]) {
    return vec3_unit(
        vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])));
}

/* The same, on the side of `point`. */
static inline Vec3 triangle_normal_toward(const Vec3 corners[3], Vec3 point) {
    Vec3 normal = triangle_normal(corners);
    return vec3_dot(normal, vec3_sub(point, corners[0])) < 0 ? vec3_negate(normal) : normal;
}

/* The index of a vertex that lies furthest along `direction`. */
SHARED uint32_t convex_support(const Convex *convex, Vec3 direction) {
    if (convex->hull) {
        Vec3 local = mat3_apply_transposed(&convex->frame.linear, direction);
        if (convex->hull != &UNIT_CUBE) return hull_support(convex->hull, local);
        return (local.x > 0) | (local.y > 0) << 1 | (local.z > 0) << 2;
    }
    uint32_t best = 0;
    double furthest = vec3_dot(convex->points[0], direction);
    for (uint32_t i = 1; i < convex->count; i++) {
        double along = vec3_dot(convex->points[i], direction);
        if (along > furthest) best = i;
        furthest = greater(furthest, along);
    }
    return best;
}

/* How two pieces lie to each other. */
typedef struct {
    double distance; /* between their surfaces; minus the depth where they overlap */
    Vec3 normal;     /* unit, from b to a */
    Vec3 point;      /* on b. That on a is `distance` further along the normal. */
} Gap;

/* False, leaving `gap` undefined, if the two are over `margin` apart. */
bool convex_gap(const Convex *a, const Convex *b, double margin, Gap *gap);

/* The distance between the two along the unit `axis`, which points from b to a. */
double convex_separation(const Convex *a, const Convex *b, Vec3 axis);

/* Keeps the deepest gap of each kind, in a list with room for `most`. `at` is the place of the
 * gap's kind, or `*count` for a new kind, which in a full list competes with the shallowest. */
static inline void gaps_keep_deepest(Gap *gaps, uint32_t *count, uint32_t most, uint32_t at,
                                     const Gap *gap) {
    if (at == most) {
        at = 0;
        for (uint32_t i = 1; i < most; i++) {
            if (gaps[i].distance > gaps[at].distance) at = i;
        }
    }
    if (at < *count && gaps[at].distance <= gap->distance) return;
    if (at == *count) ++*count;
    gaps[at] = *gap;
}
