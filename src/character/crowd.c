#include "character/crowd.h"

#define MAX_TURNS 256

static Character *character_in(const BodyList *bodies, uint32_t index) {
    const Body *body = bodies->items[index];
    return body->definition.type == BODY_CHARACTER ? body->controller : NULL;
}

/* About how far it goes in the step, if nothing stops it. */
FAST static double way_of(const Character *character, double seconds) {
    Vec3 level =
        vec3_flatten(vec3_add(character->desired_velocity, character->drift), character->up);
    return vec3_length(vec3_add_scaled(level, character->up, character->rise_speed)) * seconds;
}

/* One for each stride, so that it walks as it would alone. */
static uint32_t count_turns(const Character *character, double seconds) {
    double strides = way_of(character, seconds) / (STRIDE * character->definition.radius);
    return (uint32_t)lesser(ceil(strides), MAX_TURNS);
}

/* Of two that can meet, the faster finds the other within twice its own way. */
static void call_up_company(Character *character, const Scene *scene, double seconds) {
    uint32_t turns = count_turns(character, seconds);
    if (turns <= 1) return;
    const Body *body = character->body;
    Bounds tight = placed_bounds(&body->first_collider->placed),
           reach = bounds_inflate(&tight, 2 * way_of(character, seconds));
    BroadWalk walk;
    broad_walk_bounds(&walk, &scene->movable, &reach);
    walk.tags = (BroadTags){body->definition.mask, KIND_OF(BODY_CHARACTER)};
    for (const Collider *collider; (collider = broad_next(&walk));) {
        /* A proxy's size depends on its past, which no result may. */
        Bounds bounds = placed_bounds(&collider->placed);
        if (!bodies_collide(body, collider->body) || !bounds_overlap(&bounds, &reach)) continue;
        Character *other = collider->body->controller;
        other->turns = count_turns(other, seconds);
        character->turns = turns;
    }
}

void crowd_take_turns(const BodyList *bodies, const Surroundings *surroundings, double seconds) {
    if (bodies->count < 2) return;
    uint32_t rounds = 0;
    for (uint32_t i = 0; i < bodies->count; i++) {
        Character *character = character_in(bodies, i);
        if (character) call_up_company(character, surroundings->scene, seconds);
    }
    for (uint32_t i = 0; i < bodies->count; i++) {
        const Character *character = character_in(bodies, i);
        if (character && character->turns > rounds) rounds = character->turns;
    }
    for (uint32_t round = 1; round < rounds; round++) {
        for (uint32_t i = 0; i < bodies->count; i++) {
            Character *character = character_in(bodies, i);
            uint32_t due = character ? round * character->turns / rounds : 0;
            if (due > 0 && due > (round - 1) * character->turns / rounds)
                character_walk_until(character, surroundings, seconds,
                                     (double)due / character->turns);
        }
    }
}
