/* Builds, slices and refits trees over any triangles, and checks rays against brute force. */
#include "core/memory.h"
#include "shape/ray.h"
#include "soup.h"

static Soup soup;

/* Where the ray crosses a triangle well inside its edges and not at a graze, or infinity. */
static double clear_crossing(uint32_t triangle, Vec3 origin, Vec3 direction) {
    Vec3 a = soup_corner(&soup, triangle, 0), from = vec3_sub(origin, a);
    Vec3 u = vec3_sub(soup_corner(&soup, triangle, 1), a);
    Vec3 v = vec3_sub(soup_corner(&soup, triangle, 2), a);
    Vec3 normal = vec3_cross(u, v);
    double facing = -vec3_dot(direction, normal);
    if (fabs(facing) < 1e-3) return INFINITY;
    Vec3 across = vec3_cross(from, direction);
    double s = vec3_dot(v, across) / facing, t = -vec3_dot(u, across) / facing;
    double distance = vec3_dot(from, normal) / facing;
    return s > 0.01 && t > 0.01 && s + t < 0.99 && distance > 0.01 ? distance : INFINITY;
}

static void check_hit(const RayHit *hit, Vec3 point) {
    Vec3 a = soup_corner(&soup, hit->face, 0), b = soup_corner(&soup, hit->face, 1);
    Vec3 c = soup_corner(&soup, hit->face, 2);
    Bounds bounds = {vec3_min(a, vec3_min(b, c)), vec3_max(a, vec3_max(b, c))};
    CHECK(vec3_distance(point, vec3_max(bounds.min, vec3_min(bounds.max, point))) < 1e-3);
}

static void check_rays(Shape *shape) {
    uint32_t count = soup.geometry.triangle_count;
    CHECK(shape->triangle_count + shape->skipped_count == count);
    Placed placed = {shape, shape_frame(shape, &AFFINE_IDENTITY)};
    Mat3 inverse = mat3_inverse(&placed.frame.linear);
    for (int ray = 0; ray < 8; ray++) {
        Vec3 origin = take_vector(2), aim = take_vector(1);
        Vec3 direction = vec3_unit_or(vec3_sub(aim, origin), vec3_make(0, 0, 1));
        RayHit hit = {INFINITY};
        bool is_hit = shape_cast_ray(&placed, &inverse, origin, direction, &hit);
        if (is_hit) CHECK(hit.face < count && isfinite(hit.distance) && is_unit(hit.normal));
        if (input.is_wild) continue;
        if (is_hit) check_hit(&hit, vec3_add_scaled(origin, direction, hit.distance));
        for (uint32_t triangle = 0; triangle < count; triangle++)
            CHECK(hit.distance <= clear_crossing(triangle, origin, direction) + 1e-3);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input_open(data, size);
    uint32_t way = take_below(3);
    take_soup(&soup, 30);
    bool has_bad_index = take_one_in(32) && soup.geometry.indices && soup.geometry.triangle_count;
    if (has_bad_index) soup.indices[1] = take_one_in(2) ? soup.geometry.vertex_count : UINT32_MAX;
    Shape *shape = NULL;
    Status status = way == 2 ? soup_build_in_slices(&soup, &shape)
                             : shape_fit(way ? SHAPE_TERRAIN : SHAPE_MESH, &soup.geometry,
                                         &AFFINE_IDENTITY.linear, &shape);
    CHECK(status == (has_bad_index ? STATUS_INDEX_OUT_OF_RANGE : STATUS_OK) ||
          (way == 1 && status == STATUS_NOT_A_GRID));
    if (status == STATUS_OK) check_rays(shape);
    if (status == STATUS_OK && way != 1) {
        soup_disturb(&soup);
        CHECK(shape_update_mesh(shape, &soup.geometry) == STATUS_OK);
        check_rays(shape);
    }
    shape_release(shape);
    CHECK(memory_in_use() == 0);
    return 0;
}
