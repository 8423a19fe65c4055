/* Picks out, four at a time and in floats, the few nearby pieces that are worth an exact test. Each
 * piece has a box, and lies behind the plane that its last exact test found. A character moves
 * little between tests, so that plane stays nearly as good as the test itself. */
#pragma once
#include "geometry/convex.h"
#include "math/lanes.h"

/* A segment with a radius. */
typedef struct {
    Vec3 bottom, axis;
    double radius;
} Capsule;

/* A plane of all zeros rules nothing out. */
typedef struct {
    Lanes3 normals;
    Lanes offsets;
} Fence;

/* What is known of four pieces. */
typedef struct {
    Lanes3 low, high;
    Fence fences[2];
} Quartet;

/* A piece that the capsule cannot reach before `time`, but may by time 1. */
typedef struct {
    float time;
    uint32_t piece;
} Candidate;

/* The balls that sound the ground see the pieces from other sides, so they keep their own planes.
 */
static inline int fence_for(const Capsule *capsule) {
    return vec3_is_zero(capsule->axis);
}

void sieve_enter(Quartet *quartets, uint32_t index, const Convex *piece);

/* Notes that a piece reaches no further than `offset` along the unit `normal`. */
static inline void sieve_fence_in(Quartet *quartets, uint32_t index, int side, Vec3 normal,
                                  double offset) {
    Fence *fence = &quartets[index / 4].fences[side];
    for (int axis = 0; axis < 3; axis++)
        ((float *)&fence->normals.raw[axis])[index % 4] = (float)normal.raw[axis];
    ((float *)&fence->offsets)[index % 4] = (float)offset;
}

/* Lists, in their order, those of `count` pieces that the capsule may come within `margin` of as it
 * moves by `travel`. Returns how many there are. */
uint32_t sieve_pieces(const Quartet *quartets, uint32_t count, const Capsule *capsule, Vec3 travel,
                      double margin, Candidate *candidates);
