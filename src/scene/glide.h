/* Moves all the swept bodies through one step together, taking their impacts in order of time.
 * After each impact the paths that it changed are cast again, so no path rests on a stale one. */
#pragma once
#include "geometry/planes.h"
#include "scene/contacts.h"

#define MAX_GLIDE_PLANES 6
#define MAX_CRUSHERS 3
/* After this many legs in one step a body gives up the rest of it. */
#define MAX_LEGS 96

typedef struct {
    Body *body;
    Vec3 wanted; /* travel, per step */
    double leg_start;
    /* What it leans on, in velocities per step, and which body, if any, pushes through each. */
    Plane planes[MAX_GLIDE_PLANES];
    const Body *pushers[MAX_GLIDE_PLANES];
    uint32_t plane_count;
    Vec3 last_stop;
    const Body *crushers[MAX_CRUSHERS]; /* kinematic bodies that it has no way out from */
    uint32_t crusher_count;
    uint32_t legs;
    bool is_pushed, is_jammed;
    /* Its next impact, which holds while neither body has changed its path. */
    Impact impact;
    Collider *struck[2];
    uint32_t other_legs, ticket;
} Glider;

typedef struct {
    double time;
    uint32_t glider, ticket;
} Appointment;

/* Starts as all zeros. */
typedef struct {
    ARRAY(Glider) gliders;
    ARRAY(Appointment) agenda; /* a heap, the earliest first */
} Glide;

/* Enters a body that has its motion, or else stands still. False when out of memory. */
bool glide_enlist(Glide *glide, Scene *scene, Body *body);

/* Enters the swept bodies that a kinematic one may run into. */
void glide_enlist_near(Glide *glide, Scene *scene, const Body *kinematic);

/* Takes every body entered as far as it gets. The list stays, for the caller to read and empty. */
void glide_run(Glide *glide, Scene *scene, Contacts *contacts);

/* Gives a glider a new path at an impact with the normal toward it. `least` is the speed along the
 * normal that the other body demands. */
void glider_deflect(Glider *glider, Scene *scene, const Impact *impact, double least,
                    const Body *pusher);
/* Ends its motion at `time`. */
void glider_halt(Glider *glider, Scene *scene, double time);
