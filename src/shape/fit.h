/* The fits behind shape_fit. Each finds a solid that holds all that it is given. */
#pragma once
#include "shape/shape.h"

/* The vertices of a geometry's usable triangles, stretched. */
typedef struct {
    Vec3 *points;
    uint32_t *corners; /* three indices of points for each triangle */
    uint32_t point_count, triangle_count;
} Cloud;

/* The bounds are along the axes. */
typedef struct {
    Mat3 axes;
    Bounds bounds;
} FittedBox;

/* A sphere is one whose `half_axis` is zero. */
typedef struct {
    Vec3 center, half_axis;
    double radius;
} FittedCapsule;

void fit_box(const Hull *hull, FittedBox *box);
void fit_sphere(const Vec3 *points, uint32_t count, FittedCapsule *sphere);
void fit_capsule(const Hull *hull, FittedCapsule *capsule);
Status fit_torus(const Cloud *cloud, Shape **shape);

/* Gives a new primitive the size and the offset of a fit. */
void shape_set_capsule(Shape *shape, const FittedCapsule *capsule);
