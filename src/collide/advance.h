/* The time of impact of two convex pieces, by conservative advancement (Mirtich, 1996). */
#pragma once
#include "collide/stride.h"

typedef struct {
    double time;
    Gap gap;
    Gap first;       /* at time 0. Its distance is infinite where they were out of reach. */
    uint32_t rounds; /* that it took */
} Meeting;

typedef enum {
    /* When they come within SKIN. */
    MEET_TOUCHING,
    /* The same, but only if going on would take them over FLUSH deep, or deeper than they began. */
    MEET_BLOCKING,
    /* The same, and at once if they begin deeper than that. */
    MEET_BLOCKING_OR_OVERLAP,
} MeetRule;

/* False if they do not meet by `limit`. Out of rounds, it gives the last safe time, never a miss.
 */
bool pieces_meet(const MovingPiece *a, const MovingPiece *b, MeetRule rule, double from,
                 double limit, Meeting *meeting);
