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

/* A search for a clearing is put off for up to this many steps. */
#define LONGEST_WAIT 15

/* With its position within `play` of a stretch of line, a body is near nothing
 * static. `play` is zeroed when the body turns or changes. See clearing.h. */
typedef struct {
    Vec3 from, direction;
    double length, play;
    uint32_t fixed_revision;
    uint8_t wait, patience; /* steps until the next search, and until the one after that */
    bool has_leeway;
    Bounds leeway; /* if it has: the positions at which its proxies hold it */
} Clearing;

typedef struct Body Body;
typedef struct Collider Collider;

/* Here and in Body, the small fields that every pass reads come first, to share a cache line. */
struct Collider {
    Body *body; /* NULL once it is destroyed */
    uint32_t id;
    uint32_t excluded_stamp;   /* see QueryFilter */
    Collider *previous, *next; /* of the same body */
    uint32_t revision;         /* Scene.revision when it was last made or put somewhere */
    uint32_t proxy;            /* in the broad phase */
    uint32_t first_contact;
    bool is_moving;
    bool is_reshaped;   /* its frame no longer follows from `local` and the body's pose */
    bool has_new_proxy; /* and the dynamic bodies near it have not been looked for yet */
    Placed placed;      /* where it is */
    Affine local;       /* the frame, as seen from the body's pose */
    Mat3 inverse;       /* of placed.frame.linear */
    /* Within a step, if it moves: its frame at time 0, and the motion that leads on from there. */
    Affine start;
    Motion motion;
};

struct Body {
    uint32_t id;
    uint32_t excluded_stamp; /* see QueryFilter */
    Collider *first_collider;
    const Body *wearer; /* the character or vehicle whose avatar it is part of, and never meets */
    void *controller;   /* the state of a character, a vehicle or a dynamic body */
    uint32_t stirred_index; /* in Scene.stirred, or NONE */
    uint32_t slot;          /* for the phase of the step that is running, and otherwise NONE */
    bool is_sleeping;
    bool is_moving;
    bool is_placed; /* it or a collider was made, put somewhere or reshaped since the last step */
    bool reports_itself; /* its controller has told Contacts of all that it touches in this step */
    bool keeps_contacts; /* its move in this step can have changed none */
    bool is_in_clearing; /* all along its present motion */
    bool has_new_proxy;  /* of a dynamic body: true if that of any collider is */
    bool is_on_target;   /* a swept body that has moved: nothing turned it aside */
    BodyDefinition definition;
    Vec3 velocity, angular_velocity;
    Pose pose;
    Pose target; /* where the application wants a kinematic or swept body after the next step */
    /* Within a step, if it moves: as for a collider. A bent path keeps only its latest leg. */
    Pose start;
    Motion motion;
    Clearing clearing;
};

/* Whether it is stopped by static, kinematic and swept bodies, and pushed by kinematic ones. */
static inline bool body_is_swept(const Body *body) {
    BodyType type = body->definition.type;
    return type > BODY_KINEMATIC && type < BODY_DYNAMIC && !body->definition.is_trigger;
}

static inline bool bodies_match(const Body *a, const Body *b) {
    return a != b && a->wearer != b && b->wearer != a &&
           (a->definition.mask & b->definition.group) && (b->definition.mask & a->definition.group);
}

/* Whether the two are solid to each other. */
SHARED bool bodies_collide(const Body *a, const Body *b) {
    return bodies_match(a, b) && !a->definition.is_trigger && !b->definition.is_trigger;
}

SHARED Vec3 body_velocity_at(const Body *body, Vec3 point) {
    return vec3_add(body->velocity,
                    vec3_cross(body->angular_velocity, vec3_sub(point, body->pose.position)));
}

/* The leeway of its body was measured in the old one. */
static inline void collider_mark_new_proxy(Collider *collider) {
    collider->has_new_proxy = collider->body->has_new_proxy = true;
    collider->body->clearing.has_leeway = false;
}

/* The origin of its frame, with its body at `pose`. */
SHARED Vec3 collider_origin_at(const Collider *collider, const Pose *pose) {
    if (vec3_is_zero(collider->local.origin)) return pose->position;
    Mat3 rotation = mat3_from_quat(pose->rotation);
    return vec3_add(mat3_apply(&rotation, collider->local.origin), pose->position);
}

/* Along its motion if it `moves`, and otherwise where it stands. */
BULKY Mover collider_mover_if(const Collider *collider, bool moves);

static inline BULKY Mover collider_mover(const Collider *collider) {
    return collider_mover_if(collider, collider->is_moving);
}

/* Bits by which a walk of the broad phase picks bodies: one for each type, and one for triggers. */
#define KIND_OF(type) (1u << (type))
#define KIND_TRIGGER (1u << 8)
#define KINDS_SWEPT (KIND_OF(BODY_SWEPT) | KIND_OF(BODY_CHARACTER) | KIND_OF(BODY_VEHICLE))
#define KINDS_SOLID (KIND_TRIGGER - 1)

static inline uint32_t body_kind(const Body *body) {
    return body->definition.is_trigger ? KIND_TRIGGER : KIND_OF(body->definition.type);
}
