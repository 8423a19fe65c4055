/* Up to four points of the difference a - b of two convex pieces, for GJK and EPA. */
#pragma once
#include "geometry/convex.h"

typedef struct {
    Vec3 point;
    Vec3 on_b;
} Support;

typedef struct {
    Support corners[4];
    uint32_t count;
} Simplex;

/* The part of a simplex that is nearest to the origin. */
typedef struct {
    Vec3 point;
    double weights[4]; /* zero for the corners that play no part */
} Nearest;

static inline Support support_along(const Convex *a, const Convex *b, Vec3 direction) {
    Vec3 on_b = convex_vertex(b, convex_support(b, vec3_negate(direction)));
    return (Support){vec3_sub(convex_vertex(a, convex_support(a, direction)), on_b), on_b};
}

/* The point is zero if the origin is inside. */
Nearest simplex_nearest(const Simplex *simplex);

static inline Vec3 simplex_point_on_b(const Simplex *simplex, const Nearest *nearest) {
    Vec3 point = VEC3_ZERO;
    for (uint32_t i = 0; i < simplex->count; i++)
        point = vec3_add_scaled(point, simplex->corners[i].on_b, nearest->weights[i]);
    return point;
}

/* The gap between pieces without their radii, given a simplex that touches the origin. */
Gap simplex_expand(const Convex *a, const Convex *b, Simplex *simplex);
