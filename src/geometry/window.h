/* What culling has learnt so far about four pairs at once. */
#pragma once
#include "math/lanes.h"

/* Covers the rounding of a few dozen float operations, as a part of their largest operand. */
#define FLOAT_SLACK 2e-6f

/* Every shuffle takes 18 bytes of wasm, so copies of this code are dear. */
#define OUT_OF_LINE __attribute__((noinline))
#ifdef __clang__
#define ROLLED _Pragma("nounroll")
#else
#define ROLLED
#endif

/* Of moving pairs, the times between which they may meet. Of still ones, `enter` is the least that
 * their distance can be, and `exit` the most that is of interest. */
typedef struct {
    Lanes enter, exit;
} Window;

/* A bit for each pair that has not been ruled out. */
static inline unsigned window_open(const Window *window) {
    return lanes_bits(window->enter <= window->exit);
}

/* Keeps the times between two that come in either order. A NaN proves nothing, and is ignored. */
static inline void window_narrow(Window *window, Lanes first, Lanes second) {
    window->enter = lanes_max(window->enter, lanes_min(first, second));
    window->exit = lanes_min(window->exit, lanes_max(first, second));
}
