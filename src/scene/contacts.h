/* Which colliders touch, and the events of their meeting and parting. */
#pragma once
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

typedef struct {
    ARRAY(Event) events;
} Contacts;
