/* A sprung wheel on the ground, as the solver takes it for one tick. */
#pragma once
#include "scene/scene.h"

enum {
    STRUT_SPRING,
    STRUT_SIDE,
    STRUT_DRIVE,
    STRUT_AXES
};

typedef struct {
    Body *body; /* dynamic */
    Body *ground;
    Vec3 point;            /* on the ground */
    Vec3 anchor;           /* where the tyre's grip acts on the body */
    Vec3 axes[STRUT_AXES]; /* the ground's normal, and two unit vectors along it */
    Vec3 ground_velocity;  /* of a ground that is not dynamic */
    double compression;    /* of the spring; negative while the wheel is still in the air */
    double travel;         /* the compression at which it meets its stop */
    double stiffness, damping;
    double friction;
    double speed, drive;       /* it is driven toward this speed, with up to this force */
    double forces[STRUT_AXES]; /* those of the last tick, which the solver replaces */
} Strut;

typedef ARRAY(Strut *) StrutList;
