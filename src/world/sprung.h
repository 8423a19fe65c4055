/* The step of the dynamic bodies, with the sprung vehicles among them. */
#pragma once
#include "world/world.h"

/* For a dynamic body with no colliders. False when out of memory. */
bool sprung_add(World *world, Body *body, const VehicleDefinition *definition,
                const Springs *springs);
/* Leaves any other body alone. */
void sprung_remove(World *world, Body *body);
/* NULL for any other body. */
static inline Suspension *sprung_of(const Body *body) {
    return rigid_of(body) ? rigid_of(body)->suspension : NULL;
}

void sprung_step_dynamics(World *world, double seconds);
