/* Casts any shape at any other. No pose on the way to the hit may lie in overlap. */
#include "scene/query.h"
#include "shapes.h"

static const QueryFilter ALL = {UINT32_MAX, 0};

static Body *take_body(Scene *scene) {
    Affine matrix = {take_linear()};
    matrix.origin = take_vector(2);
    Body *body = body_create(scene, &(BodyDefinition){.group = 1, .mask = 1},
                             &(Pose){matrix.origin, QUAT_IDENTITY});
    Shape *shape = take_shape(&matrix.linear);
    if (shape) CHECK(collider_create(scene, body, shape, &matrix));
    shape_release(shape);
    return body;
}

static void check_hit(const Hit *hit) {
    CHECK(is_finite(hit->point) && is_unit(hit->normal));
    CHECK(hit->distance >= 0 && isfinite(hit->distance) && isfinite(hit->depth));
}

static double depth_at(const Scene *scene, const Probe *probe) {
    HitList hits = {0};
    CHECK(query_overlap(scene, probe, ALL, &hits));
    double depth = -1;
    for (uint32_t i = 0; i < hits.count; i++) {
        check_hit(&hits.items[i]);
        depth = greater(depth, hits.items[i].depth);
    }
    array_free(&hits);
    return depth;
}

static void check_cast(const Scene *scene, const Body *mover, const Body *obstacle) {
    Probe probe = {mover, NULL, mover->pose};
    Vec3 aim = vec3_add(obstacle->pose.position, take_vector(1));
    Vec3 travel = vec3_scale(vec3_sub(aim, mover->pose.position), take_size(4));
    travel = vec3_max(vec3_splat(-LIMIT), vec3_min(vec3_splat(LIMIT), travel));
    Vec3 spin = take_one_in(2) ? take_vector(8) : VEC3_ZERO;
    Hit hit = {0};
    bool is_hit = query_cast(scene, &probe, travel, spin, ALL, &hit);
    if (is_hit) check_hit(&hit);
    CHECK(hit.fraction >= 0 && hit.fraction <= 1);
    if (depth_at(scene, &probe) >= 0 || input.is_wild) return;
    for (int i = 1; i <= 8; i++) {
        double time = (is_hit ? hit.fraction : 1) * i / 8;
        probe.pose = (Pose){vec3_add_scaled(mover->pose.position, travel, time),
                            quat_from_spin(vec3_scale(spin, time))};
        CHECK(depth_at(scene, &probe) < 1e-3);
    }
}

static void check_distance(const Scene *scene, const Body *a, const Body *b) {
    Vec3 on_a = VEC3_ZERO, on_b = VEC3_ZERO;
    double distance = query_distance(scene, a, b, &on_a, &on_b);
    bool do_touch = query_intersects(scene, a, b, 0);
    CHECK(distance >= 0 && is_finite(on_a) && is_finite(on_b));
    if (input.is_wild || isinf(distance)) return;
    CHECK(do_touch ? distance < 1e-4 : distance > 0);
    if (distance > 0) CHECK_NEAR(vec3_distance(on_a, on_b), distance, 1e-4);
}

static void check_points(const Scene *scene) {
    Vec3 origin = take_vector(3);
    Hit nearest = {0}, ahead = {0};
    bool has_nearest = query_closest(scene, origin, INFINITY, ALL, &nearest);
    if (has_nearest) check_hit(&nearest);
    if (!query_ray(scene, origin, take_direction(), INFINITY, ALL, &ahead)) return;
    check_hit(&ahead);
    if (!input.is_wild) CHECK(has_nearest && nearest.distance < ahead.distance + 1e-3);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input_open(data, size);
    Scene scene = {0};
    Body *mover = take_body(&scene), *obstacle = take_body(&scene);
    check_cast(&scene, mover, obstacle);
    check_distance(&scene, mover, obstacle);
    check_points(&scene);
    body_destroy(&scene, mover);
    body_destroy(&scene, obstacle);
    scene_free(&scene);
    CHECK(memory_in_use() == 0);
    return 0;
}
