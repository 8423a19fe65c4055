/* A capsule that walks, climbs steps, falls and rides, and never passes through anything. */
#pragma once
#include "character/feel.h"
#include "scene/glide.h"
#include "scene/rider.h"
#include "scene/surroundings.h"

/* In radii. Short enough that a path is the same at any speed and frame rate. */
#define STRIDE 0.34

typedef enum {
    VOID_RESPAWN,
    VOID_STOP,
    VOID_FALL,
} VoidRule;

typedef struct {
    double radius, height, step_height, max_slope_angle, mass;
    VoidRule on_void;
} CharacterDefinition;

/* The position of its body is its feet. */
typedef struct {
    CharacterDefinition definition;
    Body *body;
    double slope_cosine, slope_tangent;
    Vec3 desired_velocity;
    Quat heading; /* the application's; the body's rotation is this, set upright */

    Vec3 up;
    double rise_speed; /* in the air */
    Vec3 drift;        /* the speed of the platform that it left */
    bool is_grounded;
    Vec3 ground_normal;
    double base_height; /* above its feet, of the last firm ground: steps are measured from there */
    Rider rider;
    Vec3 ground_velocity;

    Vec3 step_start;
    double time;        /* of the step, from 0 to 1, up to which it has walked */
    bool was_grounded;  /* at its start */
    uint32_t turns;     /* that it takes in this step, or zero; see crowd.h */
    Vec3 ground_spin;   /* over the step */
    bool has_respawned; /* in the last step */
    double void_seconds;
    Vec3 home, safe_position;
    bool has_stood;   /* until then, the safe position is where it was last put */
    bool is_new_here; /* teleported, and not yet known to be clear */
    uint32_t wait_to_free;
    Nearby nearby;
    /* What it last touched, which holds while it and the pieces stay as they were. */
    Feelers felt;
    Capsule felt_at;
    uint32_t felt_gather_count;
} Character;

/* Makes a character of a body with no colliders, as its `controller`. NULL when out of memory. */
Character *character_create(const Surroundings *surroundings, const CharacterDefinition *definition,
                            Body *body);
/* Leaves the body to the caller. */
void character_free(Character *character);

void character_teleport(Character *character, const Surroundings *surroundings, Vec3 position);
void character_move(Character *character, const Surroundings *surroundings, Vec3 displacement);
void character_jump(Character *character, double speed);
/* False where there is no headroom. */
bool character_set_height(Character *character, const Surroundings *surroundings, double height);

/* A step comes in two parts: it glides along with its platform and the swept bodies, then walks. */
void character_ride(Character *character, Scene *scene, Glide *glide, double seconds);
/* Walks only until `time` of the step, and shows itself there. character_step does the rest. */
void character_walk_until(Character *character, const Surroundings *surroundings, double seconds,
                          double time);
void character_step(Character *character, const Surroundings *surroundings, double seconds);
