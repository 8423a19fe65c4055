/* One kind of query, many times over, on one mesh. The same source is built natively, where it is
 * counted by callgrind, and as a wasm module, where obbs.js times it. */
#include "collide/cast.h"
#include "core/memory.h"
#include "shape/ray.h"

#ifdef __wasm__
#define EXPORTED(name) __attribute__((export_name(#name))) name
#else
#define EXPORTED(name) __attribute__((noinline)) name
#endif

enum {
    RAYS,
    SWEEPS,
    MESHES
};

typedef union {
    struct {
        Vec3 origin, direction;
        double length;
    };
    Pose pose;
} Query;

/* As obbs.js packs it. The positions and the indices follow the queries. */
typedef struct {
    uint32_t kind, query_count, vertex_count, triangle_count;
    double capsule_radius, capsule_half_height;
    Query queries[];
} Workload;

static Workload *workload;
static Placed ground;

void *EXPORTED(workload_reserve)(uint32_t size) {
    return workload = memory_allocate(size, 1);
}

bool EXPORTED(workload_build)(void) {
    const float *positions = (const float *)&workload->queries[workload->query_count];
    Geometry geometry = {positions, (const uint32_t *)&positions[3 * workload->vertex_count],
                         workload->vertex_count, workload->triangle_count};
    Mat3 identity = MAT3_IDENTITY;
    if (shape_fit(SHAPE_MESH, &geometry, &identity, &ground.shape) != STATUS_OK) return false;
    ground.frame = ground.shape->offset;
    return true;
}

static double cast_ray(const Query *query) {
    RayHit hit = {.distance = query->length};
    const Mat3 *identity = &ground.frame.linear;
    return shape_cast_ray(&ground, identity, query->origin, query->direction, &hit) ? hit.distance
                                                                                    : 0;
}

static double sweep_capsule(const Query *query) {
    Shape capsule = shape_primitive(SHAPE_CAPSULE, vec3_make(0, workload->capsule_half_height, 0),
                                    workload->capsule_radius);
    Mover mover = {{&capsule, {MAT3_IDENTITY, query->origin}},
                   {query->origin, vec3_scale(query->direction, query->length)}};
    Cast cast;
    cast_begin(&cast, MEET_BLOCKING_OR_OVERLAP, 0, 1);
    return cast_pair(&cast, &mover, &(Mover){ground}) ? cast.impact.time * query->length : 0;
}

static double touch_copy(const Query *query) {
    Affine pose = affine_from_pose(&query->pose);
    Placed copy = {ground.shape, shape_frame(ground.shape, &pose)};
    Touch touch;
    return touch_nearest(&copy, &ground, 0, INFINITY, &touch);
}

/* The sum of the answers, which must not depend on the tree. */
double EXPORTED(workload_run)(void) {
    double sum = 0;
    for (uint32_t i = 0; i < workload->query_count; i++) {
        const Query *query = &workload->queries[i];
        if (workload->kind == RAYS) sum += cast_ray(query);
        if (workload->kind == SWEEPS) sum += sweep_capsule(query);
        if (workload->kind == MESHES) sum += touch_copy(query);
    }
    return sum;
}

#ifndef __wasm__
#include <stdio.h>
#include <stdlib.h>

/* Takes the size of a workload, and reads that from standard input. */
int main(int count, char **arguments) {
    uint32_t size = count == 2 ? strtoul(arguments[1], NULL, 10) : 0;
    if (size < sizeof(Workload) || !workload_reserve(size) ||
        fread(workload, size, 1, stdin) != 1 || !workload_build()) {
        fputs("Could not load the workload. Run this through `make bench-obbs`.\n", stderr);
        return 1;
    }
    printf("%.17g\n", workload_run());
    return 0;
}
#endif
