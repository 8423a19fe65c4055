#include "shape/bulk.h"

#include "lathe.h"

static Bulk bulk_of(Placed placed) {
    Bulk bulk;
    CHECK(placed_bulk(&placed, &bulk));
    shape_release(placed.shape);
    return bulk;
}

static void check_bulk(Bulk actual, Bulk expected, double part) {
    double inertia = expected.inertia.x.x + expected.inertia.y.y + expected.inertia.z.z;
    CHECK_NEAR(actual.volume, expected.volume, part * expected.volume);
    CHECK_NEAR(vec3_distance(actual.center, expected.center), 0, part);
    CHECK_NEAR(mat3_difference(&actual.inertia, &expected.inertia), 0, part * inertia);
}

static Bulk box_bulk(const Affine *pose, Vec3 half, double volume) {
    double x = half.x * half.x, y = half.y * half.y, z = half.z * half.z;
    Mat3 own = mat3_diagonal(vec3_scale(vec3_make(y + z, x + z, x + y), volume / 3));
    Mat3 back = mat3_transpose(&pose->linear), turned = mat3_multiply(&pose->linear, &own);
    return (Bulk){volume, pose->origin, mat3_multiply(&turned, &back)};
}

static void test_boxes_of_every_kind_and_winding(void) {
    const ShapeKind kinds[] = {SHAPE_BOX, SHAPE_HULL, SHAPE_MESH};
    for (int round = 0; round < 60; round++) {
        Affine identity = AFFINE_IDENTITY, pose = random_placement(), matrix = pose;
        Vec3 half = random_point(2);
        if (round % 5 == 0) half.z = 0;
        Mat3 scale = mat3_diagonal(half);
        matrix.linear = mat3_multiply(&pose.linear, &scale);
        Geometry geometry = box(&identity, vec3_splat(1));
        /* Without its lid it is open, and has its hull's bulk. */
        if (round % 2) geometry.triangle_count -= 2;
        double volume = fabs(4 * half.x * half.y * (half.z == 0 ? 1e-3 : 2 * half.z));
        check_bulk(bulk_of(fitted(kinds[round % 3], &geometry, &matrix)),
                   box_bulk(&pose, half, volume), 1e-6);
    }
}

/* The formulas and the sums over a fine mesh share nothing, so each checks the other. */
static void test_round_shapes_match_their_meshes(void) {
    for (ShapeKind kind = SHAPE_SPHERE; kind <= SHAPE_TORUS; kind += kind ? 3 : 1) {
        Affine inner = random_placement(), matrix = random_placement();
        Geometry geometry = kind == SHAPE_TORUS ? torus(&inner, 1, 0.4, 96, 96)
                                                : capsule(&inner, 0.7, kind * 1.3, 24, 96);
        check_bulk(bulk_of(fitted(kind, &geometry, &matrix)),
                   bulk_of(fitted(SHAPE_MESH, &geometry, &matrix)), 3e-3);
    }
}

static void test_a_cone_has_its_centre_a_quarter_up(void) {
    Affine identity = AFFINE_IDENTITY;
    profile[0] = VEC3_ZERO;
    profile[1] = vec3_make(0.1, 0, 0);
    profile[2] = vec3_make(0, 8, 0);
    Affine slanted = random_placement();
    Geometry geometry = lathe(&slanted, 3, 500, 2 * PI);
    for (ShapeKind kind = SHAPE_HULL; kind <= SHAPE_MESH; kind += 2) {
        Bulk bulk = bulk_of(fitted(kind, &geometry, &identity));
        CHECK_NEAR(bulk.volume, PI * 0.01 * 8 / 3, 1e-5);
        CHECK_NEAR(vec3_distance(bulk.center, affine_apply(&slanted, vec3_make(0, 2, 0))), 0, 1e-4);
    }
}

static void test_an_open_tube_is_filled(void) {
    Affine matrix = random_placement();
    profile[0] = vec3_make(1, 0, 0);
    profile[1] = vec3_make(1, 3, 0);
    Geometry geometry = lathe(&matrix, 2, 4, 2 * PI);
    CHECK_NEAR(bulk_of(fitted(SHAPE_MESH, &geometry, &matrix)).volume, 6, 1e-5);
}

static void test_a_line_and_a_point_can_be_turned(void) {
    for (int length = 0; length < 2; length++) {
        Shape *shape = shape_create_primitive(SHAPE_BOX, vec3_make(length, 0, 0), 0);
        Affine pose = random_placement();
        Bulk bulk = bulk_of((Placed){shape, pose});
        CHECK(bulk.volume > 0 && mat3_determinant(&bulk.inertia) > 0);
        CHECK_NEAR(vec3_distance(bulk.center, pose.origin), 0, 1e-12);
    }
}

static void test_two_parts_make_the_whole(void) {
    Affine pose = random_placement(), left = pose, right = pose;
    left.origin = affine_apply(&pose, vec3_make(-3, 0, 0));
    right.origin = affine_apply(&pose, vec3_make(1, 0, 0));
    Bulk a = box_bulk(&left, vec3_make(1, 2, 3), 48), b = box_bulk(&right, vec3_make(3, 2, 3), 144);
    bulk_add(&a, &b);
    check_bulk(a, box_bulk(&pose, vec3_make(4, 2, 3), 192), 1e-12);
}

int main(void) {
    test_boxes_of_every_kind_and_winding();
    test_round_shapes_match_their_meshes();
    test_a_cone_has_its_centre_a_quarter_up();
    test_an_open_tube_is_filled();
    test_a_line_and_a_point_can_be_turned();
    test_two_parts_make_the_whole();
}
