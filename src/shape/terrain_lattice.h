/* Guesses how a geometry lies as a grid, whatever its orientation and the order of its faces. */
#pragma once
#include "shape/mesh_source.h"

#define TERRAIN_UP_GUESSES 6

typedef struct {
    Mat3 axes; /* unit: along the columns, up, and along the rows */
    Mat3 inverse;
    double start[2], spacing[2]; /* along the first and the last of the axes */
    uint32_t counts[2];          /* of cells */
    double tolerance;            /* how far sideways of its place a vertex may lie */
} Lattice;

/* The directions that the heights may have, the likeliest first. False if a triangle is unusable.
 */
bool terrain_guess_up(const MeshSource *source, Vec3 guesses[TERRAIN_UP_GUESSES]);

/* The only lattice that the geometry can have as seen along `up`. It may still not have it. */
bool terrain_guess_lattice(const MeshSource *source, Vec3 up, Lattice *lattice);
