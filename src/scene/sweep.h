/* Casts a moving shape through the scene. */
#pragma once
#include "collide/cast.h"
#include "scene/scene.h"

typedef struct Sweep Sweep;

/* Callers embed this as the first member of their own state, and start it with cast_begin. */
struct Sweep {
    Cast cast;
    bool (*accepts)(const Sweep *sweep, const Collider *other);
    bool sees_motion;    /* meets the others along their motions, and not where they stand */
    const Collider *own; /* the one being cast, for `accepts`; may be NULL */
    const Body *body;    /* the caller's own, for `accepts` */
    Collider *struck[2]; /* own and other, once there is a hit */
};

/* Spares clearing the whole of it. Its cast is still to be begun. */
static inline void sweep_begin(Sweep *sweep, bool (*accepts)(const Sweep *, const Collider *),
                               bool sees_motion) {
    sweep->accepts = accepts;
    sweep->sees_motion = sees_motion;
    sweep->own = NULL;
}

/* True if this gave the sweep a new impact. */
bool sweep_mover(const Scene *scene, Sweep *sweep, const Mover *mover);

/* Casts each of the body's colliders along its motion. */
bool sweep_body(const Scene *scene, Sweep *sweep, const Body *body);
