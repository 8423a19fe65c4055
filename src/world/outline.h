/* Lines that show a world's contacts, shapes and boxes. */
#pragma once
#include "world/world.h"

/* The arrays have room for `capacity` lines, each of two ends, each of three floats. */
typedef struct {
    float *positions, *colors;
    uint32_t count, capacity;
    Bounds region;    /* only what meets it is drawn */
    Vec3 anchor;      /* positions are relative to it */
    bool is_anchored; /* otherwise the first point that is drawn becomes the anchor */
    uint32_t depth;   /* how many levels of each tree are drawn */
} Outline;

/* Draws what matters most first, and stops when it is full. Its work is in proportion to the
 * capacity, however large the world. */
void outline_world(Outline *outline, World *world);
