#pragma once
#include <stdbool.h>

#include "shape/mesh.h"

/* Turns the AABBs of a freshly built tree into OBBs where that pays. False when out of memory,
 * which leaves the mesh fit only to be freed. */
bool mesh_orient(Mesh *mesh);
