/* How deep a pair that touches may go on without a hit, and the guards that thin things need. */
#pragma once
#include "collide/stride.h"

/* The state of a pair from when it has come to touch. */
typedef struct {
    bool has_begun;
    double level; /* going below this is a hit */
    double room;  /* from the first gap down to the level */
    double rest;  /* the pair may be left at any gap above this */
    Vec3 first_normal;
    double since;
} Graze;

/* `own` and `other` are the pieces at `time`, and `is_sheet` is that of the first. */
void graze_begin(Graze *graze, const Convex *own, const Convex *other, const Gap *gap,
                 bool is_sheet, double time);

/* Whether a sheet, which is `own` at `time`, has to stop though it is not too deep. `is_last` if it
 * would otherwise go on to the end. May set `normal`. */
bool graze_stops_sheet(const Graze *graze, const MovingPiece *a, const MovingPiece *b,
                       const Convex *own, const Gap *gap, double time, bool is_last, Vec3 *normal);
