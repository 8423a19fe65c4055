#include "core/memory.h"
#include "lathe.h"

static const uint32_t FINENESS[] = {3, 4, 5, 6, 7, 8, 12, 16, 33, 48};

static uint32_t random_fineness(void) {
    return FINENESS[(int)random_between(0, 10)];
}

/* Turned, scaled evenly, and mirrored half the time. */
static Affine random_matrix(double scale) {
    Affine matrix = random_placement();
    Mat3 scaling = mat3_diagonal(vec3_make(copysign(scale, random_between(-1, 1)), scale, scale));
    matrix.linear = mat3_multiply(&matrix.linear, &scaling);
    return matrix;
}

static void check_center(const Placed *placed, const Affine *matrix, Vec3 center, double within) {
    CHECK_NEAR(vec3_distance(placed->frame.origin, affine_apply(matrix, center)), 0, within);
}

static void check_axis(Vec3 axis, const Affine *matrix, Vec3 expected) {
    CHECK_NEAR(fabs(vec3_dot(axis, vec3_unit(mat3_apply(&matrix->linear, expected)))), 1, 1e-4);
}

static void test_boxes_cubes_and_planes_are_recovered(void) {
    for (int round = 0; round < 300; round++) {
        Affine inner = random_placement(), matrix = random_matrix(2);
        Vec3 half = round % 3 ? vec3_add(random_point(1), vec3_splat(1.01)) : vec3_splat(0.5);
        if (round % 4 == 0) half.z = 0;
        Geometry geometry = box(&inner, half);
        Placed placed = fitted(SHAPE_BOX, &geometry, &matrix);
        Convex convex = placed_convex(&placed);
        for (uint32_t i = 0; i < geometry.vertex_count; i++) {
            Vec3 corner = affine_apply(&matrix, position_of(i));
            double nearest = INFINITY;
            for (uint32_t k = 0; k < 8; k++)
                nearest = lesser(nearest, vec3_distance(corner, convex_vertex(&convex, k)));
            CHECK_NEAR(nearest, 0, 1e-4);
        }
        shape_release(placed.shape);
    }
}

static void test_capsules_and_spheres_are_recovered(void) {
    for (int round = 0; round < 400; round++) {
        double scale = random_between(0.5, 2), radius = random_between(0.1, 2);
        double height = round % 4 ? radius * pow(10, random_between(-1.5, 1.5)) : 0;
        Affine inner = random_placement(), matrix = random_matrix(scale);
        uint32_t caps = random_fineness() / 3;
        Geometry geometry = capsule(&inner, radius, height, caps, random_fineness());
        Placed placed = fitted(round % 8 ? SHAPE_CAPSULE : SHAPE_SPHERE, &geometry, &matrix);
        CHECK_NEAR(placed.shape->radius, radius * scale, 1e-3 * radius);
        CHECK_NEAR(2 * placed.shape->bounds.max.y, height * scale, 1e-3 * (radius + height));
        check_center(&placed, &matrix, inner.origin, 2e-3 * radius);
        if (height > 0) check_axis(placed.frame.linear.y, &matrix, inner.linear.y);
        shape_release(placed.shape);
    }
}

static void test_tori_are_recovered(void) {
    for (int round = 0; round < 200; round++) {
        double scale = random_between(0.5, 2), tube = random_between(0.02, 0.95);
        Affine inner = random_placement(), matrix = random_matrix(scale);
        uint32_t sides = round % 10 ? random_fineness() : 2;
        Geometry geometry = torus(&inner, 1, tube, sides, random_fineness());
        Placed placed = fitted(SHAPE_TORUS, &geometry, &matrix);
        CHECK_NEAR(placed.shape->bounds.max.x, scale, 1e-3);
        CHECK_NEAR(placed.shape->radius, tube * scale, 1e-3 * tube);
        check_center(&placed, &matrix, inner.origin, 1e-4);
        check_axis(placed.frame.linear.z, &matrix, inner.linear.y);
        shape_release(placed.shape);
    }
}

static void test_what_has_no_hole_is_not_a_torus(void) {
    for (int round = 0; round < 60; round++) {
        Affine inner = round < 3 ? AFFINE_IDENTITY : random_placement();
        Geometry geometry = round % 3 ? capsule(&inner, 1, 0.5, 4, 12) : box(&inner, vec3_splat(1));
        if (round % 3 == 2) {
            torus(&inner, 1, 0.2, 8, 8);
            geometry = lathe(&inner, 9, 16, 1.5 * PI);
        }
        Shape *shape = NULL;
        CHECK(shape_fit(SHAPE_TORUS, &geometry, &inner.linear, &shape) == STATUS_NOT_A_TORUS);
    }
}

static void test_round_shapes_enclose_sheared_vertices(void) {
    for (int round = 0; round < 100; round++) {
        Affine inner = random_placement(), matrix = random_placement();
        for (int i = 0; i < 3; i++) matrix.linear.columns[i] = random_point(2);
        Geometry geometry = torus(&inner, 1, 0.3, 5, 7);
        Placed placed = fitted(round % 2 ? SHAPE_CAPSULE : SHAPE_SPHERE, &geometry, &matrix);
        Vec3 axis = placed.frame.linear.y;
        double half = placed.shape->bounds.max.y, furthest = 0;
        for (uint32_t i = 0; i < geometry.vertex_count; i++) {
            Vec3 arm = vec3_sub(affine_apply(&matrix, position_of(i)), placed.frame.origin);
            Vec3 nearest = vec3_scale(axis, clamp(vec3_dot(arm, axis), -half, half));
            furthest = greater(furthest, vec3_distance(arm, nearest));
        }
        CHECK_NEAR(furthest, placed.shape->radius, 1e-5);
        Mat3 turn = random_rotation(), turned = mat3_multiply(&turn, &matrix.linear);
        CHECK(shape_suits(placed.shape, &turned));
        turned.y = vec3_scale(turned.y, 1.001);
        CHECK(!shape_suits(placed.shape, &turned));
        shape_release(placed.shape);
    }
}

static void test_only_usable_triangles_count(void) {
    Affine identity = AFFINE_IDENTITY;
    Geometry geometry = box(&identity, vec3_splat(1));
    add_vertex(&geometry, &identity, vec3_splat(50));
    add_vertex(&geometry, &identity, vec3_splat(NAN));
    const uint32_t unusable[] = {24, 24, 0, 24, 25, 0};
    for (int i = 0; i < 6; i++) indices[36 + i] = unusable[i];
    geometry.triangle_count += 2;
    Shape *shape = fitted(SHAPE_HULL, &geometry, &identity).shape;
    CHECK(shape->bounds.max.x == 1 && shape->triangle_count == 12 && shape->skipped_count == 2);
    shape_release(shape);
    indices[0] = 26;
    CHECK(shape_fit(SHAPE_BOX, &geometry, &identity.linear, &shape) == STATUS_INDEX_OUT_OF_RANGE);
}

static void test_flattened_and_hidden_objects(void) {
    Affine identity = AFFINE_IDENTITY, hidden = {0}, flat = random_placement();
    flat.linear.z = VEC3_ZERO;
    Geometry geometry = box(&identity, vec3_splat(1));
    for (ShapeKind kind = SHAPE_SPHERE; kind <= SHAPE_TERRAIN; kind++) {
        Shape *shape = fitted(kind, &geometry, &hidden).shape;
        CHECK(bounds_is_empty(&shape->bounds) && !shape_suits(shape, &identity.linear));
        shape_release(shape);
        Geometry empty = {positions};
        shape = fitted(kind, &empty, &flat).shape;
        CHECK(bounds_is_empty(&shape->bounds) && shape->kind == SHAPE_MESH);
        shape_release(shape);
    }
    Placed placed = fitted(SHAPE_MESH, &geometry, &flat);
    CHECK_NEAR(mat3_determinant(&placed.frame.linear), 1, 1e-12);
    CHECK_NEAR(vec3_distance(bounds_half_size(&placed.shape->bounds), vec3_make(1, 1, 0)), 0, 1e-6);
    shape_release(placed.shape);
}

static void test_running_out_of_memory_leaks_nothing(void) {
    Affine matrix = random_placement();
    Geometry geometry = torus(&matrix, 1, 0.3, 5, 7);
    for (ShapeKind kind = SHAPE_SPHERE; kind <= SHAPE_MESH; kind++) {
        Shape *shape = NULL;
        for (long successes = 0; !shape; successes++) {
            CHECK(memory_in_use() == 0);
            memory_fail_after(successes);
            Status status = shape_fit(kind, &geometry, &matrix.linear, &shape);
            CHECK(status == (shape ? STATUS_OK : STATUS_OUT_OF_MEMORY));
        }
        memory_fail_after(-1);
        shape_release(shape);
    }
}

int main(void) {
    test_boxes_cubes_and_planes_are_recovered();
    test_capsules_and_spheres_are_recovered();
    test_tori_are_recovered();
    test_what_has_no_hole_is_not_a_torus();
    test_round_shapes_enclose_sheared_vertices();
    test_only_usable_triangles_count();
    test_flattened_and_hidden_objects();
    test_running_out_of_memory_leaks_nothing();
}
