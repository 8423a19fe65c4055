/* Which colliders touch, and the events of their meeting and parting. */
#pragma once
#include "collide/cast.h"
#include "collide/surfaces.h"
#include "scene/scene.h"

typedef enum {
    EVENT_CONTACT_START,
    EVENT_CONTACT_END,
    EVENT_TRIGGER_ENTER,
    EVENT_TRIGGER_EXIT,
} EventType;

/* A is the one that moves, if only one does. Either may have been destroyed since the step before:
 * its id is not given out again until this step has returned. */
typedef struct {
    EventType type;
    uint32_t colliders[2]; /* ids */
    uint32_t faces[2];     /* NONE for a solid */
    uint32_t bones[2];     /* NONE but for a skin */
    double time;           /* seconds */
    double speed;
    Vec3 point, normal;
} Event;

/* One surface at which two colliders touch. It is in a list of each; a link is 2 * index + side. */
typedef struct {
    Event last; /* what an end repeats */
    uint32_t previous[2], next[2];
    uint32_t seen_step;
} Contact;

/* Starts as all zeros. */
typedef struct {
    ARRAY(Event) events; /* always has room to end every contact */
    ARRAY(Contact) pool;
    uint32_t open_count, first_vacant;
    uint32_t step;  /* counts the steps */
    double seconds; /* of the step that is running */
} Contacts;

/* Starts a step, and ends the contacts of destroyed colliders. */
void contacts_begin_step(Contacts *contacts, Scene *scene, double seconds);

/* Tells of a meeting within the step, at `time` from 0 to 1, with the normal from b to a. It starts
 * a contact unless one is open at that surface. */
void contacts_strike(Contacts *contacts, Collider *a, Collider *b, const Touch *touch, double time,
                     double speed);
/* The same for an impact of a cast that ran on the step's time. */
void contacts_impact(Contacts *contacts, Collider *a, Collider *b, const Impact *impact);

/* Tells of all the surfaces within RELEASE_GAP at which the two lie at the end of the step. Open
 * contacts follow them, and those within `touch_gap` start new ones. Returns a hint for
 * contacts_follow, or NONE. */
uint32_t contacts_observe(Contacts *contacts, Collider *a, Collider *b, const Touch *touches,
                          uint32_t count, double touch_gap);
/* The same for a single surface, without a search. False if the hint does not lead to its contact.
 */
bool contacts_follow(Contacts *contacts, const Collider *a, const Collider *b, const Touch *touch,
                     uint32_t hint);
void contacts_observe_surfaces(Contacts *contacts, Collider *a, Collider *b,
                               const Surfaces *surfaces, double touch_gap);

bool contacts_are_open(const Contacts *contacts, const Collider *a, const Collider *b);

/* Ends the collider's contacts that were not observed in this step. */
void contacts_prune(Contacts *contacts, Scene *scene, Collider *collider);

/* Sorts the events. */
void contacts_end_step(Contacts *contacts);
