/* Rays against the shapes that have a tree, in the shape's own space. */
#pragma once
#include "geometry/ray.h"
#include "shape/ray.h"

/* Is shown each piece that floats cannot rule out, the nearer ones mostly first. Returns how far
 * along the ray to go on looking, which is `far` or less; a negative length ends the search. */
typedef double RayVisitor(void *context, const Ray *ray, const Vec3 corners[3], uint32_t face,
                          double far);

void ray_visit_mesh(const Shape *shape, const Ray *ray, double far, RayVisitor *visit,
                    void *context);
