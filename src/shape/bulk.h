/* How much there is of a shape, and how that is spread. */
#pragma once
#include "shape/shape.h"

typedef struct {
    double volume;
    Vec3 center;  /* of mass, in the space that the frame leads to */
    Mat3 inertia; /* about the centre, along the axes of that space, at unit density */
} Bulk;

/* A closed mesh has its own bulk, whichever its winding; an open one or a terrain has its hull's.
 * What is flat gets a least thickness, so only a shape of nothing has no volume. False when out of
 * memory, which only a mesh or a terrain can be. */
bool placed_bulk(const Placed *placed, Bulk *bulk);

/* Either may be all zeros. */
void bulk_add(Bulk *whole, const Bulk *part);

/* The integrals of 1, of position and of position times itself. They start as all zeros. */
typedef struct {
    double amount;
    Vec3 first;
    Mat3 second;
} Moments;

/* Adds a triangle, by its area. */
void moments_add_sheet(Moments *moments, const Vec3 *corners);

/* With every integral multiplied by `scale`. */
void moments_bulk(const Moments *moments, double scale, Bulk *bulk);
