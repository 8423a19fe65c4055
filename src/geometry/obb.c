#include "geometry/obb.h"

OUT_OF_LINE void obb_space_measure(ObbSpace *space, const Lanes3 *metres) {
    Lanes3 next = {{lanes_cycle(metres->x), lanes_cycle(metres->y), lanes_cycle(metres->z)}};
    Lanes stretch = lanes_sqrt(lanes3_dot(*metres, *metres));
    Lanes cosines = lanes_abs(lanes3_dot(*metres, next)) / (stretch * lanes_cycle(stretch));
    space->stretch = stretch;
    space->squareness = 1 / (1 + cosines[0] + cosines[1] + cosines[2]);
}

static Lanes3 transpose(const Lanes3 *m) {
    Lanes low = __builtin_shufflevector(m->x, m->y, 0, 4, 1, 5);
    Lanes high = __builtin_shufflevector(m->x, m->y, 2, 6, 3, 7);
    return (Lanes3){{__builtin_shufflevector(low, m->z, 0, 1, 4, 7),
                     __builtin_shufflevector(low, m->z, 2, 3, 5, 7),
                     __builtin_shufflevector(high, m->z, 0, 1, 6, 7)}};
}

static inline void try_axis(Window *window, Lanes offset, Lanes reach, float pace) {
    window_narrow(window, (offset - reach) * pace, (offset + reach) * pace);
}

unsigned obb_sweep(const Lanes3 boxes[2], Lanes growth, const Obb *box, const Lanes *travel,
                   unsigned open, Window *window) {
    Lanes3 offset = lanes3_scale(lanes3_add(boxes[0], boxes[1]), lanes_splat(0.5f));
    Lanes3 half = lanes3_add(lanes3_sub(boxes[1], offset), lanes3_spread(growth));
    offset = lanes3_sub(offset, lanes3_spread(box->center));
    /* Products of three axes would leave the range of floats if the two spaces' units are unlike.
     */
    Lanes3 spread = lanes3_abs(&box->axes);
    Lanes length = lanes_splat(lanes_total(spread.x + spread.y + spread.z));
    Lanes3 shortened = lanes3_scale(box->axes, 1 / length), *axes = &shortened;
    Lanes size = box->half_size * length;
    Lanes3 faces = {{lanes_cross(axes->y, axes->z), lanes_cross(axes->z, axes->x),
                     lanes_cross(axes->x, axes->y)}};
    /* Lane n of these is for face n. */
    Lanes3 rows = transpose(&faces);
    Lanes heights = lanes_abs(lanes3_combine(&rows, axes->x)) * size[0] +
                    lanes_abs(lanes3_combine(&rows, axes->y)) * size[1] +
                    lanes_abs(lanes3_combine(&rows, axes->z)) * size[2];
    Lanes paces = travel ? 1 / lanes3_combine(&rows, *travel) : heights;
    ROLLED for (int i = 0; i < 3; i++) {
        Lanes3 normal = lanes3_spread(faces.raw[i]);
        Lanes along = lanes3_dot(offset, normal),
              reach = lanes3_dot(half, lanes3_abs(&normal)) + heights[i];
        if (travel)
            try_axis(window, along, reach, paces[i]);
        else
            open &= ~lanes_bits(lanes_abs(along) > reach);
    }
    open &= window_open(window);
    ROLLED for (int i = 0, j = 1, k = 2; i < 3 && open; j = k, k = i++) {
        /* The three axes that are square to this edge and to an axis of the space. */
        Lanes3 edge = lanes3_spread(axes->raw[i]), span = lanes3_abs(&edge),
               along = lanes3_cross(edge, offset);
        Lanes own = lanes_abs(faces.raw[k]) * size[j] + lanes_abs(faces.raw[j]) * size[k];
        Lanes3 reach = {{half.z * span.y + half.y * span.z + own[0],
                         half.x * span.z + half.z * span.x + own[1],
                         half.y * span.x + half.x * span.y + own[2]}};
        if (travel) {
            paces = 1 / lanes_cross(axes->raw[i], *travel);
            try_axis(window, along.x, reach.x, paces[0]);
            try_axis(window, along.y, reach.y, paces[1]);
            try_axis(window, along.z, reach.z, paces[2]);
            open &= window_open(window);
        } else {
            open &= ~lanes_bits((lanes_abs(along.x) > reach.x) | (lanes_abs(along.y) > reach.y) |
                                (lanes_abs(along.z) > reach.z));
        }
    }
    return open;
}
