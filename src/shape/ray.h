#pragma once
#include "shape/shape.h"

typedef struct {
    double distance; /* in lengths of the ray's direction */
    Vec3 normal;     /* unit, facing the ray */
    uint32_t face;   /* NONE for a solid */
} RayHit;

/* Finds the first point origin + t * direction of the shape with 0 <= t <= hit->distance, and
 * leaves `hit` alone if there is none. Two-sided and watertight. A ray that starts inside a solid
 * misses it. `inverse` is that of the frame's linear part, which callers keep. */
bool shape_cast_ray(const Placed *placed, const Mat3 *inverse, Vec3 origin, Vec3 direction,
                    RayHit *hit);
