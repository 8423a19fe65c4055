/* The direction in which two pieces bear on each other, with closed forms for balls and boxes. */
#pragma once
#include "geometry/convex.h"

typedef struct {
    Gap gap;
    bool has_point; /* without one, the distance between separate pieces is only a lower bound */
} Bearing;

/* Faces are preferred to edges, and b's to a's, unless that overstates the depth by over `slop`.
 * Beyond `margin` it returns false, and sets only the distance, to a lower bound. */
bool convex_bearing(const Convex *a, const Convex *b, double margin, double slop, Bearing *bearing);
