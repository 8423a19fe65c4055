/* A grid of heights along Y. Its columns run along X and its rows along Z. */
#pragma once
#include "shape/mesh.h"
#include "tree/box.h"

/* A leaf has four strips of four packets, and a packet has two cells side by side. */
#define TERRAIN_LEAF_COLUMNS 8
#define TERRAIN_LEAF_ROWS 4

/* The two bits of a cell. Its first half is the one with the whole of its edge of least Z. */
#define CELL_RISING 1u  /* the diagonal starts at the corner of least X and Z */
#define CELL_SWAPPED 2u /* the second half has the lower face index */

/* One block of memory, with its arrays. */
struct Terrain {
    double start[2], spacing[2]; /* in X and Z */
    uint32_t columns, rows;      /* of cells */
    uint32_t leaf_columns;
    uint32_t cell_mask;                 /* all bits, or none where every cell is like the first */
    uint32_t first_face, face_steps[2]; /* the lower face of cell 0, and the steps to the next */
    uint32_t *faces;                    /* two for each cell, or NULL where they follow the steps */
    uint8_t *cells;                     /* four to a byte */
    float heights[];
};

static inline uint32_t terrain_cell(const Terrain *terrain, uint32_t cell) {
    cell &= terrain->cell_mask;
    return terrain->cells[cell / 4] >> (cell % 4 * 2) & 3;
}

/* The AABBs of the packets 4 * strip to 4 * strip + 3 of a leaf, as those of a node's children.
 * Testing these first is far cheaper than making every packet. */
void terrain_strip_bounds(const Terrain *terrain, uint32_t leaf, uint32_t strip, Lanes3 bounds[2]);

TreeBox terrain_leaf_box(const void *terrain, uint32_t leaf);
