/* What the native tests share: assertions, and seeded random numbers. */
#pragma once
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "math/transform.h"

#define CHECK(condition) check_that(condition, #condition, __FILE__, __LINE__)
#define CHECK_NEAR(actual, expected, tolerance)                                                    \
    check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)

static inline void check_that(bool holds, const char *text, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: %s does not hold\n", file, line, text);
    abort();
}

static inline void check_near(double actual, double expected, double tolerance, const char *text,
                              const char *file, int line) {
    if (fabs(actual - expected) <= tolerance) return;
    fprintf(stderr, "%s:%d: %s is %.12g, not %.12g\n", file, line, text, actual, expected);
    abort();
}

static uint64_t random_state = 1;

static inline double random_between(double low, double high) {
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * (double)(random_state >> 11) * 0x1p-53;
}

static inline Vec3 random_point(double reach) {
    Vec3 point;
    for (int i = 0; i < 3; i++) point.raw[i] = random_between(-reach, reach);
    return point;
}

static inline Mat3 random_rotation(void) {
    return mat3_from_quat(quat_from_spin(random_point(PI)));
}
