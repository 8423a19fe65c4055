/* Tests a ray, or a moving box, against the four children of a node, and stacks those that it
 * meets. */
#pragma once
#include "geometry/obb.h"
#include "math/twins.h"
#include "tree/tree.h"

/* The ray as the slab test needs it, in one frame. */
typedef struct {
    Lanes3 near_origin, far_origin; /* each moved so as to pad the boxes */
    Lanes3 inverse;
    LaneMask flips; /* for each axis, the bytes from its least side to its near one */
} Slabs;

/* A child that is still to be searched. Read as a double, it is ordered by its distance. */
typedef struct {
    uint32_t child;
    float distance;
} Pending;

/* `inverse` is one over each part of the direction. */
ALWAYS_INLINE void slabs_set(Slabs *slabs, Lanes origin, Lanes inverse, Lanes padding) {
    /* Infinity becomes the largest float, so that zero times it is not NaN. */
    inverse = (Lanes)((LaneMask)inverse + (inverse + inverse == inverse));
    Lanes shift = lanes_copy_sign(padding, inverse);
    slabs->near_origin = lanes3_spread(origin + shift);
    slabs->far_origin = lanes3_spread(origin - shift);
    slabs->inverse = lanes3_spread(inverse);
    slabs->flips = (LaneMask)inverse >> 31 & (int32_t)sizeof(Lanes3);
}

ALWAYS_INLINE Lanes side_at(const Lanes *side, int32_t shift) {
    return *(const Lanes *)((const char *)side + shift);
}

/* Which boxes the ray misses. Distances are compared as integers, which orders all but negative
 * ones, so `limit` must not be minus zero. */
ALWAYS_INLINE LaneMask slabs_miss(const Slabs *slabs, const Lanes3 bounds[2], float limit,
                                  Lanes *entries) {
    LaneMask enter[3], exit[3];
#pragma GCC unroll 9
    for (int axis = 0; axis < 3; axis++) {
        int32_t flip = ((const int32_t *)&slabs->flips)[axis];
        Lanes near = side_at(&bounds[0].raw[axis], flip) - slabs->near_origin.raw[axis];
        Lanes far = side_at(&bounds[1].raw[axis], -flip) - slabs->far_origin.raw[axis];
        enter[axis] = (LaneMask)(near * slabs->inverse.raw[axis]);
        exit[axis] = (LaneMask)(far * slabs->inverse.raw[axis]);
    }
    LaneMask first =
        integers_max(integers_max((LaneMask){0}, enter[0]), integers_max(enter[1], enter[2]));
    LaneMask last = integers_min(integers_min((LaneMask)lanes_splat(limit), exit[0]),
                                 integers_min(exit[1], exit[2]));
    *entries = (Lanes)first;
    return last < first;
}

/* A limit for slabs_miss. The sum turns minus zero into zero. */
ALWAYS_INLINE float slabs_limit(double limit) {
    return (float)limit + 0.0f;
}

/* How far along each child is met. The distances of those that are missed are made negative. */
typedef struct {
    Lanes distances;
    unsigned misses; /* a bit for each */
} Encounter;

ALWAYS_INLINE Encounter encounter_of(Lanes entries, LaneMask misses) {
    return (Encounter){(Lanes)((LaneMask)entries | (LaneMask)((Words)misses << 31)),
                       lanes_bits(misses)};
}

/* Writes the children that are met from `place` up, the furthest first, and gives their end. A
 * sorting network needs no branch. */
ALWAYS_INLINE Pending *push_children(Pending *place, const uint32_t ids[4], Encounter encounter) {
    LaneMask keys = (LaneMask)encounter.distances, children = *(const LaneMask *)ids;
    Twins a = (Twins)__builtin_shufflevector(children, keys, 0, 4, 1, 5);
    Twins b = (Twins)__builtin_shufflevector(children, keys, 2, 6, 3, 7);
    Twins high = twins_max(a, b), low = twins_min(a, b);
    a = __builtin_shufflevector(high, low, 0, 2);
    b = __builtin_shufflevector(high, low, 1, 3);
    high = twins_max(a, b);
    low = twins_min(a, b);
    a = twins_max(high, __builtin_shufflevector(low, low, 0, 0));
    b = twins_min(low, __builtin_shufflevector(high, high, 1, 1));
    __builtin_memcpy(place, &a, sizeof a);
    __builtin_memcpy(place + 2, &b, sizeof b);
    return place + 4 - __builtin_popcount(encounter.misses);
}
