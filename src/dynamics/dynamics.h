/* Rigid bodies. A step is cut into ticks, each of which finds contacts, solves them, and then casts
 * the bodies that are fast enough to pass through something. */
#pragma once
#include "dynamics/solver.h"
#include "scene/surroundings.h"

/* The next impact of a body, which holds while neither has changed its leg. */
typedef struct {
    Impact impact;
    Collider *colliders[2];
    uint16_t tickets[2];
} Collision;

/* Starts as all zeros. */
typedef struct {
    Scene *scene;
    Contacts *contacts;
    Gravity gravity;
    double seconds;  /* of the step */
    double from, to; /* the tick, in seconds into the step */
    double span;     /* its length or, after the last, that expected of the next */
    uint32_t rigid_count;
    uint32_t stamp, near_stamp; /* see Pair */
    ARRAY(Rigid *) awake;       /* has room for all */
    ARRAY(Pair *) near;         /* those with manifolds and a body that is awake */
    ARRAY(Finding) findings;
    ARRAY(Collision) collisions;
    ARRAY(uint32_t) agenda; /* of `collisions`, the earliest last */
    ARRAY(void *) blocks;   /* that rigids, pairs and manifolds are taken from */
    void *spare_rigids, *spare_pairs, *spare_manifolds;
    Loads loads; /* its struts are to be set before each tick */
    Survey survey;
    Solver solver;
} Dynamics;

void dynamics_free(Dynamics *dynamics);

/* Gives a new BODY_DYNAMIC its state. False when out of memory. */
bool dynamics_add(Dynamics *dynamics, Body *body);
/* Call it before the body is destroyed. It leaves one that is not dynamic alone. */
void dynamics_remove(Dynamics *dynamics, Body *body);

/* These wake the body. The velocity is that of its centre of mass, as is a `point` of NULL. */
void dynamics_set_velocity(Dynamics *dynamics, Body *body, Vec3 velocity, Vec3 spin);
/* False, with nothing changed, if a velocity would pass GREATEST_SPEED. */
bool dynamics_apply_impulse(Dynamics *dynamics, Body *body, Vec3 impulse, const Vec3 *point);

/* A step is dynamics_begin, then as many calls of dynamics_tick as that returned, then
 * dynamics_end. All other bodies must have arrived. Afterwards a body that `is_moving` has its pose
 * from before the step in `start`, so that what stands on it can ride along. */
uint32_t dynamics_begin(Dynamics *dynamics, const Surroundings *surroundings,
                        const ShoveList *shoves, double seconds);
void dynamics_tick(Dynamics *dynamics, uint32_t index, uint32_t count);
void dynamics_end(Dynamics *dynamics);
