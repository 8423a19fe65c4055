#include "geometry/hull.h"

#include "check.h"
#include "core/memory.h"

enum {
    MOST_POINTS = 20000
};
static Vec3 points[MOST_POINTS];

/* Turns, moves and rounds the points, as an exporter would. */
static void scramble(uint32_t count) {
    Affine matrix = {random_rotation(), random_point(1)};
    for (uint32_t i = 0; i < count; i++) {
        points[i] = affine_apply(&matrix, points[i]);
        for (int axis = 0; axis < 3; axis++) points[i].raw[axis] = (float)points[i].raw[axis];
    }
}

static double reach(const Vec3 *list, uint32_t count, Vec3 direction) {
    double furthest = -INFINITY;
    for (uint32_t i = 0; i < count; i++) furthest = greater(furthest, vec3_dot(list[i], direction));
    return furthest;
}

static void check_face(const Hull *hull, const HullFace *face, double tolerance) {
    CHECK(face->corner_count >= 3);
    CHECK_NEAR(vec3_length(face->normal), 1, 1e-12);
    for (uint32_t k = 0; k < face->corner_count; k++) {
        Vec3 at[3];
        for (uint32_t i = 0; i < 3; i++)
            at[i] =
                hull->vertices[hull->corners[face->first_corner + (k + i) % face->corner_count]];
        CHECK_NEAR(vec3_dot(at[0], face->normal), face->offset, tolerance);
        Vec3 turn = vec3_cross(vec3_sub(at[1], at[0]), vec3_sub(at[2], at[1]));
        CHECK(vec3_dot(turn, face->normal) > 0);
    }
}

static Hull checked_hull(uint32_t count) {
    Hull *hull = hull_build(points, count);
    double largest = 0;
    for (uint32_t i = 0; i < count; i++) largest = greater(largest, vec3_largest(points[i]));
    double tolerance = 2e-6 * largest;
    for (uint32_t i = 0; i < hull->face_count; i++) check_face(hull, &hull->faces[i], tolerance);
    for (uint32_t i = 0; i < 60; i++) {
        Vec3 direction = vec3_unit(random_point(1));
        if (i % 2 && hull->face_count) {
            const HullFace *face = &hull->faces[i * 7919 % hull->face_count];
            CHECK_NEAR(reach(points, count, face->normal), face->offset, tolerance);
            direction = i % 4 == 1 ? face->normal : vec3_negate(face->normal);
        }
        double support = vec3_dot(hull->vertices[hull_support(hull, direction)], direction);
        CHECK_NEAR(support, reach(points, count, direction), tolerance);
        if (hull->face_count > 2)
            CHECK_NEAR(support, reach(hull->vertices, hull->vertex_count, direction),
                       1e-12 * largest);
    }
    CHECK(hull_support(hull, VEC3_ZERO) < hull->vertex_count);
    Hull counts = *hull;
    memory_free(hull);
    return counts;
}

static uint32_t lattice(int x, int y, int z) {
    uint32_t count = 0;
    for (int i = 0; i < x; i++)
        for (int j = 0; j < y; j++)
            for (int k = 0; k < z; k++) points[count++] = vec3_make(i * 0.1, j * 0.2, k * 0.3);
    return count;
}

static uint32_t rings(uint32_t segments, uint32_t ring_count, double taper) {
    for (uint32_t i = 0; i < segments * ring_count; i++) {
        uint32_t ring = i / segments;
        double angle = 2 * PI * i / segments, radius = 1 - taper * ring;
        points[i] = vec3_make(radius * cos(angle), ring, radius * sin(angle));
    }
    return segments * ring_count;
}

static void expect_counts(uint32_t count, bool is_turned, uint32_t vertices, uint32_t faces) {
    if (is_turned) scramble(count);
    Hull hull = checked_hull(count);
    CHECK_NEAR(hull.vertex_count, vertices, 0);
    CHECK_NEAR(hull.face_count, faces, 0);
}

static void test_only_true_corners_and_faces_are_kept(void) {
    for (int round = 0; round < 100; round++) {
        int side = 2 + round % 9;
        expect_counts(lattice(side, side, side), round, 8, 6);
        expect_counts(lattice(side, 1, side), round, 4, 2);
        expect_counts(lattice(1, side, 1), round, 2, 0);
        expect_counts(lattice(1, 1, 1), round, 1, 0);
        uint32_t segments = 3 + round;
        expect_counts(rings(segments, 3, 0), round, 2 * segments, segments + 2);
        expect_counts(rings(segments, 3, 0.5), round, segments + 1, segments + 1);
        expect_counts(rings(segments, 1, 0), round, segments, 2);
    }
}

static void test_clouds_of_any_thickness_with_repeats(void) {
    for (int round = 0; round < 600; round++) {
        uint32_t count = 1 + (uint32_t)random_between(0, round % 3 ? 300 : 8);
        double width = round % 4 ? 1 : pow(10, random_between(-9, 0));
        double thickness = pow(10, random_between(-9, 0));
        for (uint32_t i = 0; i < count; i++) {
            Vec3 p = round % 2 ? random_point(1) : vec3_unit(random_point(1));
            points[i] = i % 5 == 4 ? points[i / 2] : vec3_make(p.x, p.y * width, p.z * thickness);
        }
        if (round % 5) scramble(count);
        double scale = pow(10, round % 13 - 6);
        for (uint32_t i = 0; i < count; i++) points[i] = vec3_scale(points[i], scale);
        checked_hull(count);
    }
}

static void test_fine_curves_are_not_simplified(void) {
    for (uint32_t i = 0; i < MOST_POINTS; i++) points[i] = vec3_unit(random_point(1));
    CHECK(checked_hull(MOST_POINTS).vertex_count > MOST_POINTS * 0.99);
    for (uint32_t ring_count = 1; ring_count < 3; ring_count++) {
        uint32_t count = rings(MOST_POINTS / 2, ring_count, 0);
        scramble(count);
        checked_hull(count);
    }
}

static void test_running_out_of_memory_leaks_nothing(void) {
    for (int depth = 1; depth < 5; depth += 3) {
        uint32_t count = lattice(4, 4, depth);
        scramble(count);
        Hull *hull = NULL;
        for (long successes = 0; !hull; successes++) {
            CHECK(memory_in_use() == 0);
            memory_fail_after(successes);
            hull = hull_build(points, count);
        }
        memory_fail_after(-1);
        CHECK(hull->vertex_count == (depth == 1 ? 4 : 8));
        memory_free(hull);
    }
}

int main(void) {
    for (uint32_t i = 0; i < 6; i++) check_face(&UNIT_CUBE, &UNIT_CUBE.faces[i], 0);
    test_only_true_corners_and_faces_are_kept();
    test_clouds_of_any_thickness_with_repeats();
    test_fine_curves_are_not_simplified();
    test_running_out_of_memory_leaks_nothing();
}
