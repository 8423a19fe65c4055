#include "character/sieve.h"

#include "geometry/obb.h"
#include "tree/box.h"

/* What floats may lose, for each metre of the distances that go into a test. */
#define FLOAT_ERROR 1e-6f

static inline float least_of(Lanes v) {
    v = lanes_min(v, __builtin_shufflevector(v, v, 2, 3, 0, 1));
    return lanes_min(v, __builtin_shufflevector(v, v, 1, 0, 3, 2))[0];
}

void sieve_enter(Cluster *clusters, uint32_t index, const Boxes *boxes, LaneMask is_used) {
    Quartet *quartet = sieve_quartet(clusters, index);
    Boxes *around = &clusters[index / 4].boxes;
    ROLLED for (int axis = 0; axis < 3; axis++) {
        Lanes low = lanes_select(is_used, boxes->low.raw[axis], lanes_splat(INFINITY)),
              high = lanes_select(is_used, boxes->high.raw[axis], lanes_splat(-INFINITY));
        quartet->boxes.low.raw[axis] = low;
        quartet->boxes.high.raw[axis] = high;
        ((float *)&around->low.raw[axis])[index % 4] = least_of(low);
        ((float *)&around->high.raw[axis])[index % 4] = -least_of(-high);
    }
    quartet->fences[0] = quartet->fences[1] = (Fence){0};
    quartet->made = 0;
}

/* A capsule's move, in all four lanes. */
typedef struct {
    Boxes boxes;               /* of its axis */
    Lanes3 bottom, axis, back; /* the last is minus the travel */
    Lanes reach;
    int side;
} Stroke;

static inline Lanes square_gap(const Boxes *a, const Boxes *b, int axis) {
    Lanes gap =
        lanes_max(a->low.raw[axis] - b->high.raw[axis], b->low.raw[axis] - a->high.raw[axis]);
    gap = lanes_max(gap, (Lanes){0});
    return gap * gap;
}

static inline LaneMask is_in_reach(const Boxes *boxes, const Stroke *stroke) {
    return square_gap(boxes, &stroke->boxes, 0) + square_gap(boxes, &stroke->boxes, 1) +
               square_gap(boxes, &stroke->boxes, 2) <=
           stroke->reach * stroke->reach;
}

/* Out of line, so that the stroke stays in memory: there are too few registers for it. */
OUT_OF_LINE static Candidate *sift_quartet(const Quartet *quartet, const Stroke *stroke,
                                           uint32_t first, Candidate *next) {
    const Fence *fence = &quartet->fences[stroke->side];
    Lanes zero = {0};
    Lanes room = lanes3_dot(fence->normals, stroke->bottom) - (fence->offsets + stroke->reach) +
                 lanes_min(lanes3_dot(fence->normals, stroke->axis), zero);
    Lanes closing = lanes_max(lanes3_dot(fence->normals, stroke->back), zero);
    unsigned open = lanes_bits(is_in_reach(&quartet->boxes, stroke) & (room <= closing));
    if (!open) return next;
    /* With no room and no closing that is 0 / 0, which lanes_max turns into zero. */
    Lanes times = lanes_max(zero, lanes_max(room, zero) / closing);
    for (int lane = 0; lane < 4; lane++) {
        *next = (Candidate){times[lane], first + lane};
        next += open >> lane & 1;
    }
    return next;
}

uint32_t sieve_pieces(const Cluster *clusters, uint32_t count, const Capsule *capsule, Vec3 travel,
                      double margin, Candidate *candidates) {
    Lanes bottom = lanes_from_vec3(capsule->bottom), axis = lanes_from_vec3(capsule->axis),
          move = lanes_from_vec3(travel), zero = {0};
    Lanes sizes = lanes_abs(bottom) + lanes_abs(axis) + lanes_abs(move);
    Lanes reach = lanes_splat((float)(capsule->radius + margin) * (1 + FLOAT_ERROR) +
                              FLOAT_ERROR * (sizes[0] + sizes[1] + sizes[2]));
    Stroke stroke = {{lanes3_spread(bottom + lanes_min(axis, zero) + lanes_min(move, zero)),
                      lanes3_spread(bottom + lanes_max(axis, zero) + lanes_max(move, zero))},
                     lanes3_spread(bottom),
                     lanes3_spread(axis),
                     lanes3_spread(-move),
                     reach,
                     fence_for(capsule)};
    Candidate *next = candidates;
    for (uint32_t first = 0; first < count; first += 4, clusters++) {
        for (unsigned near = lanes_bits(is_in_reach(&clusters->boxes, &stroke)); near;
             near &= near - 1) {
            unsigned at = __builtin_ctz(near);
            if (first + at < count)
                next = sift_quartet(&clusters->quartets[at], &stroke, 4 * (first + at), next);
        }
    }
    return next - candidates;
}
