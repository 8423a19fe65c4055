#include "core/memory.h"
#include "lathe.h"
#include "shape/skin_figure.h"

enum {
    BONES = 3
};
static uint32_t bones[4 * MOST_VERTICES];
static float weights[4 * MOST_VERTICES], shifts[3 * MOST_VERTICES];

static RigSource random_source(void) {
    Affine identity = AFFINE_IDENTITY;
    RigSource source = {capsule(&identity, 0.3, 2, 2, 5), bones, weights, shifts, BONES, 1};
    for (uint32_t i = 0; i < source.geometry.vertex_count; i++) {
        double left = 1;
        for (uint32_t k = 0; k < 4; k++) {
            bones[4 * i + k] = (uint32_t)random_between(0, BONES);
            left -= weights[4 * i + k] = (float)(k == i % 4 ? left : left * random_between(0, 1));
        }
        for (int axis = 0; axis < 3; axis++)
            shifts[3 * i + axis] = (float)random_between(-0.2, 0.2);
    }
    return source;
}

/* A bone that turns about a line, slides along it and is stretched: its path has a closed form. */
typedef struct {
    Affine start;
    Vec3 pivot, spin;
    double slide, growth;
} Swing;

static Affine swing_at(const Swing *swing, double time) {
    Mat3 turn = mat3_from_quat(quat_from_spin(vec3_scale(swing->spin, time)));
    Vec3 origin = vec3_sub(swing->pivot, mat3_apply(&turn, swing->pivot));
    Affine screw = {turn, vec3_add_scaled(origin, swing->spin, swing->slide * time)};
    Affine growth = {mat3_diagonal(vec3_make(1, 1 + swing->growth * time, 1))};
    Affine grown = affine_multiply(&swing->start, &growth);
    return affine_multiply(&screw, &grown);
}

/* The morph's influence is the time. */
static Vec3 true_vertex(const Swing *swings, uint32_t vertex, double time) {
    const float *shift = shifts + 3 * vertex;
    Vec3 morphed =
        vec3_add_scaled(position_of(vertex), vec3_make(shift[0], shift[1], shift[2]), time);
    Vec3 sum = VEC3_ZERO;
    for (uint32_t k = 4 * vertex; k < 4 * vertex + 4; k++) {
        Affine matrix = swing_at(&swings[bones[k]], time);
        sum = vec3_add_scaled(sum, affine_apply(&matrix, morphed), weights[k]);
    }
    return sum;
}

static void check_slice(Shape *shape, const Swing *swings, double from, double to) {
    skin_pose(shape, from, to);
    const Mesh *mesh = &shape->mesh;
    CHECK((mesh->drifts != NULL) == (to > from));
    for (uint32_t slot = 0; slot < 4 * mesh->tree.leaf_count; slot++) {
        uint32_t leaf = slot / 4, lane = slot % 4, face = mesh->packets[leaf].faces[lane];
        for (uint32_t i = 0; i < 3 && face != NONE; i++) {
            uint32_t vertex = indices[3 * face + i];
            Vec3 corner = lanes3_get(&mesh->packets[leaf].corners[i], lane);
            Bounds speck = {corner, corner};
            CHECK(bounds_contain(&shape->bounds, &speck));
            CHECK_NEAR(vec3_distance(corner, true_vertex(swings, vertex, from)), 0, 3e-6);
            if (!mesh->drifts) continue;
            Vec3 middle =
                vec3_add_scaled(corner, lanes3_get(&mesh->drifts[leaf].corners[i], lane), 0.5);
            CHECK_NEAR(vec3_distance(middle, true_vertex(swings, vertex, (from + to) / 2)), 0,
                       1e-3);
        }
    }
}

static bool aim(Shape *shape, const Swing *swings, double time) {
    Affine matrices[BONES];
    for (int bone = 0; bone < BONES; bone++) matrices[bone] = swing_at(&swings[bone], time);
    return skin_aim(shape, matrices, &time);
}

static void test_slices_follow_the_arcs_inside_the_bounds(void) {
    for (int round = 0; round < 40; round++) {
        RigSource source = random_source();
        Rig *rig = NULL;
        CHECK(rig_create(&source, &rig) == STATUS_OK);
        Shape *shape = skin_create(rig, true);
        rig_release(rig);
        Swing swings[BONES];
        for (int bone = 0; bone < BONES; bone++) {
            Swing *swing = &swings[bone];
            swing->start = (Affine){random_rotation()};
            swing->pivot = random_point(0.5);
            swing->spin = random_point(round % 2 ? 1 : 0.05);
            swing->slide = random_between(-1, 1);
            swing->growth = round % 3 ? 0 : random_between(-0.3, 0.3);
        }
        CHECK(aim(shape, swings, 0) && !skin_is_moving(shape));
        CHECK(aim(shape, swings, 1) && skin_is_moving(shape));
        uint32_t slices = skin_slices(shape);
        for (uint32_t i = 0; i < slices; i++)
            check_slice(shape, swings, (double)i / slices, (i + 1.0) / slices);
        skin_settle(shape);
        CHECK(!aim(shape, swings, 1) && !skin_is_moving(shape));
        check_slice(shape, swings, 1, 1);
        shape_release(shape);
    }
}

static void test_running_out_of_memory_leaks_nothing(void) {
    RigSource source = random_source();
    for (long successes = 0;; successes++) {
        memory_fail_after(successes);
        Rig *rig = NULL;
        Shape *shape = NULL;
        if (rig_create(&source, &rig) == STATUS_OK && rig_fit_capsules(rig))
            shape = skin_create(rig, true);
        rig_release(rig);
        shape_release(shape);
        CHECK(memory_in_use() == 0);
        if (shape) break;
    }
    memory_fail_after(-1);
}

int main(void) {
    test_slices_follow_the_arcs_inside_the_bounds();
    test_running_out_of_memory_leaks_nothing();
}
