/* Turns a fuzzer's bytes into choices and numbers that the binding would let through. */
#pragma once
#include <string.h>

#include "../native/check.h"

/* The binding's greatest coordinate, length or scale. */
#define LIMIT 1e12

static struct {
    const uint8_t *next, *end;
    /* Whether numbers may be extreme. Only a tame input is compared with an oracle. */
    bool is_wild;
    uint32_t extreme_share; /* of its numbers, in 256ths */
} input;

/* Past its end the input goes on at random, so that a short one makes a whole scene too. */
static inline uint32_t take_byte(void) {
    return input.next < input.end ? *input.next++ : (uint32_t)random_between(0, 256);
}

static inline uint32_t take_below(uint32_t count) {
    return count > 0 ? take_byte() % count : 0;
}

static inline bool take_one_in(uint32_t count) {
    return take_below(count) == count - 1;
}

static inline void input_open(const uint8_t *data, size_t size) {
    input.next = data;
    input.end = data + size;
    random_state = 1;
    for (size_t i = 0; i < size; i++) random_state = (random_state ^ data[i]) * 1099511628211u;
    uint32_t mode = take_below(8);
    input.is_wild = mode % 2;
    input.extreme_share = input.is_wild ? 2u << mode / 2 : 0;
}

/* Half of them lie on a coarse grid, where things are exactly flush, parallel or coincident. */
static inline double take_number(double reach) {
    static const double extremes[] = {5e-324, 1e-160, 1e-38, 1e-20, 1e-12, 1e-9, 1e-5,  1e-3,
                                      1e2,    1e3,    1e4,   6e6,   1e9,   1e11, LIMIT, LIMIT};
    uint32_t choice = take_byte();
    if (choice + input.extreme_share > 255) {
        choice = take_byte();
        return (choice & 16 ? -1 : 1) * extremes[choice & 15];
    }
    if (choice < 128) return reach * ((int)((choice + 4) % 9) - 4) / 4;
    uint32_t high = take_byte();
    return reach * ((high * 256 + take_byte()) / 32768.0 - 1);
}

static inline double take_size(double reach) {
    double size = fabs(take_number(reach));
    return size > 0 ? size : reach / 2;
}

static inline Vec3 take_vector(double reach) {
    Vec3 vector;
    for (int i = 0; i < 3; i++) vector.raw[i] = take_number(reach);
    return vector;
}

static inline Vec3 take_direction(void) {
    return vec3_unit_or(take_vector(1), vec3_make(0, -1, 0));
}

static inline Quat take_rotation(void) {
    return take_one_in(2) ? quat_from_spin(take_vector(PI)) : QUAT_IDENTITY;
}

/* Mostly a rotation; or scaled, mirrored, flattened or sheared. */
static inline Mat3 take_linear(void) {
    Mat3 linear = mat3_from_quat(take_rotation());
    if (take_one_in(3)) {
        Mat3 scale = mat3_diagonal(take_vector(2));
        linear = take_one_in(3) ? mat3_multiply(&scale, &linear) : mat3_multiply(&linear, &scale);
    }
    return linear;
}

static inline bool is_finite(Vec3 vector) {
    return isfinite(vector.x) && isfinite(vector.y) && isfinite(vector.z);
}

static inline bool is_unit(Vec3 vector) {
    return fabs(vec3_square(vector) - 1) < 1e-4;
}
