#include "character/sieve.h"

/* What floats may lose, for each metre of the distances that go into a test. */
#define FLOAT_ERROR 1e-6f

static inline Lanes narrow(Vec3 v) {
    return (Lanes){(float)v.x, (float)v.y, (float)v.z};
}

static inline Lanes3 spread(Lanes v) {
    return (Lanes3){{lanes_splat(v[0]), lanes_splat(v[1]), lanes_splat(v[2])}};
}

void sieve_enter(Quartet *quartets, uint32_t index, const Convex *piece) {
    /* A hull is left to its planes. */
    Lanes high = lanes_splat(INFINITY), low = -high;
    if (!piece->hull) {
        Lanes first = narrow(piece->points[0]), second = narrow(piece->points[piece->count / 2]),
              last = narrow(piece->points[piece->count - 1]);
        low = lanes_min(lanes_min(first, second), last) - (float)piece->radius;
        high = lanes_max(lanes_max(first, second), last) + (float)piece->radius;
    }
    Quartet *quartet = &quartets[index / 4];
    for (int axis = 0; axis < 3; axis++) {
        ((float *)&quartet->low.raw[axis])[index % 4] = low[axis];
        ((float *)&quartet->high.raw[axis])[index % 4] = high[axis];
    }
    for (int side = 0; side < 2; side++) sieve_fence_in(quartets, index, side, VEC3_ZERO, 0);
}

uint32_t sieve_pieces(const Quartet *quartets, uint32_t count, const Capsule *capsule, Vec3 travel,
                      double margin, Candidate *candidates) {
    Lanes bottom = narrow(capsule->bottom), axis = narrow(capsule->axis), move = narrow(travel);
    Lanes sizes = lanes_abs(bottom) + lanes_abs(axis) + lanes_abs(move), zero = {0};
    Lanes reach = lanes_splat((float)(capsule->radius + margin) * (1 + FLOAT_ERROR) +
                              FLOAT_ERROR * (sizes[0] + sizes[1] + sizes[2]));
    Lanes3 low = spread(bottom + lanes_min(axis, zero) + lanes_min(move, zero) - reach),
           high = spread(bottom + lanes_max(axis, zero) + lanes_max(move, zero) + reach);
    int side = fence_for(capsule);
    Candidate *next = candidates;
    for (uint32_t first = 0; first < count; first += 4) {
        const Quartet *quartet = quartets++;
        LaneMask is_near = (quartet->low.x <= high.x) & (low.x <= quartet->high.x) &
                           (quartet->low.y <= high.y) & (low.y <= quartet->high.y) &
                           (quartet->low.z <= high.z) & (low.z <= quartet->high.z);
        if (!lanes_bits(is_near)) continue;
        const Fence *fence = &quartet->fences[side];
        Lanes room = lanes3_dot(fence->normals, spread(bottom)) - (fence->offsets + reach) +
                     lanes_min(lanes3_dot(fence->normals, spread(axis)), zero);
        Lanes closing = lanes_max(-lanes3_dot(fence->normals, spread(move)), zero);
        unsigned open = lanes_bits(is_near & (room <= closing));
        if (!open) continue;
        /* With no room and no closing that is 0 / 0, which lanes_max turns into zero. */
        Lanes times = lanes_max(zero, lanes_max(room, zero) / closing);
        for (; open; open &= open - 1) {
            unsigned lane = __builtin_ctz(open);
            if (first + lane < count) *next++ = (Candidate){times[lane], first + lane};
        }
    }
    return next - candidates;
}
