/* Rays against single pieces, in doubles. Distances are in lengths of the ray's direction. */
#pragma once
#include "geometry/hull.h"

/* A ray, and the shear that makes it the axis `along` (Woop, Benthin and Wald, "Watertight
 * ray/triangle intersection"). */
typedef struct {
    Vec3 origin, direction;
    double slopes[2]; /* of the axes `across`, against the axis `along` */
    double scale;     /* one over the direction's part on the axis `along`, which is its largest */
    uint32_t across[2], along;
} Ray;

static inline void ray_set_axis(Ray *ray, uint32_t along) {
    ray->along = along;
    ray->across[0] = 1 << along & 3;
    ray->across[1] = 3 - along - ray->across[0];
}

/* For the axis that it has. */
static inline void ray_set_slopes(Ray *ray) {
    ray->scale = 1 / ray->direction.raw[ray->along];
    ray->slopes[0] = ray->direction.raw[ray->across[0]] * ray->scale;
    ray->slopes[1] = ray->direction.raw[ray->across[1]] * ray->scale;
}

/* Sets the rest of a ray from its direction. */
static inline void ray_shear(Ray *ray) {
    Vec3 size = vec3_abs(ray->direction);
    uint32_t is_y = size.y > size.x, is_z = (size.z > size.x) & (size.z > size.y);
    ray_set_axis(ray, (is_y & ~is_z) + 2 * is_z);
    ray_set_slopes(ray);
}

/* Where the ray's line meets the triangle, from either side and perhaps behind the origin, or NaN.
 * It takes in what rounding leaves in doubt, so a ray cannot pass between two that meet. */
double ray_triangle(const Ray *ray, const Vec3 corners[3]);

/* The stretch of the ray's line that lies in a solid. There is none if `enter` is over `exit`. */
typedef struct {
    double enter, exit;
    Vec3 normal; /* outward where it enters, of any length */
} RaySpan;

/* A capsule whose ends coincide is a sphere. */
RaySpan ray_capsule(const Ray *ray, Vec3 start, Vec3 end, double radius);
RaySpan ray_box(const Ray *ray, Vec3 half_size);
/* The hull has a volume. */
RaySpan ray_hull(const Ray *ray, const Hull *hull);
