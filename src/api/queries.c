/* Queries. One that finds a single hit writes it to the block, and returns the id of its collider
 * or RESULT_MISS. */
#include <float.h>

#include "api/api.h"
#include "math/twins.h"
#include "scene/query.h"
#include "shape/skin.h"

static HitList overlaps;

/* The last torus that was cast. Unlike the other probes it has a tree, which is worth keeping. */
static struct {
    Shape *shape;
    double radius, tube;
} torus;

/* The sphere, capsule or box that is cast. Queries read only its kind and size. */
static Shape primitive;

static uint32_t bone_of(const Hit *hit) {
    const Placed *placed = &hit->collider->placed;
    if (!placed->shape->skin) return NONE;
    Vec3 point = mat3_apply(&hit->collider->inverse, vec3_sub(hit->point, placed->frame.origin));
    return skin_bone(placed->shape, hit->face, point);
}

static int32_t report(const Hit *hit) {
    block_set_position(AT_POINT, hit->point);
    block_set_vector(AT_NORMAL, hit->normal);
    api_block[AT_DISTANCE] = hit->distance;
    api_block[AT_FRACTION] = hit->fraction;
    api_block[AT_DEPTH] = hit->depth;
    block_set_index(AT_FACE, hit->face);
    block_set_index(AT_BONE, bone_of(hit));
    return (int32_t)hit->collider->id;
}

static Shape *torus_probe(void) {
    double radius = api_block[AT_SIZE], tube = api_block[AT_SIZE + 1];
    if (torus.shape && torus.radius == radius && torus.tube == tube) return torus.shape;
    if (torus.shape) shape_release(torus.shape);
    torus.radius = radius;
    torus.tube = tube;
    return torus.shape = block_shape(SHAPE_TORUS);
}

/* `subject` is a body's id or a PROBE_ constant. False when out of memory. */
static bool read_probe(int32_t subject, bool turns, Probe *probe) {
    probe->body = NULL;
    probe->shape = NULL;
    probe->pose = (Pose){block_position(AT_POSITION), QUAT_IDENTITY};
    if (subject >= 0) {
        probe->body = api_body(subject);
        probe->pose.rotation = probe->body->pose.rotation;
    } else if (subject == PROBE_TORUS) {
        probe->shape = torus_probe();
    } else {
        primitive.kind = -1 - subject;
        primitive.bounds = bounds_around(VEC3_ZERO, block_vector(AT_SIZE));
        primitive.radius = api_block[AT_SIZE + 3];
        probe->shape = &primitive;
    }
    if (turns) probe->pose.rotation = block_rotation();
    return probe->body || probe->shape;
}

EXPORT(uint32_t, new_stamp)(void) {
    return query_new_stamp(&api_world->scene);
}

EXPORT(void, exclude_body)(uint32_t id, uint32_t stamp) {
    api_body(id)->excluded_stamp = stamp;
}

EXPORT(void, exclude_collider)(uint32_t id, uint32_t stamp) {
    api_collider(id)->excluded_stamp = stamp;
}

/* From AT_POSITION along AT_VECTOR, as far as AT_SCALAR. */
FAST EXPORT(int32_t, cast_ray)(uint32_t mask, uint32_t stamp) {
    Hit hit;
    return query_ray(&api_world->scene, block_position(AT_POSITION), block_vector(AT_VECTOR),
                     api_block[AT_SCALAR], (QueryFilter){mask, stamp}, &hit)
               ? report(&hit)
               : RESULT_MISS;
}

/* The first of the rays in AT_BATCH that starts beyond `limit` or has no usable direction, or else
 * `count`. */
EXPORT(uint32_t, find_bad_ray)(uint32_t count, double limit) {
    const Twins limits[3] = {{limit, limit}, {limit, DBL_MAX}, {DBL_MAX, DBL_MAX}};
    const double *ray = &api_block[AT_BATCH];
    uint32_t index = 0;
    for (; index < count; index++, ray += 6) {
        LaneMask is_within = (LaneMask)(twins_abs((Twins){ray[0], ray[1]}) <= limits[0]) &
                             (LaneMask)(twins_abs((Twins){ray[2], ray[3]}) <= limits[1]) &
                             (LaneMask)(twins_abs((Twins){ray[4], ray[5]}) <= limits[2]);
        if (lanes_bits(is_within) != 15 || fabs(ray[3]) + fabs(ray[4]) + fabs(ray[5]) == 0) break;
    }
    return index;
}

/* AT_BATCH holds six numbers for each ray, and gets one distance for each. */
EXPORT(void, cast_rays)(uint32_t count, uint32_t mask, uint32_t stamp) {
    double *numbers = &api_block[AT_BATCH];
    RayBatch batch = {(const Vec3 *)numbers, numbers, count, api_world->origin,
                      api_block[AT_SCALAR]};
    query_rays(&api_world->scene, &batch, (QueryFilter){mask, stamp});
}

/* From AT_POSITION by AT_VECTOR and AT_SPIN. May return RESULT_NO_MEMORY. */
EXPORT(int32_t, cast_shape)(int32_t subject, bool turns, uint32_t mask, uint32_t stamp) {
    Probe probe;
    Hit hit;
    if (!read_probe(subject, turns, &probe)) return RESULT_NO_MEMORY;
    return query_cast(&api_world->scene, &probe, block_vector(AT_VECTOR), block_vector(AT_SPIN),
                      (QueryFilter){mask, stamp}, &hit)
               ? report(&hit)
               : RESULT_MISS;
}

/* Returns how many hits read_overlap can give, or RESULT_NO_MEMORY. */
EXPORT(int32_t, overlap)(int32_t subject, bool turns, uint32_t mask, uint32_t stamp) {
    Probe probe;
    bool is_done = read_probe(subject, turns, &probe) &&
                   query_overlap(&api_world->scene, &probe, (QueryFilter){mask, stamp}, &overlaps);
    return is_done ? (int32_t)overlaps.count : RESULT_NO_MEMORY;
}

EXPORT(int32_t, read_overlap)(uint32_t index) {
    return report(&overlaps.items[index]);
}

/* To AT_POSITION, within AT_SCALAR. */
EXPORT(int32_t, closest_point)(uint32_t mask, uint32_t stamp) {
    Hit hit = {0};
    return query_closest(&api_world->scene, block_position(AT_POSITION), api_block[AT_SCALAR],
                         (QueryFilter){mask, stamp}, &hit)
               ? report(&hit)
               : RESULT_MISS;
}

/* With the tolerance AT_SCALAR. */
EXPORT(bool, intersects)(uint32_t a, uint32_t b) {
    return query_intersects(&api_world->scene, api_body(a), api_body(b), api_block[AT_SCALAR]);
}

/* Sets AT_DISTANCE, and the nearest points in AT_POSITION and AT_POINT. */
EXPORT(void, distance)(uint32_t a, uint32_t b) {
    Vec3 point_a = VEC3_ZERO, point_b = VEC3_ZERO;
    api_block[AT_DISTANCE] =
        query_distance(&api_world->scene, api_body(a), api_body(b), &point_a, &point_b);
    block_set_position(AT_POSITION, point_a);
    block_set_position(AT_POINT, point_b);
}
