/* The world's characters and following vehicles. These calls leave any other body alone. */
#pragma once
#include "character/character.h"
#include "vehicle/vehicle.h"
#include "world/world.h"

/* False when out of memory. */
bool controlled_add_character(World *world, Body *body, const CharacterDefinition *definition);
bool controlled_add_vehicle(World *world, Body *body, const VehicleDefinition *definition);

void controlled_remove(World *world, Body *body);
/* After the body has been put somewhere. */
void controlled_teleport(World *world, Body *body);

void controlled_ride(World *world, double seconds);
void controlled_step(World *world, double seconds);
