/* What the pair searches share: a probe, convex or not, goes down a target's tree. */
#pragma once
#include <float.h>

#include "collide/packets.h"
#include "collide/search.h"
#include "core/tolerance.h"
#include "geometry/sieve.h"
#include "shape/terrain.h"

/* A shape's own space, and the other shape as it looks there. */
typedef struct {
    const Placed *placed;
    const Mesh *mesh;
    Mat3 inverse;    /* of the frame's linear part */
    Affine other;    /* the other's frame at the descent's start */
    Vec3 travel;     /* the other's */
    Lanes3 metres;   /* `inverse` in floats */
    ObbSpace space;  /* for nodes of AABBs */
    bool is_uniform; /* a metre is as long in every direction */
} Side;

typedef struct {
    PairSearch *search;
    Side probe, target;
    bool is_swapped;    /* the probe is the search's b */
    double start, end;  /* no pair meets at other times. Windows count from `start`. */
    float reach;        /* the margin and both radii */
    float cutoff;       /* a window that opens later, or further off, is of no interest */
    float piece_cutoff; /* the same for pieces, where a distance may be minus a depth */
    Mat3 probe_linear;  /* from the probe's own space to the sieve's */
    PacketMap map;      /* from the target's */
    Lanes anchor;       /* a point of the target's space near the sieve's origin */
    Lanes residue;      /* where that is in the sieve */
    Sieve sieve;
} Descent;

/* Something still to be looked at, and where its window opens. */
typedef struct {
    float key;
    uint32_t target, probe;
} OpenPair;

/* Keeps the part of a stack from `floor` up sorted, with the least key on top. */
static inline OpenPair *open_pair_push(const OpenPair *floor, OpenPair *top, OpenPair entry) {
    OpenPair *slot = top;
    for (; slot > floor && slot[-1].key < entry.key; slot--) *slot = slot[-1];
    *slot = entry;
    return top + 1;
}

/* A bit for each of four boxes that is in use. The others are inside out. */
static inline unsigned used_boxes(const Lanes3 boxes[2]) {
    return lanes_bits(boxes[0].x <= boxes[1].x);
}

/* The side's space as seen in the frame of one of its nodes. */
void side_turn_space(const Side *side, const TreeFrame *frame, ObbSpace *space);

/* Opens the window of an AABB on each of four boxes, and gives a bit for each that it may meet. */
unsigned descent_cull(const Descent *descent, const Lanes3 boxes[2], Lanes center, Lanes extent,
                      const ObbSpace *space, Window *window);

/* Sets `reach` and `cutoff` from the search as it now stands. */
void descent_refresh(Descent *descent);

/* Puts the sieve's origin at a point of the probe's own space. */
void descent_anchor(Descent *descent, Vec3 point);

/* Loads a packet of the target's leaf into the sieve. */
void descent_load(Descent *descent, const Packet *packet, uint32_t leaf);

/* Visits the probe's piece with those of the loaded packet whose windows are open, in order. */
void descent_visit(Descent *descent, const Convex *probe, const Packet *packet, uint32_t leaf,
                   const Window *window);

/* Runs the sieve on the loaded packet. False if no piece of it gets through. */
static inline bool descent_sift(const Descent *descent, const Packet *packet, Window *window) {
    window->enter = lanes_splat(descent->sieve.is_moving ? 0 : -FLT_MAX);
    window->exit = lanes_select(used_faces(packet), lanes_splat(descent->piece_cutoff),
                                lanes_splat(-INFINITY));
    return sieve_triangles(&descent->sieve, window);
}

/* How near the pieces of a search must come without their radii, with room for rounding. */
static inline float search_reach(const PairSearch *search) {
    /* An infinite margin would make NaNs of the boxes that it grows. */
    double gap =
        clamp(search->margin + search->a.shape->radius + search->b.shape->radius, -1e30, 1e30);
    return (float)(gap + 8 * ROUNDING + fabs(gap) * (5 * FLOAT_SLACK));
}

/* The probe is the search's a, or its b if `is_swapped`. */
void search_with_round(PairSearch *search, bool is_swapped);
void descend_with_convex(Descent *descent);
void descend_with_tree(Descent *descent);
