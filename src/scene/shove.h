/* How a character or a vehicle, which the solver does not move, leans or stands on a dynamic body.
 */
#pragma once
#include "scene/scene.h"

typedef struct {
    Body *body; /* dynamic */
    Vec3 point;
    Vec3 direction; /* unit, into the body */
    double speed;   /* that it wants the point to have along `direction`; infinite for a weight */
    double force;   /* the greatest, in newtons */
} Shove;

/* Filled before the solver runs, which empties it. */
typedef ARRAY(Shove) ShoveList;
