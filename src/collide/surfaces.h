/* Sums up the many touching pieces of two shapes as a few surfaces: a floor, a wall. */
#pragma once
#include "collide/touch.h"

#define MAX_SURFACES 8
/* Normals nearer than 45 degrees belong to one surface. */
#define SAME_SURFACE 0.7071

typedef struct {
    Touch touch;
    double rank;          /* the distance, with faces put ahead of edges */
    Vec3 triangles[2][3]; /* relative to the touch's point */
    bool has_triangle[2];
} Surface;

/* Set `count` to zero to start. */
typedef struct {
    Surface items[MAX_SURFACES];
    uint32_t count;
} Surfaces;

/* The pieces and the gap are relative to `origin`. */
void surfaces_add(Surfaces *surfaces, const Convex *a, const Convex *b, const Gap *gap,
                  Vec3 origin);

/* Sorts them, nearest first, and drops the edges and corners that another surface covers. */
void surfaces_finish(Surfaces *surfaces);

/* All the surfaces within `margin`. */
void surfaces_between(const Placed *a, const Placed *b, double margin, Surfaces *surfaces);
