#include "geometry/obb.h"

OUT_OF_LINE void obb_space_measure(ObbSpace *space, const Lanes3 *metres) {
    Lanes3 next = {{lanes_cycle(metres->x), lanes_cycle(metres->y), lanes_cycle(metres->z)}};
    Lanes stretch = lanes_sqrt(lanes3_dot(*metres, *metres));
    Lanes cosines = lanes_abs(lanes3_dot(*metres, next)) / (stretch * lanes_cycle(stretch));
    space->stretch = stretch;
    space->squareness = 1 / (1 + cosines[0] + cosines[1] + cosines[2]);
}

static Lanes cross(Lanes a, Lanes b) {
    return lanes_cycle(a * lanes_cycle(b) - lanes_cycle(a) * b);
}

/* In lanes 0 to 2 alike. */
static Lanes dot(Lanes a, Lanes b) {
    Lanes product = a * b, next = lanes_cycle(product);
    return product + next + lanes_cycle(next);
}

unsigned obb_sweep(const Lanes3 boxes[2], Lanes growth, const Obb *box, const Lanes *travel,
                   unsigned open, Window *window) {
    Lanes3 offset = lanes3_scale(lanes3_add(boxes[0], boxes[1]), lanes_splat(0.5f));
    Lanes3 half = lanes3_add(lanes3_sub(boxes[1], offset), lanes3_spread(growth));
    offset = lanes3_sub(offset, lanes3_spread(box->center));
    Lanes edge = box->axes.x, second = box->axes.y, third = box->axes.z, size = box->half_size;
    Lanes normal = cross(second, third), next = cross(third, edge), last = cross(edge, second);
    /* Each round tries one face, and the three axes square to the edge that leaves it. */
    ROLLED for (int round = 0; round < 3 && open; round++) {
        Lanes span = lanes_abs(edge), own = lanes_abs(last) * size[1] + lanes_abs(next) * size[2];
        Lanes height = lanes_abs(dot(normal, edge)) * size[0] +
                       lanes_abs(dot(normal, second)) * size[1] +
                       lanes_abs(dot(normal, third)) * size[2];
        Lanes offsets[4] = {
            offset.z * edge[1] - offset.y * edge[2], offset.x * edge[2] - offset.z * edge[0],
            offset.y * edge[0] - offset.x * edge[1], lanes3_combine(&offset, normal)};
        Lanes reaches[4] = {half.z * span[1] + half.y * span[2] + own[0],
                            half.x * span[2] + half.z * span[0] + own[1],
                            half.y * span[0] + half.x * span[1] + own[2],
                            lanes3_combine(&half, lanes_abs(normal)) + height[0]};
        if (travel) {
            Lanes speeds = cross(edge, *travel);
            speeds[3] = dot(normal, *travel)[0];
            Lanes paces = 1 / speeds;
            for (int i = 0; i < 4; i++)
                window_narrow(window, (offsets[i] - reaches[i]) * paces[i],
                              (offsets[i] + reaches[i]) * paces[i]);
            open &= window_open(window);
        } else {
            LaneMask is_apart = {0};
            for (int i = 0; i < 4; i++) is_apart |= lanes_abs(offsets[i]) > reaches[i];
            open &= ~lanes_bits(is_apart);
        }
        Lanes spare = edge;
        edge = second, second = third, third = spare;
        spare = normal;
        normal = next, next = last, last = spare;
        size = lanes_cycle(size);
    }
    return open;
}
