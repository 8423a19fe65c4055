/* The state of a dynamic body, which Body.controller points to. */
#pragma once
#include "scene/scene.h"

typedef struct Pair Pair;
typedef struct Rigid Rigid;

/* A body's end of a pair. Most pairs are passed over on these three fields alone. */
typedef struct {
    double clear_until; /* the reading of this body's odometer up to which the two stay apart */
    Pair *pair;
    const Rigid *first; /* of the pair, which may be this body */
} Link;

/* A straight leg of its way through a tick. */
typedef struct {
    Pose start;          /* of the centre of mass */
    double time;         /* seconds into the step */
    Vec3 velocity, spin; /* per second */
} Leg;

/* What continuous collision knows of a body. It is made anew for each tick. */
typedef struct {
    uint16_t spent;   /* of its allowance of impacts */
    uint16_t ticket;  /* changes with its leg */
    bool must_cast;   /* however slow it is */
    bool is_pressed;  /* deep into something that is not dynamic */
    bool is_grazing;  /* it lies against something, so that a mere touch is no impact */
    bool is_driven;   /* by something that nothing stops */
    bool is_halted;   /* for the rest of the tick */
    bool is_cast;     /* its proxies cover its leg */
    bool sees_all;    /* it has been cast against every first leg, so no other need be against it */
    bool has_thudded; /* it has had an impact that did not bounce */
    bool is_falling;  /* gravity is all that acts on it */
    bool near_trigger, near_mover;
} Flight;

/* What its neighbours read of it comes first, up to `covered_until`. */
struct Rigid {
    uint32_t awake_index; /* in Dynamics.awake, or NONE */
    uint32_t slot;        /* in the solver, or 0 */
    Body *body;
    ARRAY(Link) links;
    uint8_t alertness, next_alertness;
    bool is_supported; /* it touched something in the last tick */
    bool is_held;      /* it waits for ground that has not arrived */
    bool is_quiet;     /* Contacts need not hear of it in this step */
    bool is_trodden;   /* a character stands on it */
    bool is_even;      /* its three moments are the same */
    Flight flight;
    /* No point of its surface has come further than `odometer` since it was made. Whatever was
     * measured at one reading holds, give or take the difference, at another. */
    double odometer;
    double horizon; /* the reading expected after the coming tick */
    double whirl;   /* the part of that which is from turning */
    double core;    /* its thinnest part is twice as thick */
    double swing;   /* how far its surface can move as it turns by a radian */
    double reach;   /* of its surface from the centre */
    Vec3 center;    /* of mass */
    Vec3 velocity, spin;
    double inverse_mass;
    Vec3 moments; /* of inertia, about `axes` */

    double covered_until;      /* the reading up to which its proxies hold it */
    double reported_at;        /* the reading when Contacts last heard of it */
    uint32_t checked_revision; /* of the scene, when its pairs were last known to be current */
    Leg leg;
    Vec3 local_center;

    double calm;  /* seconds that it has stayed at `rest` */
    double creep; /* seconds that it has been slow, and left alone */
    Pose rest;
    Rigid *next_woken, *next_sleeper; /* in a flood, and in the solver */
    Pose before;                      /* of the body, when the step began */

    Quat axes;              /* of inertia, in the body's frame */
    Mat3 stretch;           /* of an instance's matrix, which the binding keeps here */
    void *suspension;       /* of a sprung vehicle, which the world keeps here */
    uint32_t weighed_count; /* of colliders, or NONE if it has to be weighed again */
};

static inline Rigid *rigid_of(const Body *body) {
    return body->definition.type == BODY_DYNAMIC ? body->controller : NULL;
}

/* Takes up the body's pose and, if its colliders have changed, their mass. */
void rigid_read_body(Rigid *rigid);

/* In the world's axes, for the body turned by `rotation`. */
BULKY Mat3 rigid_inverse_inertia(const Rigid *rigid, const Quat *rotation);

/* Changes its spin as that of a free body changes in this time. */
void rigid_precess(Rigid *rigid, double seconds);

/* Moves the body and its colliders, but not their proxies. `pose` is that of the centre. */
void rigid_move(Rigid *rigid, const Pose *pose);

/* Copies its velocities to the body, where they are those of the origin. */
void rigid_publish(const Rigid *rigid);

/* Of the centre, `time` seconds into the step. */
BULKY Pose leg_pose(const Leg *leg, double time);

/* The body's pose when its centre has `pose`. */
BULKY Pose rigid_body_pose(const Rigid *rigid, const Pose *pose);

/* Where one of its colliders is then. */
void rigid_place(const Rigid *rigid, const Pose *pose, const Collider *collider, Placed *placed);

/* Starts a leg at its present pose. */
void rigid_set_out(Rigid *rigid, double time, Vec3 velocity, Vec3 spin);

/* Keeps its velocities and its leg within what a tick of `span` seconds can work with. */
void rigid_restrain(Rigid *rigid, double span);

/* The greatest speed of its surface along its leg. */
double rigid_leg_speed(const Rigid *rigid);
