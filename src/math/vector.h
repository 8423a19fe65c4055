/* Vectors in doubles, which cglm does not have: positions, and the tests that decide a contact. */
#pragma once
#include <math.h>
#include <stdbool.h>

#include "core/compiler.h"

#define PI 3.14159265358979323846

typedef union {
    struct {
        double x, y, z;
    };
    double raw[3];
} Vec3;

/* Unlike fmin and fmax, these are not library calls in wasm. */
static inline double lesser(double a, double b) {
    return b < a ? b : a;
}
static inline double greater(double a, double b) {
    return b > a ? b : a;
}
static inline double clamp(double value, double low, double high) {
    return lesser(greater(value, low), high);
}

static inline Vec3 vec3_make(double x, double y, double z) {
    return (Vec3){{x, y, z}};
}
#define VEC3_ZERO vec3_make(0, 0, 0)
static inline Vec3 vec3_splat(double value) {
    return vec3_make(value, value, value);
}
static inline Vec3 vec3_add(Vec3 a, Vec3 b) {
    return vec3_make(a.x + b.x, a.y + b.y, a.z + b.z);
}
static inline Vec3 vec3_sub(Vec3 a, Vec3 b) {
    return vec3_make(a.x - b.x, a.y - b.y, a.z - b.z);
}
static inline Vec3 vec3_scale(Vec3 a, double s) {
    return vec3_make(a.x * s, a.y * s, a.z * s);
}
static inline Vec3 vec3_negate(Vec3 a) {
    return vec3_make(-a.x, -a.y, -a.z);
}
static inline Vec3 vec3_add_scaled(Vec3 a, Vec3 b, double s) {
    return vec3_add(a, vec3_scale(b, s));
}
static inline Vec3 vec3_lerp(Vec3 a, Vec3 b, double t) {
    return vec3_add_scaled(a, vec3_sub(b, a), t);
}
static inline Vec3 vec3_abs(Vec3 a) {
    return vec3_make(fabs(a.x), fabs(a.y), fabs(a.z));
}
SHARED Vec3 vec3_min(Vec3 a, Vec3 b) {
    return vec3_make(lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z));
}
SHARED Vec3 vec3_max(Vec3 a, Vec3 b) {
    return vec3_make(greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z));
}
SHARED double vec3_largest(Vec3 a) {
    return greater(fabs(a.x), greater(fabs(a.y), fabs(a.z)));
}
static inline double vec3_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
SHARED Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return vec3_make(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
static inline double vec3_square(Vec3 a) {
    return vec3_dot(a, a);
}
static inline double vec3_length(Vec3 a) {
    return sqrt(vec3_square(a));
}
SHARED double vec3_distance(Vec3 a, Vec3 b) {
    return vec3_length(vec3_sub(a, b));
}
static inline bool vec3_is_zero(Vec3 a) {
    return a.x == 0 && a.y == 0 && a.z == 0;
}

/* What is left of `a` without its part along the unit vector `axis`. */
SHARED Vec3 vec3_flatten(Vec3 a, Vec3 axis) {
    return vec3_add_scaled(a, axis, -vec3_dot(a, axis));
}

/* `fallback` where `a` has no direction. */
SHARED Vec3 vec3_unit_or(Vec3 a, Vec3 fallback) {
    double square = vec3_square(a);
    return square > 1e-280 ? vec3_scale(a, 1 / sqrt(square)) : fallback;
}

SHARED Vec3 vec3_unit(Vec3 a) {
    return vec3_unit_or(a, VEC3_ZERO);
}

/* Some unit vector at right angles to `a`. */
SHARED Vec3 vec3_perpendicular(Vec3 a) {
    Vec3 across = fabs(a.x) > fabs(a.z) ? vec3_make(-a.y, a.x, 0) : vec3_make(0, -a.z, a.y);
    return vec3_unit_or(across, vec3_make(1, 0, 0));
}
