/* The way of a ray through the scene, which single rays and batches share. */
#pragma once
#include "scene/query.h"
#include "shape/skin.h"

/* Goes through the colliders that a ray may hit. The walk's centre and travel are the ray. */
typedef struct {
    Collider *sole; /* the only static collider, until that has been given */
    SceneWalk walk;
} Route;

/* A level is often one mesh, whose own tree culls as well as the world's would. */
static inline void route_begin(Route *route, const Scene *scene, Vec3 origin, Vec3 direction) {
    route->sole = broad_sole_item(&scene->fixed);
    scene_walk_movable(&route->walk, scene, origin, VEC3_ZERO, direction, 0);
    if (!route->sole) broad_walk(&route->walk.walk, &scene->fixed, origin, VEC3_ZERO, direction, 0);
}

/* The next collider within `far`, in its present pose, or NULL at the end. */
ALWAYS_INLINE Collider *route_next(Route *route, QueryFilter filter, double far) {
    Collider *collider = route->sole;
    route->sole = NULL;
    while (!collider || !query_passes(filter, collider)) {
        if (scene_walk_has_ended(&route->walk)) return NULL;
        route->walk.limit = lesser(far, 1e300);
        collider = scene_next(&route->walk);
    }
    skin_pose(collider->placed.shape, 1, 1);
    return collider;
}

/* Scales first where the square would overflow or vanish. */
static inline Vec3 unit_direction(Vec3 direction) {
    double square = vec3_square(direction);
    if (fabs(square - 1) < 1e-15) return direction;
    if (!(square > 1e-200 && square < 1e200))
        direction = vec3_scale(direction, square > 1 ? 0x1p-600 : 0x1p600);
    return vec3_scale(direction, 1 / vec3_length(direction));
}
