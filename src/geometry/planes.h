/* The move nearest to a wanted one that a set of planes allows. It is solved exactly: an iterative
 * solver creeps centimetres past the apex of a narrow wedge. */
#pragma once
#include <stdint.h>

#include "math/vector.h"

/* Allows the moves with dot(normal, move) >= least. */
typedef struct {
    Vec3 normal;
    double least;
} Plane;

/* False if they allow none. */
bool planes_project(const Plane *planes, uint32_t count, Vec3 wanted, Vec3 *move);
