/* One convex probe against four triangles, in floats and in metres.
 *
 * Any direction at all can prove two things apart, so long as every corner is projected on it. A
 * badly rounded axis therefore costs only a wasted exact test, and slivers need no special care. */
#pragma once
#include "geometry/hull.h"
#include "geometry/window.h"
#include "math/transform.h"

typedef enum {
    PROBE_BOX,      /* the vectors are half its edges */
    PROBE_TRIANGLE, /* the vectors are its corners, of which a capsule repeats one */
} ProbeKind;

/* The probe starts at the origin. Its vectors are the same in every lane. */
typedef struct {
    Lanes3 vectors[3], travel;
    Lanes3 corners[3], edges[3], normal;
    Lanes3 drifts[3]; /* if `has_drift`: the corners may be anywhere along these */
    Lanes padding;    /* for the rounding of the corners */
    float probe_padding;
    float reach; /* how near a moving pair must come */
    ProbeKind kind;
    bool is_moving, has_drift;
    const Hull *hull; /* inside a box, or NULL; in the space that these two map from */
    const Mat3 *hull_linear;
    Vec3 hull_center;
} Sieve;

/* Derives `edges` and `normal` from the corners. */
static inline void sieve_prepare(Sieve *sieve) {
    const Lanes3 *corners = sieve->corners;
    sieve->edges[0] = lanes3_sub(corners[1], corners[0]);
    sieve->edges[1] = lanes3_sub(corners[2], corners[1]);
    sieve->edges[2] = lanes3_sub(corners[0], corners[2]);
    sieve->normal = lanes3_cross(sieve->edges[0], sieve->edges[1]);
}

/* Narrows the window, and returns the lanes in which it is still open. */
unsigned sieve_triangles(const Sieve *sieve, Window *window);
