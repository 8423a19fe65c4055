#include "scene/query.h"
#include "shape/ray.h"
#include "shape/ray_stream.h"
#include "shape/skin.h"

/* Goes through the colliders that a ray may hit, the static ones first. */
typedef struct {
    Vec3 origin, direction;
    const BroadTree *next_tree;
    bool is_walking;
    BroadWalk walk;
} Route;

static inline void route_begin(Route *route, const Scene *scene, Vec3 origin, Vec3 direction) {
    route->origin = origin;
    route->direction = direction;
    route->next_tree = &scene->fixed;
    route->is_walking = false;
}

/* The next collider within `far`, in its present pose, or NULL at the end. */
static inline __attribute__((always_inline)) Collider *route_next(Route *route, const Scene *scene,
                                                                  QueryFilter filter, double far) {
    for (;;) {
        Collider *collider = NULL;
        const BroadTree *tree = route->next_tree;
        if (route->is_walking) {
            route->walk.limit = lesser(far, 1e300);
            collider = broad_next(&route->walk);
            route->is_walking = collider;
        } else if (!tree) {
            return NULL;
        } else {
            bool has_more = tree == &scene->fixed && scene->movable.leaf_count;
            route->next_tree = has_more ? &scene->movable : NULL;
            /* A level is often one mesh, whose own tree culls as well as this one would. */
            collider = tree == &scene->fixed ? broad_sole_item(tree) : NULL;
            route->is_walking = !collider;
            if (!collider)
                broad_walk(&route->walk, tree, route->origin, VEC3_ZERO, route->direction, 0);
        }
        if (!collider || !query_passes(filter, collider)) continue;
        skin_pose(collider->placed.shape, 1, 1);
        return collider;
    }
}

/* Scales first where the square would overflow or vanish. */
static inline Vec3 unit_direction(Vec3 direction) {
    double square = vec3_square(direction);
    if (fabs(square - 1) < 1e-15) return direction;
    if (!(square > 1e-200 && square < 1e200))
        direction = vec3_scale(direction, square > 1 ? 0x1p-600 : 0x1p600);
    return vec3_scale(direction, 1 / vec3_length(direction));
}

bool query_ray(const Scene *scene, Vec3 origin, Vec3 direction, double far, QueryFilter filter,
               Hit *hit) {
    Route route;
    direction = unit_direction(direction);
    route_begin(&route, scene, origin, direction);
    RayHit ray = {.distance = far};
    Collider *nearest = NULL;
    for (Collider *collider; (collider = route_next(&route, scene, filter, ray.distance));)
        if (shape_cast_ray(&collider->placed, &collider->inverse, origin, direction, &ray))
            nearest = collider;
    if (!nearest) return false;
    *hit = (Hit){nearest, ray.face, ray.distance,
                 .point = vec3_add_scaled(origin, direction, ray.distance), ray.normal};
    return true;
}

typedef struct {
    StreamRay ray;
    double *result; /* or NULL, where it has no ray */
    Route route;
} Runner;

/* Casts at solids and terrain at once. False at the end of the route; true once it is at a mesh. */
static inline bool run_to_mesh(Runner *runner, const Scene *scene, QueryFilter filter) {
    StreamRay *ray = &runner->ray;
    Route *route = &runner->route;
    for (const Collider *collider; (collider = route_next(route, scene, filter, ray->distance));) {
        const Placed *placed = &collider->placed;
        if (placed->shape->kind == SHAPE_MESH) {
            Vec3 offset = vec3_sub(route->origin, placed->frame.origin);
            if (ray_walk_begin(&ray->walk, placed->shape, mat3_apply(&collider->inverse, offset),
                               mat3_apply(&collider->inverse, route->direction), ray->distance))
                return true;
        } else {
            RayHit hit = {.distance = ray->distance};
            ray->has_hit |=
                shape_cast_ray(placed, &collider->inverse, route->origin, route->direction, &hit);
            ray->distance = hit.distance;
        }
    }
    return false;
}

void query_rays(const Scene *scene, const RayBatch *batch, QueryFilter filter) {
    Runner runners[RAY_STREAM_WIDTH];
    RayStream stream;
    stream.at_node.count = stream.at_leaf.count = 0;
    stream.fetches_early = false;
    stream.finished.count = batch->count < RAY_STREAM_WIDTH ? batch->count : RAY_STREAM_WIDTH;
    for (uint32_t i = 0; i < stream.finished.count; i++) {
        runners[i].result = NULL;
        stream.finished.rays[i] = &runners[i].ray;
    }
    uint32_t next = 0;
    do {
        while (stream.finished.count) {
            Runner *runner = (Runner *)stream.finished.rays[--stream.finished.count];
            for (;;) {
                if (runner->result) {
                    if (run_to_mesh(runner, scene, filter)) {
                        ray_stream_add(&stream, &runner->ray);
                        break;
                    }
                    double results[2] = {INFINITY, fabs(runner->ray.distance)};
                    *runner->result = results[runner->ray.has_hit];
                }
                if (next == batch->count) break;
                const Vec3 *ray = batch->rays + (size_t)2 * next;
                route_begin(&runner->route, scene, vec3_add(ray[0], batch->origin),
                            unit_direction(ray[1]));
                runner->ray.distance = batch->far;
                runner->ray.has_hit = false;
                runner->result = &batch->distances[next++];
            }
        }
    } while (ray_stream_advance(&stream));
}
