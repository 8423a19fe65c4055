/* One moving box against four that are square to the axes, by separating axes (Gottschalk, Lin and
 * Manocha, "OBBTree", 1996). A vector here is held in lanes 0 to 2. */
#pragma once
#include "geometry/window.h"

/* Under an affine map a box is a parallelepiped, so the axes need be neither unit nor square. */
typedef struct {
    Lanes center, half_size;
    Lanes3 axes;
} Obb;

/* How motion and distance look in the space of the four boxes. */
typedef struct {
    Lanes travel, pace; /* pace is 1 / travel */
    Lanes stretch;      /* how far a metre can reach along each axis */
    float squareness;   /* 1 where the axes are at right angles in metres, less where they lean */
} ObbSpace;

static inline Lanes lanes3_combine(const Lanes3 *columns, Lanes weights) {
    return columns->x * weights[0] + columns->y * weights[1] + columns->z * weights[2];
}

static inline float lanes_total(Lanes v) {
    return fabsf(v[0]) + fabsf(v[1]) + fabsf(v[2]);
}

/* Each coordinate in all four lanes. */
static inline Lanes3 lanes3_spread(Lanes v) {
    return (Lanes3){{lanes_splat(v[0]), lanes_splat(v[1]), lanes_splat(v[2])}};
}

static inline Lanes3 lanes3_abs(const Lanes3 *v) {
    return (Lanes3){{lanes_abs(v->x), lanes_abs(v->y), lanes_abs(v->z)}};
}

/* Lanes 1, 2 and 0. */
static inline Lanes lanes_cycle(Lanes v) {
    return __builtin_shufflevector(v, v, 1, 2, 0, 3);
}

static inline Lanes lanes_cross(Lanes a, Lanes b) {
    return lanes_cycle(a * lanes_cycle(b) - lanes_cycle(a) * b);
}

static inline Obb obb_transform(const Obb *box, const Lanes3 *map) {
    return (Obb){lanes3_combine(map, box->center),
                 box->half_size,
                 {{lanes3_combine(map, box->axes.x), lanes3_combine(map, box->axes.y),
                   lanes3_combine(map, box->axes.z)}}};
}

/* Half the size of its AABB. */
static inline Lanes obb_extent(const Obb *box) {
    Lanes3 spread = lanes3_abs(&box->axes);
    return lanes3_combine(&spread, box->half_size);
}

/* Sets `stretch` and `squareness` from what a metre along x, y and z becomes in the space. */
void obb_space_measure(ObbSpace *space, const Lanes3 *metres);

/* When the AABB of `center` and `extent` overlaps each of the boxes, from time 0 to `limit`. */
static inline Window aabb_sweep(const Lanes3 boxes[2], Lanes center, Lanes extent, Lanes pace,
                                float limit) {
    Lanes low = center - extent, high = center + extent;
    Window window = {lanes_splat(0), lanes_splat(limit)};
    window_narrow(&window, (boxes[0].x - high[0]) * pace[0], (boxes[1].x - low[0]) * pace[0]);
    window_narrow(&window, (boxes[0].y - high[1]) * pace[1], (boxes[1].y - low[1]) * pace[1]);
    window_narrow(&window, (boxes[0].z - high[2]) * pace[2], (boxes[1].z - low[2]) * pace[2]);
    return window;
}

/* The least distance in metres from that AABB to each of the boxes; negative where they overlap. */
static inline Lanes aabb_distance(const Lanes3 boxes[2], Lanes center, Lanes extent,
                                  const ObbSpace *space) {
    Lanes low = center - extent, high = center + extent, metres = 1 / space->stretch;
    Lanes x = lanes_max(boxes[0].x - high[0], low[0] - boxes[1].x) * metres[0];
    Lanes y = lanes_max(boxes[0].y - high[1], low[1] - boxes[1].y) * metres[1];
    Lanes z = lanes_max(boxes[0].z - high[2], low[2] - boxes[1].z) * metres[2];
    Lanes zero = lanes_splat(0), widest = lanes_max(lanes_max(x, y), z);
    Lanes3 gap = {{lanes_max(zero, x), lanes_max(zero, y), lanes_max(zero, z)}};
    Lanes diagonal = lanes_sqrt(lanes3_dot(gap, gap) * space->squareness);
    return lanes_max(widest, diagonal + lanes_min(zero, widest));
}

/* Tries the twelve axes that the AABB tests leave, with the boxes grown by `growth`, and gives the
 * bits of `open` that are not ruled out. With a `travel`, it narrows the window to the overlap. */
unsigned obb_sweep(const Lanes3 boxes[2], Lanes growth, const Obb *box, const Lanes *travel,
                   unsigned open, Window *window);
