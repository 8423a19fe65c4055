/* Feeds a batch of rays to a RayStream, and each ray from one collider to the next. */
#include "scene/route.h"
#include "shape/ray.h"
#include "shape/ray_stream.h"

typedef struct {
    StreamRay ray;
    Route route;
} Runner;

static inline bool begin_at_mesh(StreamRay *ray, const Collider *collider, Vec3 origin,
                                 Vec3 direction) {
    Vec3 offset = vec3_sub(origin, collider->placed.frame.origin);
    return ray_walk_begin(&ray->walk, collider->placed.shape, &collider->inverse, offset, direction,
                          ray->distance);
}

/* Makes it a ray of the batch, and gives that one's origin and direction. */
static inline void take_ray(StreamRay *ray, const RayBatch *batch, uint32_t index, Vec3 *origin,
                            Vec3 *direction) {
    const Vec3 *given = batch->rays + (size_t)2 * index;
    *origin = vec3_add(given[0], batch->origin);
    *direction = unit_direction(given[1]);
    ray->distance = batch->far;
    ray->result = &batch->distances[index];
    *ray->result = INFINITY;
}

/* Casts at solids and terrain at once. False at the end of the route; true once it is at a mesh. */
static inline bool run_to_mesh(Runner *runner, QueryFilter filter) {
    StreamRay *ray = &runner->ray;
    Route *route = &runner->route;
    for (const Collider *collider; (collider = route_next(route, filter, ray->distance));) {
        const Placed *placed = &collider->placed;
        if (placed->shape->kind == SHAPE_MESH) {
            if (begin_at_mesh(ray, collider, route->walk.center, route->walk.travel)) return true;
        } else {
            RayHit hit = {.distance = ray->distance};
            if (shape_cast_ray(placed, &collider->inverse, route->walk.center, route->walk.travel,
                               &hit))
                *ray->result = ray->distance = hit.distance;
        }
    }
    return false;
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
            Vec3 origin, direction;
            take_ray(&runner->ray, batch, started++, &origin, &direction);
            route_begin(&runner->route, scene, origin, direction);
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

/* With nothing else to meet, the rays need no routes. */
static OUT_OF_LINE void run_at_mesh(const Collider *collider, const RayBatch *batch) {
    StreamRay rays[RAY_STREAM_WIDTH];
    RayStream stream;
    RayQueue *idle = &stream.finished;
    ray_stream_begin(&stream);
    for (uint32_t i = 0; i < RAY_STREAM_WIDTH; i++) *idle->end++ = &rays[i];
    uint32_t started = 0;
    do {
        while (idle->end > idle->rays && started < batch->count) {
            Vec3 origin, direction;
            take_ray(idle->end[-1], batch, started++, &origin, &direction);
            if (begin_at_mesh(idle->end[-1], collider, origin, direction))
                ray_stream_add(&stream, *--idle->end);
        }
    } while (ray_stream_advance(&stream));
}

static OUT_OF_LINE void run_routes(const Scene *scene, const RayBatch *batch, QueryFilter filter) {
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

void query_rays(const Scene *scene, const RayBatch *batch, QueryFilter filter) {
    const Collider *only = scene->movable.leaf_count == 0 ? broad_sole_item(&scene->fixed) : NULL;
    if (only && only->placed.shape->kind == SHAPE_MESH && query_passes(filter, only)) {
        skin_pose(only->placed.shape, 1, 1);
        run_at_mesh(only, batch);
    } else {
        run_routes(scene, batch, filter);
    }
}
