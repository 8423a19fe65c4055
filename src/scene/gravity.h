#pragma once
#include "math/vector.h"

typedef struct {
    Vec3 acceleration;
    Vec3 center; /* where it points, with the strength of `acceleration` */
    bool has_center;
} Gravity;

/* Against gravity, or +Y where there is none. */
SHARED Vec3 gravity_up(const Gravity *gravity, Vec3 position) {
    Vec3 up = gravity->has_center ? vec3_sub(position, gravity->center)
                                  : vec3_negate(gravity->acceleration);
    return vec3_unit_or(up, vec3_make(0, 1, 0));
}

SHARED Vec3 gravity_at(const Gravity *gravity, Vec3 position) {
    if (!gravity->has_center) return gravity->acceleration;
    return vec3_scale(gravity_up(gravity, position), -vec3_length(gravity->acceleration));
}
