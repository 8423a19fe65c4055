/* Two doubles at once. Arithmetic and comparisons use the ordinary operators. */
#pragma once

#include "math/lanes.h"

typedef double Twins __attribute__((vector_size(16)));

static inline Twins twins_splat(double value) {
    return (Twins){value, value};
}

/* These give `a` where either is NaN. */
#if defined(__wasm_simd128__)
static inline Twins twins_min(Twins a, Twins b) {
    return (Twins)wasm_f64x2_pmin((v128_t)a, (v128_t)b);
}
static inline Twins twins_max(Twins a, Twins b) {
    return (Twins)wasm_f64x2_pmax((v128_t)a, (v128_t)b);
}
/* In lanes 0 and 1. The others are zero. */
static inline Lanes lanes_from_twins(Twins a) {
    return (Lanes)wasm_f32x4_demote_f64x2_zero((v128_t)a);
}
#else
static inline Lanes lanes_from_twins(Twins a) {
    return (Lanes){(float)a[0], (float)a[1]};
}
static inline Twins twins_min(Twins a, Twins b) {
    return (Twins){b[0] < a[0] ? b[0] : a[0], b[1] < a[1] ? b[1] : a[1]};
}
static inline Twins twins_max(Twins a, Twins b) {
    return (Twins){b[0] > a[0] ? b[0] : a[0], b[1] > a[1] ? b[1] : a[1]};
}
#endif

static inline Twins twins_abs(Twins a) {
    return twins_max(a, -a);
}
