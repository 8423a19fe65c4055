#include "collide/shadows.h"

/* Of four boxes on the axes of the first tree and on those of the second, in metres. */
typedef struct {
    Lanes middles[6], halves[6];
} Shadows;

static void cast_shadows(Shadows *shadows, const View views[2], uint32_t side,
                         const Lanes3 boxes[2]) {
    const View *own = &views[side], *other = &views[side ^ 1];
    Lanes3 middle = lanes3_scale(lanes3_add(boxes[0], boxes[1]), lanes_splat(0.5f));
    Lanes3 half = lanes3_sub(boxes[1], middle);
#pragma GCC unroll 9
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t here = 3 * side + i, there = 3 * (side ^ 1) + i;
        Lanes metres = lane_at(&own->metres_per_unit, i);
        shadows->middles[here] = middle.raw[i] * metres;
        shadows->halves[here] = (half.raw[i] + own->padding) * metres;
        const Lanes3 *linear = &other->linear;
        Lanes3 row = {{lane_at(&linear->x, i), lane_at(&linear->y, i), lane_at(&linear->z, i)}};
        metres = lane_at(&other->metres_per_unit, i);
        shadows->middles[there] = (lanes3_dot(row, middle) + lane_at(&other->origin, i)) * metres;
        shadows->halves[there] = lanes3_dot(lanes3_abs(&row), half) * metres;
    }
}

unsigned shadows_meet(const View views[2], const Choice choices[2], float reach, Lanes gaps[4]) {
    Shadows shadows[2];
    ROLLED for (uint32_t side = 0; side < 2; side++)
        cast_shadows(&shadows[side], views, side, choices[side].node->bounds);
    unsigned near = 0;
    for (unsigned rest = choices[0].children; rest; rest &= rest - 1) {
        uint32_t child = __builtin_ctz(rest);
        Lanes gap = lanes_splat(-FLT_MAX);
#pragma GCC unroll 9
        for (int i = 0; i < 6; i++) {
            Lanes apart = lanes_abs(shadows[1].middles[i] - lane_at(&shadows->middles[i], child));
            gap =
                lanes_max(gap, apart - shadows[1].halves[i] - lane_at(&shadows->halves[i], child));
        }
        gaps[child] = gap;
        near |= (lanes_bits(gap <= reach) & choices[1].children) << 4 * child;
    }
    return near;
}

bool shadows_are_parted(const View *view, const Packet *own, const Packet *other, float reach) {
    Lanes first = lane_of(&own->corners[0], 0);
    Lanes axis =
        lanes_cross(lane_of(&own->corners[1], 0) - first, lane_of(&own->corners[2], 0) - first);
    axis /= lanes_total(axis); /* or the products below could overflow */
    /* Four dot products: the axis in the other's space, and how far apart they must be along it. */
    Lanes terms[4] = {axis * view->linear.x, axis * view->linear.y, axis * view->linear.z,
                      lanes_abs(axis) * (view->side->space.stretch * reach + view->padding)};
    lanes_transpose(terms);
    Lanes turned = terms[0] + terms[1] + terms[2];
    Span near = span_of(own->corners, lanes3_spread(axis));
    Span far = span_of(other->corners, lanes3_spread(turned));
    Lanes ends[4] = {near.low, -near.high, far.low, -far.high};
    lanes_transpose(ends);
    Lanes least = lanes_min(lanes_min(lanes_min(ends[0], ends[1]), ends[2]), ends[3]);
    Lanes shifts = axis * view->origin;
    float shift = shifts[0] + shifts[1] + shifts[2], room = turned[3];
    return (least[2] + least[1] + shift > room) | (least[0] + least[3] - shift > room);
}
