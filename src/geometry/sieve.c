#include "geometry/sieve.h"

/* The square of a shorter axis underflows. Its length is made NaN, so that it proves nothing. */
#define SHORTEST_AXIS 1e-17f

#define MOST_ROUNDS 4
#define SETTLED_STRIDE 0.1f /* of the reach */

typedef struct {
    Lanes low, high;
} Span;

static inline Span span_of(Lanes a, Lanes b, Lanes c) {
    return (Span){lanes_min(lanes_min(a, b), c), lanes_max(lanes_max(a, b), c)};
}

static inline Span project(const Lanes3 points[3], Lanes3 axis) {
    return span_of(lanes3_dot(points[0], axis), lanes3_dot(points[1], axis),
                   lanes3_dot(points[2], axis));
}

static inline Span project_probe(const Sieve *sieve, Lanes3 axis) {
    if (sieve->kind == PROBE_TRIANGLE) return project(sieve->vectors, axis);
    Lanes spread = lanes_abs(lanes3_dot(sieve->vectors[0], axis));
    if (sieve->kind == PROBE_BOX)
        spread += lanes_abs(lanes3_dot(sieve->vectors[1], axis)) +
                  lanes_abs(lanes3_dot(sieve->vectors[2], axis));
    return (Span){-spread, spread};
}

/* `known` is the probe's span on the axis, where it is tighter than that of the vectors. */
OUT_OF_LINE static unsigned try_span(const Sieve *sieve, Window *window, Lanes x, Lanes y, Lanes z,
                                     const Span *known) {
    Lanes3 axis = {{x, y, z}};
    Span probe = known ? *known : project_probe(sieve, axis), span = project(sieve->corners, axis);
    if (sieve->has_drift) {
        Span drift = project(sieve->drifts, axis);
        span.low += lanes_min(lanes_splat(0), drift.low);
        span.high += lanes_max(lanes_splat(0), drift.high);
    }
    Lanes low = span.low - probe.high, high = span.high - probe.low;
    Lanes padding = sieve->padding + sieve->probe_padding;
    Lanes length = lanes_sqrt(lanes3_dot(axis, axis));
    length = (Lanes)((LaneMask)length | (length < SHORTEST_AXIS));
    if (sieve->is_moving) {
        Lanes reach = (padding + sieve->reach) * length;
        Lanes pace = 1 / lanes3_dot(sieve->travel, axis);
        window_narrow(window, (low - reach) * pace, (high + reach) * pace);
    } else {
        window->enter = lanes_max(window->enter, lanes_max(low, -high) / length - padding);
    }
    return window_open(window);
}

static inline unsigned try_axis(const Sieve *sieve, Window *window, Lanes3 axis) {
    return try_span(sieve, window, axis.x, axis.y, axis.z, NULL);
}

static inline Lanes clamp_to_one(Lanes value, float low) {
    return lanes_min(lanes_splat(1), lanes_max(lanes_splat(low), value));
}

/* The shortest way from the segment, where it is at `time`, to an edge of each triangle. */
static Lanes3 way_to_edges(const Sieve *sieve, Lanes time) {
    Lanes3 half = sieve->vectors[0], center = lanes3_scale(sieve->travel, time), best = half;
    Lanes inverse = 1 / (lanes3_dot(half, half) + 1e-30f), least = lanes_splat(INFINITY);
    ROLLED for (int i = 0; i < 3; i++) {
        Lanes3 start = lanes3_sub(sieve->corners[i], center), edge = sieve->edges[i];
        Lanes square = lanes3_dot(edge, edge), along = lanes3_dot(start, edge);
        Lanes lean = lanes3_dot(edge, half), height = lanes3_dot(start, half) * inverse;
        Lanes rise = lean * inverse;
        Lanes on_edge = clamp_to_one((height * lean - along) / (square - rise * lean), 0);
        Lanes on_segment = clamp_to_one(height + on_edge * rise, -1);
        on_edge = clamp_to_one((on_segment * lean - along) / square, 0);
        Lanes3 way = lanes3_sub(lanes3_add(start, lanes3_scale(edge, on_edge)),
                                lanes3_scale(half, on_segment));
        Lanes distance = lanes3_dot(way, way);
        LaneMask is_nearer = distance < least;
        least = lanes_min(least, distance);
        best = (Lanes3){{lanes_select(is_nearer, way.x, best.x),
                         lanes_select(is_nearer, way.y, best.y),
                         lanes_select(is_nearer, way.z, best.z)}};
    }
    return best;
}

/* Conservative advancement. What a stride leaves to go is about its square over the reach. */
static unsigned sieve_segment(const Sieve *sieve, Window *window) {
    float settled = SETTLED_STRIDE * sieve->reach;
    for (int round = 1;; round++) {
        Lanes time = sieve->is_moving ? window->enter : lanes_splat(0);
        unsigned open = try_axis(sieve, window, way_to_edges(sieve, time));
        if (!open || !sieve->is_moving || round == MOST_ROUNDS) return open;
        Lanes stride = window->enter - time;
        Lanes square = stride * stride * lanes3_dot(sieve->travel, sieve->travel);
        if (!(open & lanes_bits(square > settled * settled))) return open;
    }
}

OUT_OF_LINE static unsigned try_hull(const Sieve *sieve, Window *window, Lanes3 axis) {
    Lanes3 local;
    ROLLED for (int i = 0; i < 3; i++) local.raw[i] =
        lanes3_dot(lanes3_splat(sieve->hull_linear->columns[i]), axis);
    Span span = {lanes_splat(INFINITY), lanes_splat(-INFINITY)};
    for (uint32_t i = 0; i < sieve->hull->vertex_count; i++) {
        Vec3 vertex = vec3_sub(sieve->hull->vertices[i], sieve->hull_center);
        Lanes along = lanes3_dot(lanes3_splat(vertex), local);
        span = (Span){lanes_min(span.low, along), lanes_max(span.high, along)};
    }
    return try_span(sieve, window, axis.x, axis.y, axis.z, &span);
}

static unsigned sieve_polytope(const Sieve *sieve, Window *window) {
    const Lanes3 *vectors = sieve->vectors;
    bool is_box = sieve->kind == PROBE_BOX;
    Lanes3 sides[3];
    for (int i = 0, last = 2; i < 3; last = i++)
        sides[i] = is_box ? vectors[i] : lanes3_sub(vectors[i], vectors[last]);
    for (int i = 0, last = 2; i < (is_box ? 3 : 1); last = i++)
        if (!try_axis(sieve, window, lanes3_cross(sides[last], sides[i]))) return 0;
    ROLLED for (int i = 0; i < 3; i++)
        ROLLED for (int j = 0; j < 3;
                    j++) if (!try_axis(sieve, window,
                                       lanes3_cross(sides[i], sieve->edges[j]))) return 0;
    /* From centre to centre: the others say little about pieces that are far apart or coplanar. */
    const Lanes3 *corners = sieve->corners;
    Lanes3 between = lanes3_add(lanes3_add(corners[0], corners[1]), corners[2]);
    for (int i = 0; i < 3 && !is_box; i++) between = lanes3_sub(between, vectors[i]);
    return sieve->hull ? try_hull(sieve, window, between) : try_axis(sieve, window, between);
}

unsigned sieve_triangles(const Sieve *sieve, Window *window) {
    if (!try_axis(sieve, window, sieve->normal)) return 0;
    if (sieve->kind == PROBE_SEGMENT) return sieve_segment(sieve, window);
    unsigned open = sieve_polytope(sieve, window);
    return open && sieve->hull ? try_hull(sieve, window, sieve->normal) : open;
}
