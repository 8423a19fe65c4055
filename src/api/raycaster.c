/* Candidates for CollisionRaycaster, which decides each hit by three.js's own arithmetic. */
#include "api/api.h"
#include "collide/search.h"
#include "shape/ray_mesh.h"
#include "shape/skin.h"

/* Far more than rounding can put between two ways of measuring one hit, as a share of it. */
#define SLACK 1e-6

/* Below this cosine, rounded vertices may not show which side of a triangle a ray meets. */
#define EDGE_ON 0.05

enum {
    SIDE_FRONT = 1,
    SIDE_BACK = 2
};

typedef struct {
    uint32_t id;
    float distance; /* NaN where it is not known */
} Candidate;

static ARRAY(Candidate) candidates;

static bool has_lower_id(const void *a, const void *b) {
    return ((const Candidate *)a)->id < ((const Candidate *)b)->id;
}

/* Sorts the first `count` by id, and returns how many differ: a tree may show a face many times. */
static int32_t sort_candidates(uint32_t count) {
    Candidate *items = candidates.items;
    array_sort(items, count, sizeof(Candidate), has_lower_id);
    int32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (kept == 0 || items[i].id != items[kept - 1].id) items[kept++] = items[i];
    }
    return kept;
}

static bool is_turned_away(const Ray *ray, const Vec3 corners[3], uint32_t sides,
                           bool *is_edge_on) {
    Vec3 normal = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
    double facing = vec3_dot(normal, ray->direction);
    *is_edge_on = !(facing * facing > EDGE_ON * EDGE_ON * vec3_square(normal));
    return !(sides & (facing < 0 ? SIDE_FRONT : SIDE_BACK));
}

/* Lists, in order, the faces of a mesh that the ray from AT_POSITION along the unit AT_VECTOR may
 * hit on one of `sides` within AT_SCALAR, all in the geometry's space. If it `stops_early`, it
 * looks no further than a hit beyond AT_BATCH, and then sets AT_DISTANCE, which is otherwise
 * infinite, to how far the list is whole. Returns the count or RESULT_NO_MEMORY. */
EXPORT(int32_t, raycaster_faces)(const Shape *shape, uint32_t sides, bool stops_early) {
    double near = api_block[AT_BATCH], far = api_block[AT_SCALAR] * (1 + SLACK);
    candidates.count = 0;
    api_block[AT_DISTANCE] = INFINITY;
    RayWalk walk;
    Vec3 corners[3], origin = vec3_sub(block_vector(AT_POSITION), shape->offset.origin);
    if (!ray_walk_begin(&walk, shape, &ALREADY_MAPPED, origin, block_vector(AT_VECTOR), far))
        return 0;
    for (uint32_t face; (face = ray_walk_next(&walk, corners)) != NONE;) {
        bool is_edge_on, is_away = is_turned_away(&walk.ray, corners, sides, &is_edge_on);
        if (is_away && !is_edge_on) continue;
        double distance = stops_early ? ray_triangle(&walk.ray, corners) : NAN;
        if (!array_push(&candidates, (Candidate){face, (float)distance})) return RESULT_NO_MEMORY;
        if (is_away || !(distance >= near && distance * (1 + SLACK) < far)) continue;
        api_block[AT_DISTANCE] = far = distance * (1 + SLACK);
        ray_walk_shorten(&walk, far);
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < candidates.count; i++) {
        if (candidates.items[i].distance > api_block[AT_DISTANCE] * (1 + SLACK)) continue;
        candidates.items[count++] = candidates.items[i];
    }
    return sort_candidates(count);
}

static void list_posed_face(PairSearch *search, const Convex *point, const Convex *triangle) {
    (void)point;
    search->is_done = !array_push(&candidates, (Candidate){triangle->face});
}

/* Lists, in order, the faces of a skin under AT_MATRIX that the ray from AT_POSITION along the unit
 * AT_VECTOR passes near: its floats only approximate the vertices that will decide. Returns the
 * count or RESULT_NO_MEMORY. */
EXPORT(int32_t, raycaster_posed_faces)(Shape *shape) {
    if (bounds_is_empty(&shape->bounds)) return 0;
    Affine matrix = block_matrix();
    matrix.origin = block_vector(AT_MATRIX + 12);
    Affine frame = shape_frame(shape, &matrix);
    Vec3 center = bounds_center(&shape->bounds), half_size = bounds_half_size(&shape->bounds);
    Vec3 origin = vec3_sub(block_vector(AT_POSITION), frame.origin);
    Ray ray = {vec3_sub(mat3_apply_transposed(&frame.linear, origin), center),
               mat3_apply_transposed(&frame.linear, block_vector(AT_VECTOR))};
    double margin = 4 * SLACK * (1 + vec3_largest(center) + vec3_largest(half_size));
    RaySpan span = ray_box(&ray, vec3_add(half_size, vec3_splat(margin)));
    if (span.enter > span.exit || span.exit < 0) return 0;
    skin_pose(shape, 1, 1);
    Shape point = {SHAPE_SPHERE};
    Vec3 start = vec3_add(center, vec3_add_scaled(ray.origin, ray.direction, span.enter));
    PairSearch search = {{&point, {MAT3_IDENTITY, start}},
                         {shape, AFFINE_IDENTITY},
                         vec3_scale(ray.direction, span.exit - span.enter),
                         margin,
                         1,
                         .visit = list_posed_face};
    candidates.count = 0;
    search_pairs(&search);
    return search.is_done ? RESULT_NO_MEMORY : sort_candidates(candidates.count);
}

/* Lists the colliders whose boxes the ray from AT_POSITION along AT_VECTOR meets within AT_SCALAR:
 * by id, or else roughly the nearest first. Returns the count or RESULT_NO_MEMORY. */
EXPORT(int32_t, raycaster_colliders)(bool is_by_id) {
    Vec3 origin = block_position(AT_POSITION);
    SceneWalk walk;
    scene_walk(&walk, &api_world->scene, origin, vec3_splat(api_rounding(origin) + SLACK),
               block_vector(AT_VECTOR), api_block[AT_SCALAR]);
    candidates.count = 0;
    for (const Collider *collider; (collider = scene_next(&walk));)
        if (!array_push(&candidates, (Candidate){collider->id})) return RESULT_NO_MEMORY;
    return is_by_id ? sort_candidates(candidates.count) : (int32_t)candidates.count;
}

EXPORT(uint32_t, raycaster_candidate)(uint32_t index) {
    return candidates.items[index].id;
}
