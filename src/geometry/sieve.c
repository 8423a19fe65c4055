#include "geometry/sieve.h"

static inline Span project_probe(const Sieve *sieve, Lanes3 axis) {
    const Lanes3 *vectors = sieve->vectors;
    if (sieve->kind == PROBE_TRIANGLE) return span_of(vectors, axis);
    Lanes spread = lanes_abs(lanes3_dot(vectors[0], axis)) +
                   lanes_abs(lanes3_dot(vectors[1], axis)) +
                   lanes_abs(lanes3_dot(vectors[2], axis));
    return (Span){-spread, spread};
}

/* `known` is the probe's span on the axis, where it is tighter than that of the vectors. */
OUT_OF_LINE static unsigned try_span(const Sieve *sieve, Window *window, Lanes x, Lanes y, Lanes z,
                                     const Span *known) {
    Lanes3 axis = {{x, y, z}};
    Span probe = known ? *known : project_probe(sieve, axis);
    Span span = span_along(sieve->corners, sieve->has_drift ? sieve->drifts : NULL, axis);
    Lanes low = span.low - probe.high, high = span.high - probe.low;
    Lanes padding = sieve->padding + sieve->probe_padding;
    Lanes length = axis_length(axis);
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
    unsigned open = sieve_polytope(sieve, window);
    return open && sieve->hull ? try_hull(sieve, window, sieve->normal) : open;
}
