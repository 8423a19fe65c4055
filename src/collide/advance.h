/* The time of impact of two convex pieces, by conservative advancement (Mirtich, 1996). */
#pragma once
#include "collide/motion.h"

/* A piece at time 0, and how it moves by time 1. */
typedef struct {
    const Convex *piece;
    const Motion *motion;
    bool is_sheet; /* its whole shape is flat, so that no other piece guards it */
} MovingPiece;

typedef struct {
    double time;
    Gap gap;
    Gap first; /* at time 0. Its distance is infinite where they were out of reach. */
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

/* Whether their separation along `axis` stays at `level` or more from `time` to 1. */
bool pieces_stay_apart(const MovingPiece *a, const MovingPiece *b, Vec3 axis, double level,
                       double time);

/* Of the material at `point` of the piece, per unit of time. */
Vec3 piece_velocity(const MovingPiece *moving, Vec3 point, double time);
