/* Finds the pairs of pieces of two shapes that may meet. Floats cull here, and never decide. */
#pragma once
#include "shape/shape.h"

typedef struct PairSearch PairSearch;

/* Callers embed this as the first member of their own state. */
struct PairSearch {
    Placed a, b;
    Vec3 travel;     /* of a relative to b, by time 1; may be zero */
    double margin;   /* may be infinite at first, or minus a depth */
    double limit;    /* the last time of interest, from 0 to 1 */
    double earliest; /* set for each visit: that pair is outside the margin until then */
    uint32_t work,
        most_work; /* it is done once the first is over the second, unless that is zero */
    bool is_done;
    /* Gets the pieces where they are at time 0, in doubles. May lower `margin` or `limit`, or set
     * `is_done`. */
    void (*visit)(PairSearch *search, const Convex *a, const Convex *b);
};

/* A unit of work is about one test of four boxes, or one stride of a pair of pieces. */
static inline void search_spend(PairSearch *search, uint32_t work) {
    search->work += work;
    if (search->most_work && search->work > search->most_work) search->is_done = true;
}

/* Visits every pair that comes within `margin` at some time up to `limit`, and few others: the
 * earliest first or, with no travel, the nearest, as far as boxes can tell. A pair may come twice.
 * Pieces that drift may be anywhere along their drift. Allocates nothing. */
void search_pairs(PairSearch *search);
