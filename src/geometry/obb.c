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

static float dot(Lanes a, Lanes b) {
    Lanes product = a * b;
    return product[0] + product[1] + product[2];
}

static inline void try_axis(Window *window, bool is_moving, Lanes offset, Lanes reach, float pace) {
    if (is_moving)
        window_narrow(window, (offset - reach) * pace, (offset + reach) * pace);
    else
        window->exit =
            lanes_select(lanes_abs(offset) > reach, lanes_splat(-INFINITY), window->exit);
}

void obb_sweep(const Lanes3 boxes[2], Lanes growth, const Obb *box, const Lanes *travel,
               Window *window) {
    Lanes3 offset, half;
    for (int i = 0; i < 3; i++) {
        offset.raw[i] = (boxes[0].raw[i] + boxes[1].raw[i]) * 0.5f - box->center[i];
        half.raw[i] = (boxes[1].raw[i] - boxes[0].raw[i]) * 0.5f + growth[i];
    }
    const Lanes *axes = box->axes.raw;
    Lanes faces[3] = {cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])};
    Lanes x = axes[0] * box->half_size[0], y = axes[1] * box->half_size[1];
    Lanes z = axes[2] * box->half_size[2];
    Window found = *window;
    for (int i = 0; i < 3; i++) {
        Lanes normal = faces[i];
        float own = fabsf(dot(normal, x)) + fabsf(dot(normal, y)) + fabsf(dot(normal, z));
        try_axis(&found, travel, lanes3_combine(&offset, normal),
                 lanes3_combine(&half, lanes_abs(normal)) + own,
                 travel ? 1 / dot(normal, *travel) : 0);
    }
    for (int i = 0, j = 1, k = 2; i < 3 && window_open(&found); j = k, k = i++) {
        /* Lane n is for the axis that is square to this edge and to axis n of the space. */
        Lanes edge = axes[i], size = lanes_abs(edge);
        Lanes own =
            lanes_abs(faces[k]) * box->half_size[j] + lanes_abs(faces[j]) * box->half_size[k];
        Lanes pace = travel ? 1 / cross(edge, *travel) : edge;
        try_axis(&found, travel, offset.z * edge[1] - offset.y * edge[2],
                 half.z * size[1] + half.y * size[2] + own[0], pace[0]);
        try_axis(&found, travel, offset.x * edge[2] - offset.z * edge[0],
                 half.x * size[2] + half.z * size[0] + own[1], pace[1]);
        try_axis(&found, travel, offset.y * edge[0] - offset.x * edge[1],
                 half.y * size[0] + half.x * size[1] + own[2], pace[2]);
    }
    *window = found;
}
