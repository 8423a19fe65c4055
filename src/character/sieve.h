/* Picks out, four at a time and in floats, the few nearby pieces that are worth an exact test. Each
 * piece has a box, and lies behind the plane that its last exact test found. A character moves
 * little between tests, so that plane stays nearly as good as the test itself. */
#pragma once
#include "character/piece.h"

/* Four boxes. An unused one starts at infinity and ends at minus infinity. */
typedef struct {
    Lanes3 low, high;
} Boxes;

/* Four planes. One of all zeros rules nothing out. */
typedef struct {
    Lanes3 normals;
    Lanes offsets;
} Fence;

/* What is known of four pieces. */
typedef struct {
    Boxes boxes;
    Fence fences[2];
    PieceSource source;
    uint32_t made; /* a bit for each piece that has been asked for */
} Quartet;

typedef struct {
    Boxes boxes; /* around each quartet */
    Quartet quartets[4];
} Cluster;

/* A piece that the capsule cannot reach before `time`, but may by time 1. */
typedef struct {
    float time;
    uint32_t piece;
} Candidate;

static inline Quartet *sieve_quartet(Cluster *clusters, uint32_t index) {
    return &clusters[index / 4].quartets[index % 4];
}

/* The balls that sound the ground see the pieces from other sides, so they keep their own planes.
 */
static inline int fence_for(const Capsule *capsule) {
    return vec3_square(capsule->axis) == 0;
}

/* Notes that a piece reaches no further than `offset` along the unit `normal`. */
static inline void fence_set(Fence *fence, uint32_t lane, Vec3 normal, double offset) {
    float *first = (float *)fence + lane;
    first[0] = (float)normal.x;
    first[4] = (float)normal.y;
    first[8] = (float)normal.z;
    first[12] = (float)offset;
}

/* Starts quartet `index`, with those of the boxes that are used. */
void sieve_enter(Cluster *clusters, uint32_t index, const Boxes *boxes, LaneMask is_used);

/* Lists, in their order, the pieces of `count` quartets that the capsule may come within `margin`
 * of as it moves by `travel`. Returns how many there are. */
uint32_t sieve_pieces(const Cluster *clusters, uint32_t count, const Capsule *capsule, Vec3 travel,
                      double margin, Candidate *candidates);
