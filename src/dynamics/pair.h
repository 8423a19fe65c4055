/* Two colliders whose proxies overlap, of which the first is dynamic, and where they touch. */
#pragma once
#include "collide/manifold.h"
#include "dynamics/rigid.h"
#include "tree/box.h"

typedef struct Manifold Manifold;

/* A patch as the solver keeps it. Vectors are in the world's axes, in lanes 0 to 2. Of its three
 * cache lines, the solver writes only to the first. */
struct Manifold {
    _Alignas(64) Manifold *next; /* of the same pair, or the next spare one */
    uint32_t count;
    uint32_t faces[2];
    Lanes gaps, forces; /* a lane for each spot */
    Lanes friction;     /* the force, and in lane 3 the torque about the normal */
    Lanes normal;
    Lanes offset;            /* from the second body's centre to the first's */
    Lanes drift;             /* the velocity of a skin's surface, on top of its collider's */
    Lanes arms[PATCH_SPOTS]; /* from the first body's centre to the spots on the second */
};

struct Pair {
    Manifold *manifolds; /* or the next spare pair */
    Rigid *rigids[2];    /* the second is NULL unless it is dynamic */
    uint32_t links[2];   /* its places in their lists */
    uint32_t stamp;      /* of the last pass that saw it */
    uint32_t near_stamp; /* of the last list Dynamics.near that it was put in */
    /* Sums of the two odometers: up to which they are too far apart to matter, and when measured.
     */
    double clear_until, measured_at;
    float margin;  /* of that measurement */
    float closing; /* how far they may move against each other in the coming tick */
    float friction, restitution;
    float haste; /* the frequency of its springs, over CONTACT_HERTZ */
    Collider *colliders[2];
    uint32_t other_id, other_revision; /* tell whether the second collider is still there */
    uint32_t contact_hint;
    uint8_t visits;
    bool is_solid;
    bool has_touched; /* since it last had no manifolds */
    bool has_landed;  /* the solver had it strike in the last tick */
    bool is_deferred; /* it is to be cast in this tick, however slow it is */
};

static inline Rigid *pair_other(const Pair *pair, const Rigid *rigid) {
    return pair->rigids[pair->rigids[0] == rigid];
}

static inline float manifold_gap(const Manifold *manifold) {
    Lanes gaps = manifold->gaps;
    return (float)lesser(lesser(gaps[0], gaps[1]), lesser(gaps[2], gaps[3]));
}

static inline double mixed_friction(const Body *a, const Body *b) {
    /* A character's body does not move as its feet or hands would. */
    if (b->definition.type == BODY_CHARACTER) return 0;
    return sqrt(a->definition.friction * b->definition.friction);
}

static inline double mixed_restitution(const Body *a, const Body *b) {
    return greater(a->definition.restitution, b->definition.restitution);
}
