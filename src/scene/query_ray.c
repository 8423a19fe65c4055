#include "scene/query.h"
#include "shape/ray.h"
#include "shape/ray_stream.h"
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

typedef struct {
    StreamRay ray;
    Route route;
} Runner;

/* Casts at solids and terrain at once. False at the end of the route; true once it is at a mesh. */
static inline bool run_to_mesh(Runner *runner, QueryFilter filter) {
    StreamRay *ray = &runner->ray;
    Route *route = &runner->route;
    for (const Collider *collider; (collider = route_next(route, filter, ray->distance));) {
        const Placed *placed = &collider->placed;
        if (placed->shape->kind == SHAPE_MESH) {
            Vec3 offset = vec3_sub(route->walk.center, placed->frame.origin);
            if (ray_walk_begin(&ray->walk, placed->shape, mat3_apply(&collider->inverse, offset),
                               mat3_apply(&collider->inverse, route->walk.travel), ray->distance))
                return true;
        } else {
            RayHit hit = {.distance = ray->distance};
            if (shape_cast_ray(placed, &collider->inverse, route->walk.center, route->walk.travel,
                               &hit))
                *ray->result = ray->distance = hit.distance;
        }
    }
    return false;
}

/* Gives a runner the next ray of the batch. */
static inline void start_runner(Runner *runner, const Scene *scene, const RayBatch *batch,
                                uint32_t index) {
    const Vec3 *ray = batch->rays + (size_t)2 * index;
    route_begin(&runner->route, scene, vec3_add(ray[0], batch->origin), unit_direction(ray[1]));
    runner->ray.distance = batch->far;
    runner->ray.result = &batch->distances[index];
    *runner->ray.result = INFINITY;
}

/* Starts new rays in the places of those that have met their last collider. Then brings
 * all the waiting ones up to their next colliders. Gives how many rays have been started by now. */
static OUT_OF_LINE uint32_t relay(RayQueue *waiting, const Scene *scene, const RayBatch *batch,
                                  uint32_t started) {
    BroadWalk *walks[RAY_STREAM_WIDTH];
    uint32_t walk_count = 0;
    StreamRay **kept = waiting->rays;
    for (StreamRay **next = kept; next < waiting->end; next++) {
        Runner *runner = (Runner *)*next;
        if (scene_walk_has_ended(&runner->route.walk)) {
            if (started == batch->count) continue;
            start_runner(runner, scene, batch, started++);
        }
        *kept++ = &runner->ray;
        BroadWalk *walk = &runner->route.walk.walk;
        if (!walk->count) continue;
        walk->limit = runner->ray.distance;
        walks[walk_count++] = walk;
    }
    waiting->end = kept;
    broad_descend_together(walks, walk_count);
    return started;
}

void query_rays(const Scene *scene, const RayBatch *batch, QueryFilter filter) {
    Runner runners[RAY_STREAM_WIDTH];
    RayStream stream;
    RayQueue *waiting = &stream.finished;
    ray_stream_begin(&stream);
    for (uint32_t i = 0; i < RAY_STREAM_WIDTH && i < batch->count; i++) {
        runners[i].route.walk.next_tree = NULL;
        runners[i].route.walk.walk.count = 0;
        *waiting->end++ = &runners[i].ray;
    }
    uint32_t started = 0;
    do {
        started = relay(waiting, scene, batch, started);
        StreamRay **kept = waiting->rays;
        for (StreamRay **next = kept; next < waiting->end; next++) {
            if (run_to_mesh((Runner *)*next, filter)) {
                ray_stream_add(&stream, *next);
            } else {
                *kept++ = *next;
            }
        }
        waiting->end = kept;
    } while (ray_stream_advance(&stream) || waiting->end > waiting->rays);
}
