#include "world/controlled.h"

#include "character/crowd.h"

static Character *character_of(const Body *body) {
    return body->definition.type == BODY_CHARACTER ? body->controller : NULL;
}

static Vehicle *vehicle_of(const Body *body) {
    return body->definition.type == BODY_VEHICLE ? body->controller : NULL;
}

bool controlled_add_character(World *world, Body *body, const CharacterDefinition *definition) {
    Surroundings surroundings = world_surroundings(world);
    return array_reserve(&world->controlled, world->controlled.count + 1) &&
           character_create(&surroundings, definition, body) &&
           array_push(&world->controlled, body);
}

bool controlled_add_vehicle(World *world, Body *body, const VehicleDefinition *definition) {
    return array_reserve(&world->controlled, world->controlled.count + 1) &&
           vehicle_create(&world->scene, definition, body) && array_push(&world->controlled, body);
}

void controlled_remove(World *world, Body *body) {
    if (!character_of(body) && !vehicle_of(body)) return;
    if (character_of(body)) {
        character_free(body->controller);
    } else {
        memory_free(body->controller);
    }
    BodyList *list = &world->controlled;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i] != body) list->items[kept++] = list->items[i];
    }
    list->count = kept;
}

void controlled_teleport(World *world, Body *body) {
    Character *character = character_of(body);
    if (vehicle_of(body)) vehicle_reset(body->controller);
    if (!character) return;
    Surroundings surroundings = world_surroundings(world);
    character->heading = body->pose.rotation;
    character_teleport(character, &surroundings, body->pose.position);
}

void controlled_ride(World *world, double seconds) {
    for (uint32_t i = 0; i < world->controlled.count; i++) {
        Body *body = world->controlled.items[i];
        if (character_of(body)) {
            character_ride(body->controller, &world->scene, &world->glide, seconds);
        } else {
            vehicle_ride(body->controller, &world->scene, &world->glide);
        }
    }
}

static void drive_vehicles(World *world, const Surroundings *surroundings, double seconds,
                           bool are_aboard) {
    for (uint32_t i = 0; i < world->controlled.count; i++) {
        Vehicle *vehicle = vehicle_of(world->controlled.items[i]);
        if (vehicle && vehicle->is_aboard == are_aboard)
            vehicle_step(vehicle, surroundings, seconds);
    }
}

void controlled_step(World *world, double seconds) {
    Surroundings surroundings = world_surroundings(world);
    surroundings.contacts = &world->contacts;
    surroundings.shoves = &world->shoves;
    world->shoves.count = 0;
    crowd_take_turns(&world->controlled, &surroundings, seconds);
    /* Riders go first: what stands on a vehicle must note where that was before it drove. */
    for (uint32_t i = 0; i < world->controlled.count; i++) {
        Character *character = character_of(world->controlled.items[i]);
        if (character) character_step(character, &surroundings, seconds);
    }
    drive_vehicles(world, &surroundings, seconds, true);
    drive_vehicles(world, &surroundings, seconds, false);
}
