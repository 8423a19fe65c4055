/* Conservative advancement of a segment on four things at once, in floats and in metres. As in the
 * sieve, any direction gives a true bound, so rounding the direction costs only time. */
#pragma once
#include "geometry/window.h"

/* Four pairs are out of reach until `time`. Where that is zero, they are `distance` apart or more.
 */
typedef struct {
    Lanes time, distance;
} Approach;

/* At their time the pairs are `apart` along an axis of that `length`, and closing at `rate`. A NaN
 * proves nothing. */
static inline void approach_narrow(Approach *approach, Lanes apart, Lanes rate, Lanes length,
                                   float reach) {
    Lanes zero = lanes_splat(0);
    approach->time += lanes_max(zero, (apart - reach * length) / lanes_max(zero, rate));
    approach->distance = lanes_max(approach->distance, apart / length);
}

/* A segment from the origin up along Y, and four triangles. */
typedef struct {
    Lanes3 corners[3];
    Lanes3 drifts[3]; /* if `has_drift`: the corners may be anywhere along these */
    Lanes padding;    /* for rounding */
    Lanes3 travel;
    float length;
    float reach; /* how near they must come */
    float limit; /* the last time of interest */
    bool has_drift;
} SegmentSweep;

/* Goes on from `result`, and is tight for the triangle that is met first. `guess` is about when. */
void approach_triangles(const SegmentSweep *sweep, float guess, Approach *result);
