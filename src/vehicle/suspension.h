/* A dynamic chassis on sprung wheels. The wheels have no mass: each is a ball that is swept down
 * from the top of its travel, and the solver gets a Strut wherever one finds the ground. */
#pragma once
#include "scene/strut.h"
#include "vehicle/vehicle.h"

typedef struct {
    double travel, frequency, damping_ratio;
} Springs;

typedef struct {
    Strut strut;
    Collider *ground; /* or NULL */
    Touch touch;
    double lift;  /* above its place in the model, where the spring is slack */
    double share; /* of the weight */
} SprungWheel;

typedef struct {
    Vehicle *vehicle; /* holds its definition, its inputs and what is read back */
    Springs springs;
    double rear;   /* how far forward the axle lies that it turns about */
    double middle; /* wheels ahead of this steer */
    SprungWheel wheels[];
} Suspension;

/* Gives a dynamic body with no colliders its box. NULL when out of memory. */
Suspension *suspension_create(Scene *scene, const VehicleDefinition *definition,
                              const Springs *springs, Body *body);
void suspension_free(Suspension *suspension);

/* Before the solver's step: lifts one that has just been put somewhere out of the ground. */
void suspension_begin(Suspension *suspension, const Surroundings *surroundings);
/* Adds the struts for a tick that lasts from `time` for `span`, as shares of the step. */
void suspension_tick(Suspension *suspension, const Surroundings *surroundings, double time,
                     double span, StrutList *struts);
/* After the last tick: finds where the wheels now are, and reports what they stand on. */
void suspension_end(Suspension *suspension, const Surroundings *surroundings);
