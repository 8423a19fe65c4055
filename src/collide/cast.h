/* The first meeting of two moving shapes. A ray and swept AABBs bound the time, OBBs narrow it, and
 * exact tests on the pieces find the contact. */
#pragma once
#include "collide/advance.h"
#include "collide/touch.h"

#define MAX_SUNK 4

typedef struct {
    double time;
    Touch touch;
    Vec3 velocities[2]; /* of a and b at the point, per unit of time */
} Impact;

/* One cast may go through many pairs, and keeps the earliest impact of them all. */
typedef struct {
    MeetRule rule;
    double from, to; /* the times of interest */
    double slack;    /* the first shape is taken to be this much thinner; zero unless it is set */
    bool has_hit;
    Impact impact;
    /* Surfaces that were overlapped at the start. A cast that is run again lets the body move along
     * and out of them, also over their other triangles. */
    Gap sunk[MAX_SUNK];
    uint32_t sunk_count;
} Cast;

static inline void cast_begin(Cast *cast, MeetRule rule, double from, double to) {
    cast->rule = rule;
    cast->from = from;
    cast->to = cast->impact.time = to;
    cast->slack = 0;
    cast->has_hit = false;
    cast->sunk_count = 0;
}

/* True if this pair gave the cast a new impact. */
bool cast_pair(Cast *cast, const Mover *a, const Mover *b);

/* How fast the two approach, per unit of time. */
static inline double impact_closing(const Impact *impact) {
    return vec3_dot(vec3_sub(impact->velocities[1], impact->velocities[0]),
                    impact->touch.gap.normal);
}
