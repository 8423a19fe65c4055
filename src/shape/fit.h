/* The fits behind shape_fit. Each makes a shape around what it is given, placed by Shape.offset. */
#pragma once
#include "shape/shape.h"

/* The vertices of a geometry's usable triangles, stretched. */
typedef struct {
    Vec3 *points;
    uint32_t *corners; /* three indices of points for each triangle */
    uint32_t point_count, triangle_count;
} Cloud;

Shape fit_box(const Hull *hull);
Shape fit_sphere(const Vec3 *points, uint32_t count);
Shape fit_capsule(const Hull *hull);
Status fit_torus(const Cloud *cloud, Shape **shape);

/* The thinnest capsule along the unit `axis`. */
Shape fit_capsule_along(const Vec3 *points, uint32_t count, Vec3 axis);

/* Of a sphere or a capsule. */
static inline double round_volume(const Shape *shape) {
    return PI * shape->radius * shape->radius * (2 * shape->bounds.max.y + shape->radius * 4 / 3);
}
