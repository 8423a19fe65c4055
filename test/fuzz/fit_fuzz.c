/* Fits every kind of shape to any triangles. A convex fit must hold them all, and have a bulk. */
#include "core/memory.h"
#include "shape/bulk.h"
#include "soup.h"

static Soup soup;

static void check_hull(const Hull *hull) {
    for (uint32_t i = 0; i < hull->face_count; i++) {
        const HullFace *face = &hull->faces[i];
        CHECK(is_unit(face->normal) && face->corner_count >= 3);
        for (uint32_t corner = 0; corner < face->corner_count; corner++)
            CHECK(hull->corners[face->first_corner + corner] < hull->vertex_count);
        for (uint32_t vertex = 0; vertex < hull->vertex_count && !input.is_wild; vertex++)
            CHECK(vec3_dot(face->normal, hull->vertices[vertex]) < face->offset + 1e-4);
    }
}

static void check_holds(const Placed *placed, const Mat3 *linear, Vec3 direction) {
    Convex convex = placed_convex(placed);
    Vec3 furthest = convex_vertex(&convex, convex_support(&convex, direction));
    double reach = vec3_dot(furthest, direction) + convex.radius;
    CHECK(isfinite(reach));
    for (uint32_t triangle = 0; triangle < soup.geometry.triangle_count; triangle++) {
        Vec3 corners[3];
        for (uint32_t i = 0; i < 3; i++)
            corners[i] = mat3_apply(linear, soup_corner(&soup, triangle, i));
        Vec3 normal =
            vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
        if (input.is_wild || vec3_length(normal) < 1e-6) continue;
        for (int i = 0; i < 3; i++) CHECK(vec3_dot(corners[i], direction) < reach + 1e-4);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input_open(data, size);
    ShapeKind kind = take_one_in(3) ? SHAPE_HULL : take_below(SHAPE_TERRAIN + 1);
    Affine matrix = {take_linear()};
    take_soup(&soup, 20);
    Shape *shape = NULL;
    Status status = shape_fit(kind, &soup.geometry, &matrix.linear, &shape);
    if (status == STATUS_OK) {
        Placed placed = {shape, shape_frame(shape, &matrix)};
        CHECK(shape_suits(shape, &matrix.linear));
        if (shape->hull) check_hull(shape->hull);
        for (int i = 0; i < 8 && shape_is_convex(shape); i++)
            check_holds(&placed, &matrix.linear, take_direction());
        Bulk bulk;
        CHECK(placed_bulk(&placed, &bulk) && bulk.volume >= 0 && isfinite(bulk.volume));
        CHECK(is_finite(bulk.center));
        for (int i = 0; i < 3; i++) CHECK(is_finite(bulk.inertia.columns[i]));
    } else {
        CHECK(status == (kind == SHAPE_TORUS ? STATUS_NOT_A_TORUS : STATUS_NOT_A_GRID));
    }
    shape_release(shape);
    CHECK(memory_in_use() == 0);
    return 0;
}
