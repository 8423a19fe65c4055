/* How two shapes lie to each other as they stand. */
#pragma once
#include "collide/search.h"

/* A gap in absolute coordinates, and the pieces that it is between. */
typedef struct {
    Gap gap;
    uint32_t faces[2];
} Touch;

typedef struct TouchSearch TouchSearch;

/* Callers embed this as the first member of their own state. */
struct TouchSearch {
    PairSearch search;
    Vec3 origin;         /* what pieces and gaps are relative to */
    bool needs_no_depth; /* the gap of triangles that cross is then only known to be negative */
    /* May lower search.margin or set search.is_done. */
    void (*found)(TouchSearch *search, const Convex *a, const Convex *b, const Gap *gap);
};

/* Calls `found` for every pair of pieces within `margin`. */
void touch_each(TouchSearch *search, const Placed *a, const Placed *b, double margin);

/* The deepest or else the nearest pair within `margin`. It settles for any that is below `enough`.
 * If `enough` is over `margin`, the depth of triangles that cross is not measured. */
bool touch_nearest(const Placed *a, const Placed *b, double margin, double enough, Touch *touch);

/* The deepest overlap, or a touch. Deep in a floor of small triangles, the shortest way out of each
 * is sideways and leads only into the next. A convex `a` is then given the way through the face. */
bool touch_way_out(const Placed *a, const Placed *b, Touch *touch);
