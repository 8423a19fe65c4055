/* Questions about the scene as it stands. Triggers are left out. */
#pragma once
#include "scene/scene.h"

/* To exclude bodies or colliders, take a stamp from query_new_stamp and write it to their
 * `excluded_stamp`. A stamp of zero excludes nothing. */
typedef struct {
    uint32_t mask, stamp;
} QueryFilter;

typedef struct {
    Collider *collider;
    uint32_t face; /* NONE for a solid */
    double distance, fraction, depth;
    Vec3 point, normal;
} Hit;

typedef ARRAY(Hit) HitList;

/* What is cast or overlapped: the colliders of `body` or else `shape`, put at `pose`. */
typedef struct {
    const Body *body;
    Shape *shape;
    Pose pose;
} Probe;

uint32_t query_new_stamp(Scene *scene);

static inline bool query_passes(QueryFilter filter, const Collider *collider) {
    const Body *body = collider->body;
    if (body->definition.is_trigger || !(filter.mask & body->definition.group) ||
        bounds_is_empty(&collider->placed.shape->bounds))
        return false;
    return filter.stamp == 0 ||
           (body->excluded_stamp != filter.stamp && collider->excluded_stamp != filter.stamp);
}

/* `direction` has any length but zero. */
bool query_ray(const Scene *scene, Vec3 origin, Vec3 direction, double far, QueryFilter filter,
               Hit *hit);

typedef struct {
    const Vec3 *rays;  /* for each, a point as seen from `origin`, and a direction */
    double *distances; /* may start where `rays` does */
    uint32_t count;
    Vec3 origin;
    double far;
} RayBatch;

/* The distances that query_ray gives, to the bit. A miss is infinite. */
void query_rays(const Scene *scene, const RayBatch *batch, QueryFilter filter);

/* A probe that starts in overlap hits at distance 0, with `depth` above zero. */
bool query_cast(const Scene *scene, const Probe *probe, Vec3 travel, Vec3 spin, QueryFilter filter,
                Hit *hit);

/* Sets `hits` to the deepest point of each collider touched. False when out of memory. */
bool query_overlap(const Scene *scene, const Probe *probe, QueryFilter filter, HitList *hits);

bool query_closest(const Scene *scene, Vec3 point, double far, QueryFilter filter, Hit *hit);

/* With a tolerance above zero: whether they overlap deeper than that. */
bool query_intersects(const Scene *scene, const Body *a, const Body *b, double tolerance);

/* Zero when they touch; infinite, with the points left alone, if either has no pieces. */
double query_distance(const Scene *scene, const Body *a, const Body *b, Vec3 *point_a,
                      Vec3 *point_b);
