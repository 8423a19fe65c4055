/* The numbers that decide how dynamic bodies behave, in metres and seconds, with their reasons. */
#pragma once
#include "core/tolerance.h"

/* Contacts are found once a tick. A display's frame is one tick, even if a little late. */
#define LONGEST_TICK (1.0 / 48)

/* Contacts are overdamped springs, the same at every frame rate. At three quarters of this
 * frequency a tower of twenty cubes, each 1 m wide, buckles under its own weight. */
#define CONTACT_HERTZ 62.0
#define CONTACT_DAMPING 5.0
/* Smaller bodies topple sooner, so theirs are faster by the root of their size, up to this. */
#define GREATEST_HASTE 2.0
/* Nothing gives way under an obstacle, so its springs can be faster at no cost in substeps. */
#define OBSTACLE_HASTE 1.4
/* With fewer substeps than 4.5 in the period of a spring, a tall stack shakes itself apart. */
#define SUBSTEPS_PER_PERIOD 4.8
/* Overlaps are undone no faster than this, so that they do not throw bodies about. */
#define PUSH_OUT_SPEED 1.0

/* As for any number that the application passes in. Its square still fits the solver's floats. */
#define GREATEST_SPEED 1e12

/* Slower impacts do not bounce, or nothing would come to rest. */
#define BOUNCE_SPEED 0.5
/* A slower landing is solved like any other contact. */
#define LANDING_SPEED 0.2
/* A faster impact wakes this many of a heap at once, so that they take the blow with their mass. */
#define JOLT_SPEED 0.5
#define JOLTED_BODIES 48

/* Within this gap a contact may bear load in the coming tick, even if nothing moves yet. */
#define BEARING_GAP 0.004
/* Two bodies with less core than this rest apart by the difference: sheets have no depth by which
 * to tell their sides. */
#define LEAST_CORE 1e-3
/* What moves less than this share of its core in a tick cannot get its centre past a surface, as
 * long as it starts less than PRESSED_SHARE deep. Anything else is cast. */
#define FAST_SHARE 0.5
#define PRESSED_SHARE 0.3
/* A cast lets a body that lies against something sink this deep, as the solver does. */
#define GRAZE_DEPTH 0.002

/* A manifold is used again until the two bodies have moved this far. */
#define REUSE_DISTANCE 0.002

/* Contact events hear of a body again once it has moved this far. */
#define REPORT_DISTANCE 5e-4

/* A body is calm once it has stayed within this distance for this time. */
#define CALM_DISTANCE 0.004
#define CALM_TIME 0.5
/* So is one that has crept along for this long, at less than this speed. */
#define CREEP_TIME 2.0
#define CREEP_SPEED 0.08
/* A restless body keeps others awake through this many contacts, and no further. */
#define ALERT_RINGS 3
