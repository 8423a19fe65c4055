/* A box on a grid of 15 bits, which is all that choosing a cut needs. It fits one vector, and one
 * instruction joins two of them. */
#pragma once
#include "math/lanes.h"

/* Each of the first three lanes holds the low side in its low half, and minus the high side in its
 * high half. The last lane is a tag. */
typedef LaneMask Sketch;
typedef int16_t Halves __attribute__((vector_size(16)));

#define SKETCH_GRID 32000
#define SKETCH_NOTHING 0x7fff7fff

#ifdef __wasm_simd128__
static inline Sketch sketch_union(Sketch a, Sketch b) {
    return (Sketch)wasm_i16x8_min((v128_t)a, (v128_t)b);
}
/* The weighted sum of each lane's halves. */
static inline LaneMask sketch_dot(Sketch sketch, Halves weights) {
    return (LaneMask)wasm_i32x4_dot_i16x8((v128_t)sketch, (v128_t)weights);
}
#else
static inline Sketch sketch_union(Sketch a, Sketch b) {
    Sketch is_less = (Sketch)((Halves)a < (Halves)b);
    return (a & is_less) | (b & ~is_less);
}
static inline LaneMask sketch_dot(Sketch sketch, Halves weights) {
    LaneMask both = (LaneMask)weights;
    return (((sketch & 0xffff) ^ 0x8000) - 0x8000) * (((both & 0xffff) ^ 0x8000) - 0x8000) +
           (sketch >> 16) * (both >> 16);
}
#endif

/* Twice its centre, and in the last lane the high half of its tag. */
static inline LaneMask sketch_center(Sketch sketch) {
    return sketch_dot(sketch, (Halves){1, -1, 1, -1, 1, -1, 0, 1});
}

static inline Lanes sketch_size(Sketch sketch) {
    return __builtin_convertvector(sketch_dot(sketch, (Halves){0} - 1), Lanes);
}

/* The nearest whole numbers, in the low 22 bits. This is faster than a cast. */
static inline LaneMask lanes_round_low(Lanes values) {
    return (LaneMask)(values + 0x1.8p23f);
}

/* From coordinates on the grid. Its size is at least one on each axis, and its tag is still to set.
 */
static inline Sketch sketch_make(Lanes low, Lanes high) {
    return (lanes_round_low(low) & 0xffff) | (Sketch)(~(Words)lanes_round_low(high) << 16);
}
