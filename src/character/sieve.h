/* Picks out, four at a time and in floats, the few nearby pieces that are worth an exact test. */
#pragma once
#include "geometry/convex.h"
#include "math/lanes.h"

/* A segment with a radius. */
typedef struct {
    Vec3 bottom, axis;
    double radius;
} Capsule;

/* Of four triangles: the three planes that stand on the edges of each, and its own. The planes of a
 * piece that is no triangle are all zeros, which rules nothing out. */
typedef struct {
    Lanes3 normals[4];
    Lanes offsets[4];
    Lanes3 centers; /* of spheres around them */
    Lanes radii;
} Fence;

/* Returns the triangle's unit normal, or zero. */
Vec3 fence_set(Fence *fence, uint32_t lane, const Convex *piece);

/* For each piece, a time before which the capsule, moving by `travel`, is not within `margin` of
 * it. That is over 1 if it never is. */
void fence_sift(const Fence *fences, uint32_t count, const Capsule *capsule, Vec3 travel,
                double margin, Lanes *times);
