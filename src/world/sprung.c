#include "world/sprung.h"

bool sprung_add(World *world, Body *body, const VehicleDefinition *definition,
                const Springs *springs) {
    if (!array_reserve(&world->sprung, world->sprung.count + 1)) return false;
    Suspension *suspension = suspension_create(&world->scene, definition, springs, body);
    /* Its wheels are no colliders, so nothing would wake it when their ground moved. */
    body->definition.can_sleep = false;
    rigid_of(body)->suspension = suspension;
    return suspension && array_push(&world->sprung, suspension);
}

void sprung_remove(World *world, Body *body) {
    uint32_t at = 0;
    while (at < world->sprung.count && world->sprung.items[at]->vehicle->body != body) at++;
    if (at == world->sprung.count) return;
    suspension_free(world->sprung.items[at]);
    world->sprung.items[at] = world->sprung.items[--world->sprung.count];
}

void sprung_step_dynamics(World *world, double seconds) {
    Dynamics *dynamics = &world->dynamics;
    Surroundings surroundings = world_surroundings(world);
    surroundings.contacts = &world->contacts;
    Suspension **sprung = world->sprung.items;
    uint32_t count = world->sprung.count;
    for (uint32_t i = 0; i < count; i++) suspension_begin(sprung[i], &surroundings);
    uint32_t ticks = dynamics_begin(dynamics, &surroundings, &world->shoves, seconds);
    StrutList *struts = &dynamics->loads.struts;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        struts->count = 0;
        for (uint32_t i = 0; i < count; i++) {
            rigid_publish(rigid_of(sprung[i]->vehicle->body));
            suspension_tick(sprung[i], &surroundings, (double)tick / ticks, 1.0 / ticks, struts);
        }
        dynamics_tick(dynamics, tick, ticks);
    }
    dynamics_end(dynamics);
    for (uint32_t i = 0; i < count; i++) suspension_end(sprung[i], &surroundings);
}
