#pragma once
#include "soup.h"

/* A shape as a shape object gives it, or NULL when out of memory. */
static inline Shape *take_solid(void) {
    uint32_t kind = take_below(7);
    double radius = take_size(0.5);
    if (kind < 2) return shape_create_primitive(SHAPE_SPHERE, VEC3_ZERO, radius);
    if (kind < 4)
        return shape_create_primitive(SHAPE_CAPSULE, vec3_make(0, fabs(take_number(1)) / 2, 0),
                                      radius);
    if (kind < 6)
        return shape_create_primitive(SHAPE_BOX, vec3_scale(vec3_abs(take_vector(2)), 0.5), 0);
    /* A wide ring has so many pieces that it would take most of the fuzzer's time. */
    return shape_create_torus(lesser(radius, 0.125), take_size(0.125));
}

/* Any shape that suits `linear`, or NULL if its geometry is refused or memory is short. */
static inline Shape *take_shape(const Mat3 *linear) {
    static Soup soup;
    if (take_one_in(3)) return take_solid();
    ShapeKind kind = take_one_in(2) ? SHAPE_MESH : take_below(SHAPE_TERRAIN + 1);
    take_soup(&soup, 4);
    Shape *shape = NULL;
    return shape_fit(kind, &soup.geometry, linear, &shape) == STATUS_OK ? shape : NULL;
}
