#include "geometry/obb.h"

void obb_space_measure(ObbSpace *space, const Lanes3 *metres) {
    Lanes3 next = {{lanes_cycle(metres->x), lanes_cycle(metres->y), lanes_cycle(metres->z)}};
    Lanes stretch = lanes_sqrt(lanes3_dot(*metres, *metres));
    Lanes cosines = lanes_abs(lanes3_dot(*metres, next)) / (stretch * lanes_cycle(stretch));
    space->stretch = stretch;
    space->squareness = 1 / (1 + cosines[0] + cosines[1] + cosines[2]);
}

static Lanes cross(Lanes a, Lanes b) {
    return lanes_cycle(a * lanes_cycle(b) - lanes_cycle(a) * b);
}

/* Narrows the window or, for a still box, only marks the pairs that are apart. */
typedef struct {
    Window window;
    LaneMask is_apart;
} Verdict;

static inline void try_axis(Verdict *verdict, bool is_moving, Lanes offset, Lanes reach,
                            float pace) {
    if (is_moving)
        window_narrow(&verdict->window, (offset - reach) * pace, (offset + reach) * pace);
    else
        verdict->is_apart |= lanes_abs(offset) > reach;
}

/* Inlined twice, so that neither use pays for the other. */
static inline __attribute__((always_inline)) Verdict try_axes(const Lanes3 boxes[2], Lanes growth,
                                                              const Obb *box, Lanes travel,
                                                              bool is_moving, Verdict verdict) {
    Lanes3 low = boxes[0], high = boxes[1];
    Lanes3 offset = lanes3_sub(lanes3_scale(lanes3_add(low, high), lanes_splat(0.5f)),
                               lanes3_spread(box->center));
    Lanes3 half =
        lanes3_add(lanes3_scale(lanes3_sub(high, low), lanes_splat(0.5f)), lanes3_spread(growth));
    Lanes3 axes = box->axes;
    Lanes size = box->half_size;
    Lanes3 faces = {{cross(axes.y, axes.z), cross(axes.z, axes.x), cross(axes.x, axes.y)}};
    /* Lane n is for face n. */
    Lanes3 rows = {{{faces.x[0], faces.y[0], faces.z[0]},
                    {faces.x[1], faces.y[1], faces.z[1]},
                    {faces.x[2], faces.y[2], faces.z[2]}}};
    Lanes own = lanes_abs(lanes3_combine(&rows, axes.x)) * size[0] +
                lanes_abs(lanes3_combine(&rows, axes.y)) * size[1] +
                lanes_abs(lanes3_combine(&rows, axes.z)) * size[2];
    Lanes pace = is_moving ? 1 / lanes3_combine(&rows, travel) : own;
    Lanes3 spans = lanes3_abs(&faces);
    try_axis(&verdict, is_moving, lanes3_combine(&offset, faces.x),
             lanes3_combine(&half, spans.x) + own[0], pace[0]);
    try_axis(&verdict, is_moving, lanes3_combine(&offset, faces.y),
             lanes3_combine(&half, spans.y) + own[1], pace[1]);
    try_axis(&verdict, is_moving, lanes3_combine(&offset, faces.z),
             lanes3_combine(&half, spans.z) + own[2], pace[2]);
    Lanes owns[3] = {spans.z * size[1] + spans.y * size[2], spans.x * size[2] + spans.z * size[0],
                     spans.y * size[0] + spans.x * size[1]};
    for (int i = 0; i < 3; i++) {
        /* Lane n is for the axis that is square to this edge and to axis n of the space. */
        Lanes edge = box->axes.raw[i], span = lanes_abs(edge);
        if (is_moving) pace = 1 / cross(edge, travel);
        try_axis(&verdict, is_moving, offset.z * edge[1] - offset.y * edge[2],
                 half.z * span[1] + half.y * span[2] + owns[i][0], pace[0]);
        try_axis(&verdict, is_moving, offset.x * edge[2] - offset.z * edge[0],
                 half.x * span[2] + half.z * span[0] + owns[i][1], pace[1]);
        try_axis(&verdict, is_moving, offset.y * edge[0] - offset.x * edge[1],
                 half.y * span[0] + half.x * span[1] + owns[i][2], pace[2]);
    }
    return verdict;
}

unsigned obb_overlap(const Lanes3 boxes[2], Lanes growth, const Obb *box) {
    return lanes_bits(~try_axes(boxes, growth, box, growth, false, (Verdict){0}).is_apart);
}

unsigned obb_sweep(const Lanes3 boxes[2], Lanes growth, const Obb *box, Lanes travel,
                   Window *window) {
    *window = try_axes(boxes, growth, box, travel, true, (Verdict){*window}).window;
    return window_open(window);
}
