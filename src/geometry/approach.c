#include "geometry/approach.h"

#define MOST_ROUNDS 4
/* Of the reach. What a stride leaves to go is about its square over the reach. */
#define SETTLED_STRIDE 0.2f

/* The shortest way from the segment to an edge that begins at `start`. */
static inline Lanes3 way_to_edge(Lanes3 start, Lanes3 edge, Lanes length) {
    Lanes one = lanes_splat(1), level = edge.x * edge.x + edge.z * edge.z + 1e-30f;
    Lanes along = start.x * edge.x + start.z * edge.z;
    Lanes height = lanes_within(start.y + edge.y * lanes_within(along * (-1 / level), one), length);
    Lanes rise = start.y - height;
    Lanes part = lanes_within((along + rise * edge.y) * (-1 / (level + edge.y * edge.y)), one);
    return (Lanes3){{start.x + edge.x * part, rise + edge.y * part, start.z + edge.z * part}};
}

static inline Lanes3 shorter(Lanes3 a, Lanes3 b) {
    LaneMask is_first = lanes3_dot(a, a) < lanes3_dot(b, b);
    return (Lanes3){{lanes_select(is_first, a.x, b.x), lanes_select(is_first, a.y, b.y),
                     lanes_select(is_first, a.z, b.z)}};
}

static inline Lanes3 way_to_edges(const SegmentSweep *sweep, Lanes time) {
    const Lanes3 *corners = sweep->corners;
    Lanes3 base = lanes3_scale(sweep->travel, time), ways[3];
    for (int i = 0; i < 3; i++)
        ways[i] =
            way_to_edge(lanes3_sub(corners[i], base), lanes3_sub(corners[(i + 1) % 3], corners[i]),
                        lanes_splat(sweep->length));
    return shorter(shorter(ways[0], ways[1]), ways[2]);
}

/* Goes on until the two come within reach along the axis. */
static inline void approach_along(const SegmentSweep *sweep, Lanes3 axis, Approach *approach) {
    Span span = span_along(sweep->corners, sweep->has_drift ? sweep->drifts : NULL, axis);
    Lanes rate = lanes3_dot(sweep->travel, axis), half = axis.y * (sweep->length / 2);
    Lanes middle = rate * approach->time + half, length = axis_length(axis);
    Lanes ahead = span.low - middle, behind = middle - span.high;
    Lanes apart = lanes_max(ahead, behind) - (lanes_abs(half) + sweep->padding * length);
    approach_narrow(approach, apart, lanes_select(ahead < behind, -rate, rate), length,
                    sweep->reach);
}

void approach_triangles(const SegmentSweep *sweep, float guess, Approach *result) {
    const Lanes3 *corners = sweep->corners;
    Approach approach = *result;
    Lanes3 axis =
        lanes3_cross(lanes3_sub(corners[1], corners[0]), lanes3_sub(corners[2], corners[0]));
    Lanes from = lanes_splat(guess);
    Lanes settled =
        SETTLED_STRIDE * sweep->reach / lanes_sqrt(lanes3_dot(sweep->travel, sweep->travel));
    for (int round = 0;; round++) {
        approach_along(sweep, axis, &approach);
        LaneMask is_open = approach.time <= sweep->limit;
        if (round > 0)
            is_open &= (lanes_abs(approach.time - from) > settled) &
                       ((LaneMask)approach.time == integers_least((LaneMask)approach.time));
        if (!lanes_bits(is_open) || round == MOST_ROUNDS) break;
        from = round ? approach.time : lanes_max(from, approach.time);
        axis = way_to_edges(sweep, from);
    }
    *result = approach;
}
