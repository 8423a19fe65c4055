/* What the phases of a tick ask of each other. */
#pragma once
#include "dynamics/dynamics.h"
#include "dynamics/tuning.h"

/* spare.c */

/* Takes a thing from a list of spare ones, all of `size`. NULL when out of memory. */
void *spare_take(Dynamics *dynamics, void **spare, size_t size);
void spare_give(void **spare, void *item);
/* Frees all the blocks. Nothing that was taken from them may still be in use. */
void spares_free(Dynamics *dynamics);

/* pairs.c */

/* NULL when out of memory. */
Manifold *manifold_create(Dynamics *dynamics);
void manifolds_destroy(Dynamics *dynamics, Manifold *first);
Pair *pair_find(const Collider *own, const Collider *other);
void pair_destroy(Dynamics *dynamics, Pair *pair);
bool pair_proxies_overlap(const Scene *scene, const Pair *pair);
/* Makes its proxies hold all that is within `distance` of it. */
void pairs_cover(Dynamics *dynamics, Rigid *rigid, double distance);
/* Drops its pairs with colliders that are gone, and finds those of proxies that have changed. */
void pairs_update(Dynamics *dynamics, Rigid *rigid);
/* Pairs a body that is not dynamic with those near it, and wakes those that it disturbs. */
void pairs_meet_stirred(Dynamics *dynamics, const Body *body);

/* narrow.c */

/* Brings its manifolds up to date, and lists their pairs in Dynamics.near. `are_all_updated` says
 * that this pass takes in every body that is awake. */
void narrow_update(Dynamics *dynamics, Rigid *rigid, bool are_all_updated);
/* Where a collider that is not dynamic is at `time`. A skin gets its drift up to the tick's end. */
void obstacle_place(const Dynamics *dynamics, const Collider *collider, double time,
                    Placed *placed);

/* A character has gone round dynamic bodies as they stood, so they meet it where it has arrived. */
static inline bool obstacle_moves(const Dynamics *dynamics, const Collider *collider) {
    return collider->is_moving && dynamics->seconds > 0 &&
           collider->body->definition.type != BODY_CHARACTER;
}

/* Whether the contact is with the feet of a character, which press with its weight and no more. */
static inline bool is_underfoot(const Dynamics *dynamics, const Rigid *rigid, const Body *other,
                                Vec3 normal) {
    return rigid->is_trodden && other->definition.type == BODY_CHARACTER &&
           vec3_dot(normal, gravity_up(&dynamics->gravity, rigid->center)) < -0.5;
}

/* Enters it in the solver, if that is still to do. Zero when out of memory. */
static inline uint32_t slot_of(Dynamics *dynamics, Rigid *rigid) {
    if (!rigid->slot) solver_enter(&dynamics->solver, rigid, &dynamics->gravity);
    return rigid->slot;
}

/* `b` may be NULL, here and below. */
static inline double joint_core(const Rigid *a, const Rigid *b) {
    return greater(a->core + (b ? b->core : 0), LEAST_CORE);
}

/* Within this it is given manifolds. For a die, RELEASE_GAP would take in dozens of others. */
static inline double near_gap(const Rigid *rigid) {
    return lesser(BEARING_GAP + 0.05 * rigid->reach, RELEASE_GAP);
}

/* How far apart the two rest. */
static inline double resting_gap(const Rigid *a, const Rigid *b) {
    return greater(LEAST_CORE - a->core - (b ? b->core : 0), 0);
}

/* around.c */

#define MAX_AROUND 16

typedef struct {
    const Collider *others[MAX_AROUND];
    Finding findings[MAX_AROUND];
    uint32_t count;
} Around;

/* Surveys `a` against `b` or, without that, against all that is not dynamic: a table lands on four
 * legs, and a crate on two tiles. `up` is for Survey.up. */
void around_survey(Dynamics *dynamics, const Rigid *a, const Rigid *b, Vec3 up, Around *around);
/* Lifts a body without a core off what it was put flush with, where no cast could tell its side. */
void around_lift_sheet(Dynamics *dynamics, Rigid *rigid);

/* select.c */

/* Hands the solver those of the pair's manifolds that may bear load in this tick. */
void select_contacts(Dynamics *dynamics, Pair *pair);

/* flight.c */

/* Makes its proxies hold its new leg, and decides whether that is to be cast. */
void flight_cover(Dynamics *dynamics, Rigid *rigid);
/* Takes every body that is awake along its leg to the end of the tick, impact by impact. */
void flight_run(Dynamics *dynamics);

/* impact.c */

/* Reports a collision, exchanges momentum, and changes the legs of those of its two bodies that
 * `yields` names so that they part. Their legs start at `time`. Returns whether they bounced. */
bool impact_resolve(Dynamics *dynamics, const Collision *collision, double time,
                    const bool yields[2]);

/* sleep.c */

/* Wakes this body alone. */
void sleep_rouse(Dynamics *dynamics, Rigid *rigid);
/* Wakes it and all the calm bodies that it is in touch with, directly or not. */
void sleep_disturb(Dynamics *dynamics, Rigid *rigid);
/* The same for a blow, which only so many of the nearest take at once. */
void sleep_jolt(Dynamics *dynamics, Rigid *rigid);
void sleep_disturb_within(Dynamics *dynamics, const Bounds *bounds);
/* Passes alertness between two bodies that touch. */
void sleep_spread(Dynamics *dynamics, Rigid *a, Rigid *b);
/* Takes it off the list of those that are awake. */
void sleep_delist(Dynamics *dynamics, Rigid *rigid);
/* After a step: puts to sleep those that are calm and far from any that is not. */
void sleep_update(Dynamics *dynamics);

/* report.c */

/* Tells Contacts of a manifold that the solver has just found to be struck. */
void report_strike(Dynamics *dynamics, const Bond *bond);
/* Tells Contacts how the pairs of Dynamics.near lie at the end of the step. */
void report_contacts(Dynamics *dynamics);
