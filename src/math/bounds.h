/* Axis-aligned boxes in doubles. */
#pragma once
#include "math/transform.h"

typedef struct {
    Vec3 min, max;
} Bounds;

#define BOUNDS_EMPTY ((Bounds){vec3_splat(INFINITY), vec3_splat(-INFINITY)})

static inline bool bounds_is_empty(const Bounds *b) {
    return b->min.x > b->max.x;
}
SHARED Vec3 bounds_center(const Bounds *b) {
    return vec3_scale(vec3_add(b->min, b->max), 0.5);
}
SHARED Vec3 bounds_half_size(const Bounds *b) {
    return vec3_scale(vec3_sub(b->max, b->min), 0.5);
}
SHARED BULKY Bounds bounds_around(Vec3 center, Vec3 half_size) {
    return (Bounds){vec3_sub(center, half_size), vec3_add(center, half_size)};
}
SHARED BULKY Bounds bounds_union(const Bounds *a, const Bounds *b) {
    return (Bounds){vec3_min(a->min, b->min), vec3_max(a->max, b->max)};
}
SHARED BULKY Bounds bounds_include(const Bounds *b, Vec3 point) {
    return (Bounds){vec3_min(b->min, point), vec3_max(b->max, point)};
}
SHARED BULKY Bounds bounds_inflate(const Bounds *b, double margin) {
    return (Bounds){vec3_sub(b->min, vec3_splat(margin)), vec3_add(b->max, vec3_splat(margin))};
}

/* All that `b` covers as it moves by `travel`. */
SHARED BULKY Bounds bounds_sweep(const Bounds *b, Vec3 travel) {
    return (Bounds){vec3_add(b->min, vec3_min(travel, VEC3_ZERO)),
                    vec3_add(b->max, vec3_max(travel, VEC3_ZERO))};
}

SHARED bool bounds_overlap(const Bounds *a, const Bounds *b) {
    return a->min.x <= b->max.x && b->min.x <= a->max.x && a->min.z <= b->max.z &&
           b->min.z <= a->max.z && a->min.y <= b->max.y && b->min.y <= a->max.y;
}

SHARED bool bounds_contain(const Bounds *outer, const Bounds *inner) {
    return outer->min.x <= inner->min.x && inner->max.x <= outer->max.x &&
           outer->min.y <= inner->min.y && inner->max.y <= outer->max.y &&
           outer->min.z <= inner->min.z && inner->max.z <= outer->max.z;
}

SHARED BULKY Bounds bounds_transform(const Bounds *b, const Affine *m) {
    Mat3 spread = mat3_make(vec3_abs(m->linear.x), vec3_abs(m->linear.y), vec3_abs(m->linear.z));
    return bounds_around(affine_apply(m, bounds_center(b)),
                         mat3_apply(&spread, bounds_half_size(b)));
}
