/* A scene, and what a step needs besides. */
#pragma once
#include "dynamics/dynamics.h"
#include "scene/glide.h"
#include "scene/surroundings.h"
#include "vehicle/suspension.h"

typedef struct {
    Scene scene;
    Contacts contacts; /* its `events` are those of the last step, in order of time */
    BodyList moved;    /* whose poses the last step decided: the binding writes them to objects */
    Glide glide;
    BodyList controlled; /* characters and following vehicles, oldest first */
    ARRAY(Suspension *) sprung;
    ShoveList shoves;
    Dynamics dynamics;
    Vec3 origin; /* where the application's (0, 0, 0) lies */
    Vec3 gravity;
    Vec3 gravity_center; /* absolute */
    bool has_gravity_center;
} World;

/* A World starts as all zeros. */
void world_free(World *world);

/* Use this in place of body_create: it gives a dynamic body its state. NULL when out of memory. */
Body *world_create_body(World *world, const BodyDefinition *definition, const Pose *pose);

/* Use this in place of body_destroy: it frees the body's controller as well. */
void world_remove_body(World *world, Body *body);

/* Puts the body there with no sweep and no velocity. A controller may then move it out of a wall.
 */
void world_teleport(World *world, Body *body, const Pose *pose);

/* `seconds` is from 0 to 0.1. Short of memory it returns STATUS_OUT_OF_MEMORY: bodies may then have
 * lost time and events may come late, but the poses and the events that it gives are valid. */
Status world_step(World *world, double seconds);

/* What a controller needs for a call outside a step. */
BULKY Surroundings world_surroundings(World *world);
