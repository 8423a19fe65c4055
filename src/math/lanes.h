/* Four floats at once. Arithmetic and comparisons use the ordinary operators. */
#pragma once
#include <math.h>
#include <stdint.h>

#include "math/vector.h"

#if defined(__wasm_simd128__)
#include <wasm_simd128.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#endif

typedef float Lanes __attribute__((vector_size(16)));
/* The result of a comparison: all bits set in the lanes where it holds. */
typedef int32_t LaneMask __attribute__((vector_size(16)));
typedef uint32_t Words __attribute__((vector_size(16)));

typedef union {
    struct {
        Lanes x, y, z;
    };
    Lanes raw[3];
} Lanes3;

static inline Lanes lanes_splat(float value) {
    return (Lanes){value, value, value, value};
}
/* One lane in all four. It is read from memory, where that is one instruction. */
ALWAYS_INLINE Lanes lane_at(const Lanes *lanes, uint32_t index) {
    return lanes_splat(((const float *)lanes)[index]);
}
static inline Lanes lanes_select(LaneMask mask, Lanes yes, Lanes no) {
    return (Lanes)((mask & (LaneMask)yes) | (~mask & (LaneMask)no));
}

/* lanes_min and lanes_max give `a` where either is NaN, on every target. */
#if defined(__wasm_simd128__)
static inline Lanes lanes_min(Lanes a, Lanes b) {
    return (Lanes)wasm_f32x4_pmin((v128_t)a, (v128_t)b);
}
static inline Lanes lanes_max(Lanes a, Lanes b) {
    return (Lanes)wasm_f32x4_pmax((v128_t)a, (v128_t)b);
}
static inline Lanes lanes_abs(Lanes a) {
    return (Lanes)wasm_f32x4_abs((v128_t)a);
}
static inline Lanes lanes_sqrt(Lanes a) {
    return (Lanes)wasm_f32x4_sqrt((v128_t)a);
}
static inline unsigned lanes_bits(LaneMask mask) {
    return wasm_i32x4_bitmask((v128_t)mask);
}
#elif defined(__SSE2__)
static inline Lanes lanes_min(Lanes a, Lanes b) {
    return _mm_min_ps(b, a);
}
static inline Lanes lanes_max(Lanes a, Lanes b) {
    return _mm_max_ps(b, a);
}
static inline Lanes lanes_abs(Lanes a) {
    return (Lanes)((LaneMask)a & INT32_MAX);
}
static inline Lanes lanes_sqrt(Lanes a) {
    return _mm_sqrt_ps(a);
}
static inline unsigned lanes_bits(LaneMask mask) {
    return (unsigned)_mm_movemask_ps((Lanes)mask);
}
#else
static inline Lanes lanes_min(Lanes a, Lanes b) {
    return lanes_select(b < a, b, a);
}
static inline Lanes lanes_max(Lanes a, Lanes b) {
    return lanes_select(b > a, b, a);
}
static inline Lanes lanes_abs(Lanes a) {
    return (Lanes)((LaneMask)a & INT32_MAX);
}
static inline Lanes lanes_sqrt(Lanes a) {
    return (Lanes){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}
static inline unsigned lanes_bits(LaneMask mask) {
    return (mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8);
}
#endif

/* Floats that are not negative are in the order of their bits, and integers compare sooner. */
#if defined(__wasm_simd128__)
static inline LaneMask integers_min(LaneMask a, LaneMask b) {
    return (LaneMask)wasm_i32x4_min((v128_t)a, (v128_t)b);
}
static inline LaneMask integers_max(LaneMask a, LaneMask b) {
    return (LaneMask)wasm_i32x4_max((v128_t)a, (v128_t)b);
}
#else
static inline LaneMask integers_min(LaneMask a, LaneMask b) {
    return (a & (a < b)) | (b & (a >= b));
}
static inline LaneMask integers_max(LaneMask a, LaneMask b) {
    return (a & (a > b)) | (b & (a <= b));
}
#endif

/* The least of the four, in every lane. */
static inline LaneMask integers_least(LaneMask a) {
    a = integers_min(a, __builtin_shufflevector(a, a, 2, 3, 0, 1));
    return integers_min(a, __builtin_shufflevector(a, a, 1, 0, 3, 2));
}

/* Clamps between zero and `most`. A NaN gives either, as the machine has signed it. */
static inline Lanes lanes_within(Lanes value, Lanes most) {
    return (Lanes)integers_min(integers_max((LaneMask)value, (LaneMask){0}), (LaneMask)most);
}

/* `size` is not negative. */
static inline Lanes lanes_copy_sign(Lanes size, Lanes sign) {
    return (Lanes)((LaneMask)size | ((LaneMask)sign & INT32_MIN));
}

SHARED Lanes3 lanes3_splat(Vec3 v) {
    return (Lanes3){{lanes_splat((float)v.x), lanes_splat((float)v.y), lanes_splat((float)v.z)}};
}
SHARED Vec3 lanes3_get(const Lanes3 *v, unsigned lane) {
    return vec3_make(v->x[lane], v->y[lane], v->z[lane]);
}
static inline Lanes3 lanes3_add(Lanes3 a, Lanes3 b) {
    return (Lanes3){{a.x + b.x, a.y + b.y, a.z + b.z}};
}
static inline Lanes3 lanes3_sub(Lanes3 a, Lanes3 b) {
    return (Lanes3){{a.x - b.x, a.y - b.y, a.z - b.z}};
}
static inline Lanes3 lanes3_scale(Lanes3 a, Lanes s) {
    return (Lanes3){{a.x * s, a.y * s, a.z * s}};
}
static inline Lanes3 lanes3_multiply(Lanes3 a, Lanes3 b) {
    return (Lanes3){{a.x * b.x, a.y * b.y, a.z * b.z}};
}
static inline Lanes lanes3_dot(Lanes3 a, Lanes3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline Lanes3 lanes3_cross(Lanes3 a, Lanes3 b) {
    return (Lanes3){{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}};
}
