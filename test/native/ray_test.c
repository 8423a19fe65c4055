#include "core/tolerance.h"
#include "mesh_scenes.h"

static Vec3 globe_point(int around, int down, int count) {
    double longitude = 2 * PI * (around % count) / count,
           ring = down % count ? sin(PI * down / count) : 0;
    return vec3_make(ring * cos(longitude), cos(PI * down / count) * 3, ring * sin(longitude));
}

static void test_no_ray_escapes_a_closed_mesh(void) {
    for (int round = 0; round < 4; round++) {
        Soup soup = {0};
        Affine baked = round & 1 ? random_affine() : AFFINE_IDENTITY;
        for (int cell = 0, count = 30; cell < count * count; cell++) {
            Vec3 p[4];
            for (int i = 0; i < 4; i++)
                p[i] = affine_apply(&baked,
                                    globe_point(cell % count + i % 2, cell / count + i / 2, count));
            soup_add(&soup, p[0], p[1], p[2]);
            soup_add(&soup, p[1], p[3], p[2]);
        }
        Shape shape = soup_shape(&soup);
        Affine matrix = round & 2 ? random_affine() : AFFINE_IDENTITY;
        for (uint32_t i = 0; i < soup.count / 3 * 4; i++) {
            uint32_t face = i / 12;
            Vec3 aim =
                vec3_lerp(soup_corner(&soup, face, i % 3), soup_corner(&soup, face, (i + 1) % 3),
                          i & 1 ? 0 : random_between(0, 1));
            Vec3 origin =
                affine_apply(&matrix, affine_apply(&baked, random_point(i & 2 ? 0.3 : 0)));
            Vec3 direction = vec3_sub(affine_apply(&matrix, aim), origin);
            CHECK_NEAR(cast_at(&shape, &matrix, origin, direction).distance, 1, 1e-9);
        }
        mesh_free(&shape.mesh);
        array_free(&soup);
    }
}

static double distance_to_round(const Shape *shape, Vec3 p) {
    if (shape->kind == SHAPE_TORUS) return hypot(hypot(p.x, p.y) - 2, p.z) - shape->radius;
    p.y -= clamp(p.y, shape->bounds.min.y, shape->bounds.max.y);
    return vec3_length(p) - shape->radius;
}

/* The oracle marches along the ray by the distance to the shape. */
static void check_round(Shape *shape, double tolerance) {
    int hits = 0;
    for (int i = 0; i < 1500; i++) {
        Affine matrix = {random_rotation(), random_point(10)};
        Vec3 origin = random_point(3), direction = vec3_unit(vec3_sub(random_point(1.5), origin));
        if (i % 10 == 0) matrix = AFFINE_IDENTITY, direction = vec3_make(0, -1, 0);
        RayHit hit = cast_at(shape, &matrix, affine_apply(&matrix, origin),
                             mat3_apply(&matrix.linear, direction));
        if (distance_to_round(shape, origin) < -tolerance) {
            CHECK(hit.distance == INFINITY);
            continue;
        }
        for (double t = 0; t < lesser(hit.distance, 12);) {
            double gap = distance_to_round(shape, vec3_add_scaled(origin, direction, t));
            CHECK(gap > -tolerance);
            t += greater(gap, 1e-3);
        }
        if (hit.distance == INFINITY) continue;
        hits++;
        Vec3 point = vec3_add_scaled(origin, direction, hit.distance);
        Vec3 above =
            vec3_add(point, mat3_apply_transposed(&matrix.linear, vec3_scale(hit.normal, 0.1)));
        CHECK_NEAR(distance_to_round(shape, point), 0, tolerance);
        CHECK_NEAR(distance_to_round(shape, above), 0.1, tolerance);
        CHECK(hit.face == NONE);
    }
    CHECK(hits > 100);
    shape_release(shape);
}

/* Against the cube's twelve triangles, under frames that shear it or flatten it. */
static void check_cube(Shape *shape) {
    Soup soup = {0};
    for (int face = 0; face < 6; face++) {
        Vec3 p[4];
        for (int i = 0; i < 4; i++) p[i] = UNIT_CUBE.vertices[UNIT_CUBE.corners[4 * face + i]];
        soup_add(&soup, p[0], p[1], p[2]);
        soup_add(&soup, p[0], p[2], p[3]);
    }
    int hits = 0;
    for (int i = 0; i < 2000; i++) {
        Affine matrix = random_affine();
        bool is_flat = i % 4 == 0;
        if (is_flat) matrix.linear.y = VEC3_ZERO;
        Vec3 local = random_point(2), origin = affine_apply(&matrix, local);
        if (is_flat) origin = vec3_add(origin, random_point(2));
        Vec3 direction = vec3_sub(affine_apply(&matrix, random_point(1.5)), origin);
        RayHit hit = cast_at(shape, &matrix, origin, direction);
        RayHit expected = soup_cast(&soup, &matrix, origin, direction);
        if (expected.face == NONE || (!is_flat && vec3_largest(local) < 1)) {
            CHECK(hit.distance == INFINITY);
            continue;
        }
        hits++;
        CHECK_NEAR(hit.distance, expected.distance, 1e-9);
        CHECK_NEAR(vec3_dot(hit.normal, expected.normal), 1, 1e-9);
    }
    CHECK(hits > 500);
    array_free(&soup);
}

static void test_a_far_ray_hits_a_small_sphere_precisely(void) {
    Shape ball = shape_primitive(SHAPE_SPHERE, VEC3_ZERO, 0.005);
    RayHit hit = cast_at(&ball, &AFFINE_IDENTITY, vec3_make(0.003, 0, -6e6), vec3_make(0, 0, 1));
    CHECK_NEAR(hit.distance, 6e6 - 0.004, 1e-8);
}

static void test_a_flat_hull_is_hit_from_both_sides(void) {
    Vec3 square[4] = {{{-1, 0, -1}}, {{1, 0, -1}}, {{1, 0, 1}}, {{-1, 0, 1}}};
    Shape sheet = shape_primitive(SHAPE_HULL, vec3_make(1, 0, 1), 0);
    sheet.hull = hull_build(square, 4);
    for (int i = 0; i < 200; i++) {
        Vec3 aim = vec3_make(random_between(-2, 2), 0, random_between(-2, 2));
        Vec3 origin = random_point(3);
        RayHit hit = cast_at(&sheet, &AFFINE_IDENTITY, origin, vec3_sub(aim, origin));
        CHECK((hit.distance < INFINITY) == (vec3_largest(aim) < 1));
        if (hit.distance == INFINITY) continue;
        CHECK_NEAR(hit.distance, 1, 1e-9);
        CHECK_NEAR(hit.normal.y, copysign(1, origin.y), 1e-9);
    }
    memory_free(sheet.hull);
}

int main(void) {
    test_no_ray_escapes_a_closed_mesh();
    check_round(shape_create_primitive(SHAPE_SPHERE, VEC3_ZERO, 1.2), 1e-9);
    check_round(shape_create_primitive(SHAPE_CAPSULE, vec3_make(0, 1, 0), 0.7), 1e-9);
    check_round(shape_create_torus(2, 0.5), TORUS_ERROR);
    Shape cube = shape_primitive(SHAPE_BOX, vec3_splat(1), 0);
    check_cube(&cube);
    Hull hull = UNIT_CUBE;
    cube.kind = SHAPE_HULL;
    cube.hull = &hull;
    check_cube(&cube);
    test_a_far_ray_hits_a_small_sphere_precisely();
    test_a_flat_hull_is_hit_from_both_sides();
    CHECK(memory_in_use() == 0);
}
