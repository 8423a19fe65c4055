/* What culling has learnt so far about four pairs at once. */
#pragma once
#include <stddef.h>

#include "math/lanes.h"

/* Covers the rounding of a few dozen float operations, as a part of their largest operand. */
#define FLOAT_SLACK 2e-6f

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

/* The square of a shorter axis underflows. */
#define SHORTEST_AXIS 1e-17f

/* NaN for one that is too short, so that it proves nothing. */
static inline Lanes axis_length(Lanes3 axis) {
    Lanes square = lanes3_dot(axis, axis);
    return (Lanes)((LaneMask)lanes_sqrt(square) | (square < SHORTEST_AXIS * SHORTEST_AXIS));
}

typedef struct {
    Lanes low, high;
} Span;

static inline Span span_of(const Lanes3 points[3], Lanes3 axis) {
    Lanes a = lanes3_dot(points[0], axis), b = lanes3_dot(points[1], axis),
          c = lanes3_dot(points[2], axis);
    return (Span){lanes_min(lanes_min(a, b), c), lanes_max(lanes_max(a, b), c)};
}

/* Of four triangles whose corners may be anywhere along `drifts`, unless that is NULL. */
static inline Span span_along(const Lanes3 corners[3], const Lanes3 *drifts, Lanes3 axis) {
    Span span = span_of(corners, axis);
    if (drifts) {
        Span drift = span_of(drifts, axis);
        span.low += lanes_min(lanes_splat(0), drift.low);
        span.high += lanes_max(lanes_splat(0), drift.high);
    }
    return span;
}
