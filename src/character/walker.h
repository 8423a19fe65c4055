/* A character in the middle of a move, among its nearby pieces. */
#pragma once
#include "character/character.h"
#include "character/feel.h"

typedef struct {
    Character *character;
    const Surroundings *surroundings;
    Vec3 up;
    Capsule capsule;  /* relative to the origin of the nearby pieces */
    bool has_felt;    /* the character's feelers are those of where it is */
    double reach;     /* that was gathered for */
    double base;      /* the level, along `up`, of the last firm ground */
    Feeler ground;    /* its piece is NULL in the air */
    bool is_mounting; /* halfway up the steep side of a kerb, whose top is `ground` */
    bool is_placed;   /* it has taken a stride, so its capsule is set */
    bool is_hopping;  /* trying a step */
    bool is_trial;    /* what it meets is not reported */
    double time;      /* of the step, from 0 to 1, for reports */
    double time_span; /* that the present move takes */
    Vec3 velocity;    /* for reports */
} Walker;

/* Puts the walker at `feet`, and gathers what a move of up to `reach` may meet. False when out of
 * memory. */
bool walker_begin(Walker *walker, Vec3 feet, double reach);
Vec3 walker_feet(const Walker *walker);

static inline void walker_shift(Walker *walker, Vec3 travel) {
    walker->capsule.bottom = vec3_add(walker->capsule.bottom, travel);
    walker->has_felt &= vec3_is_zero(travel);
}

const Feelers *walker_feel(Walker *walker);
/* Moves as far as it can in a straight line, and returns that fraction. */
double walker_sweep(Walker *walker, Vec3 travel, Feeler *hit);

static inline bool walker_can_stand(const Walker *walker, Vec3 normal) {
    return vec3_dot(normal, walker->up) >= walker->character->slope_cosine;
}

bool walker_can_stand_on(const Walker *walker, const Feeler *feeler);

/* Moves at right angles to up, sliding along walls and rising over slopes that it can stand on.
 * With `climbs`, it takes steps too. */
void walker_stride(Walker *walker, Vec3 travel, bool climbs);
/* Moves along up, sliding off what it cannot stand on. False if a floor or a ceiling ends that. */
bool walker_rise(Walker *walker, double height);

/* Sets `ground` from what it touches, and with it `base`. */
bool walker_find_ground(Walker *walker);
/* After a stride of `length`, follows the ground down. False if that has fallen away. */
bool walker_keep_ground(Walker *walker, double length, bool clings);
/* The level of the ground at the foot of an obstacle, which on a slope is not `base`. */
double walker_base_before(const Walker *walker, const Feeler *obstacle);
/* Tries to take `travel` up and over `obstacle`. Returns the fraction of it that was used. */
double walker_climb(Walker *walker, Vec3 travel, const Feeler *obstacle);

/* Walks by `travel` in `seconds`, with gravity, in short strides: the part of that from its `time`
 * to `until`. The body is left to the caller. */
Vec3 walker_roam(Walker *walker, Vec3 feet, Vec3 travel, double seconds, double until);

/* Whether there is nothing at all below it. */
bool walker_is_over_void(const Walker *walker);

/* Moves out of what it overlaps or is too near. That may take a new walker_begin, with no reach. */
void walker_free(Walker *walker);
/* The same by pushing alone, with no search. False if it is still stuck. */
bool walker_push_clear(Walker *walker);

void walker_report_hit(const Walker *walker, const Feeler *hit, double fraction);
/* Tells of all that it touches at the end of a step, and of the dynamic bodies that it pushes. */
void walker_report_rest(Walker *walker);
