#include "api/api.h"
#include "world/controlled.h"

static Character *character_at(uint32_t id) {
    return api_body(id)->controller;
}

EXPORT(bool, character_create)(uint32_t id, VoidRule on_void) {
    Body *body = api_body(id);
    CharacterDefinition definition = {api_block[AT_RADIUS],      api_block[AT_HEIGHT],
                                      api_block[AT_STEP_HEIGHT], api_block[AT_MAX_SLOPE_ANGLE],
                                      body->definition.mass,     on_void};
    return controlled_add_character(api_world, body, &definition);
}

/* Its desired velocity, from AT_VECTOR. */
EXPORT(void, character_drive)(uint32_t id) {
    character_at(id)->desired_velocity = block_vector(AT_VECTOR);
}

/* Its heading, from AT_MATRIX. */
EXPORT(void, character_face)(uint32_t id, uint32_t flips) {
    api_body(id)->pose.rotation = character_at(id)->heading = block_pose(flips).rotation;
    api_body(id)->first_collider->is_reshaped = true;
}

/* At the speed AT_SCALAR. */
EXPORT(void, character_jump)(uint32_t id) {
    character_jump(character_at(id), api_block[AT_SCALAR]);
}

/* By AT_VECTOR. */
EXPORT(void, character_move)(uint32_t id) {
    Surroundings surroundings = world_surroundings(api_world);
    character_move(character_at(id), &surroundings, block_vector(AT_VECTOR));
}

/* To AT_HEIGHT. */
EXPORT(bool, character_set_height)(uint32_t id) {
    Surroundings surroundings = world_surroundings(api_world);
    return character_set_height(character_at(id), &surroundings, api_block[AT_HEIGHT]);
}

/* Into AT_VECTOR, AT_NORMAL and AT_COLLIDER. Returns its state. */
EXPORT(uint32_t, character_read)(uint32_t id) {
    const Character *character = character_at(id);
    block_set_vector(AT_VECTOR, character->body->velocity);
    block_set_vector(AT_NORMAL, character->ground_normal);
    block_set_index(AT_COLLIDER, character->rider.ground);
    return (character->is_grounded ? STATE_GROUNDED : 0) |
           (character->has_respawned ? STATE_RESPAWNED : 0);
}

EXPORT(void, character_set_void_rule)(uint32_t id, VoidRule rule) {
    character_at(id)->definition.on_void = rule;
}
