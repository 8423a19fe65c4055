/* One tree of a pair, with the other's space mapped to its own. */
#pragma once
#include "collide/descent.h"

typedef struct {
    const Side *side;
    const Tree *tree;
    Lanes3 linear;
    Lanes origin;
    Lanes metres_per_unit; /* along each axis, at least */
    PacketMap map;
    float padding; /* for rounding */
    float scale;   /* roughly, metres to a unit */
} View;

static inline Lanes lane_of(const Lanes3 *v, unsigned lane) {
    return (Lanes){v->x[lane], v->y[lane], v->z[lane], 0};
}
