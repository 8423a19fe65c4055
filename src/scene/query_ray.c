#include "scene/route.h"
#include "shape/ray.h"

bool query_ray(const Scene *scene, Vec3 origin, Vec3 direction, double far, QueryFilter filter,
               Hit *hit) {
    Route route;
    direction = unit_direction(direction);
    route_begin(&route, scene, origin, direction);
    RayHit ray = {.distance = far};
    Collider *nearest = NULL;
    for (Collider *collider; (collider = route_next(&route, filter, ray.distance));)
        if (shape_cast_ray(&collider->placed, &collider->inverse, origin, direction, &ray))
            nearest = collider;
    if (!nearest) return false;
    *hit = (Hit){nearest, ray.face, ray.distance,
                 .point = vec3_add_scaled(origin, direction, ray.distance), ray.normal};
    return true;
}
