#include "check.h"
#include "core/array.h"

typedef struct {
    uint32_t key, order;
} Entry;

static bool has_lower_key(const void *a, const void *b) {
    return ((const Entry *)a)->key < ((const Entry *)b)->key;
}

static void test_sort_is_stable(void) {
    for (uint32_t count = 0; count < 300; count++) {
        Entry entries[300];
        for (uint32_t i = 0; i < count; i++)
            entries[i] = (Entry){(uint32_t)random_between(0, 20), i};
        array_sort(entries, count, sizeof *entries, has_lower_key);
        for (uint32_t i = 1; i < count; i++)
            CHECK(entries[i - 1].key * 300 + entries[i - 1].order <
                  entries[i].key * 300 + entries[i].order);
    }
}

static void test_sine_and_cosine(void) {
    for (int round = 0; round < 10000; round++) {
        double angle = random_between(-1, 1) * (round % 2 ? 20 : 0.05), sine, cosine;
        sine_cosine(angle, &sine, &cosine);
        CHECK_NEAR(sine, sin(angle), 1e-14);
        CHECK_NEAR(cosine, cos(angle), 1e-14);
    }
}

static void test_rotations_convert_both_ways(void) {
    for (int round = 0; round < 1000; round++) {
        Vec3 spin = vec3_scale(vec3_unit(random_point(1)), random_between(0, 3.1));
        Mat3 rotation = mat3_from_quat(quat_from_spin(spin));
        CHECK_NEAR(vec3_distance(quat_spin_between(QUAT_IDENTITY, quat_from_mat3(&rotation)), spin),
                   0, 1e-12);
    }
}

static void test_spins_have_the_angles_of_the_c_library(void) {
    for (int round = 0; round <= 10000; round++) {
        double half = round % 2 ? pow(10, random_between(-13, 0)) : PI / 2 * round / 10000;
        Quat turn = {vec3_make(sin(half), 0, 0), round % 3 ? cos(half) : -cos(half)};
        CHECK_NEAR(quat_spin_between(QUAT_IDENTITY, turn).x, copysign(2 * half, turn.w),
                   4e-15 * half);
    }
}

int main(void) {
    test_sort_is_stable();
    test_sine_and_cosine();
    test_rotations_convert_both_ways();
    test_spins_have_the_angles_of_the_c_library();
}
