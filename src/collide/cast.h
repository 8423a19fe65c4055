/* The first meeting of two moving shapes. A ray and swept AABBs bound the time, OBBs narrow it, and
 * exact tests on the pieces find the contact. */
#pragma once
#include "collide/sunk.h"
#include "collide/touch.h"

/* What a pair may take if it turns by over a full turn: some tenths of a second. See search_spend.
 */
#define MOST_CAST_WORK 1000000

typedef struct {
    double time;
    Touch touch;
    Vec3 velocities[2]; /* of a and b at the point, per unit of time */
    bool is_forfeit; /* the cast ran out of work here. The touch is only where the two are nearest.
                      */
} Impact;

/* One cast may go through many pairs, and keeps the earliest impact of them all. */
typedef struct {
    MeetRule rule;
    double from, to; /* the times of interest */
    double slack;    /* the first shape is taken to be this much thinner; zero unless it is set */
    uint32_t work;   /* that it has taken */
    bool has_hit;
    Impact impact;
    Sunk sunk;
} Cast;

static inline void cast_begin(Cast *cast, MeetRule rule, double from, double to) {
    cast->rule = rule;
    cast->from = from;
    cast->to = cast->impact.time = to;
    cast->slack = 0;
    cast->has_hit = false;
    cast->sunk.count = cast->work = 0;
}

/* True if this pair gave the cast a new impact. */
bool cast_pair(Cast *cast, const Mover *a, const Mover *b);

/* How fast the two approach, per unit of time. */
static inline double impact_closing(const Impact *impact) {
    return vec3_dot(vec3_sub(impact->velocities[1], impact->velocities[0]),
                    impact->touch.gap.normal);
}
