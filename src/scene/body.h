/* A body has a rigid pose and any number of colliders. A collider is a shape with a transform. */
#pragma once
#include "collide/motion.h"

typedef enum {
    BODY_STATIC,
    BODY_KINEMATIC,
    BODY_SWEPT,
    BODY_CHARACTER,
    BODY_VEHICLE,
    BODY_DYNAMIC,
} BodyType;

typedef struct {
    BodyType type;
    uint32_t group, mask;
    bool is_trigger, is_continuous, slides, reports_all, can_sleep;
    double mass; /* zero for that of its volume of water */
    double friction, restitution;
} BodyDefinition;

typedef struct Body Body;
typedef struct Collider Collider;

struct Collider {
    Body *body; /* NULL once it is destroyed */
    uint32_t id;
    uint32_t excluded_stamp; /* see QueryFilter */
    Placed placed;           /* where it is */
    Mat3 inverse;            /* of placed.frame.linear; kept for a mesh or a terrain only */
    Affine local;            /* the frame, as seen from the body's pose */
    /* Within a step, if it moves: its frame at time 0, and the motion that leads on from there. */
    Affine start;
    Motion motion;
    bool is_moving;
    uint32_t proxy; /* in the broad phase, or NONE for a shape of nothing */
    uint32_t first_contact;
    Collider *previous, *next; /* of the same body */
};

struct Body {
    BodyDefinition definition;
    uint32_t id;
    uint32_t excluded_stamp; /* see QueryFilter */
    Pose pose;
    Pose target; /* where the application wants a kinematic or swept body after the next step */
    Vec3 velocity, angular_velocity;
    Collider *first_collider;
    bool is_sleeping;
    bool is_stirred;  /* listed in Scene.stirred */
    bool is_written;  /* listed in World.moved */
    uint32_t slot;    /* for the phase of the step that is running */
    void *controller; /* the state of a character, a vehicle or a dynamic body */
};
