/* A sphere or a capsule as the boxes of a node see it. Vectors are held in lanes 0 to 2. */
#pragma once
#include "collide/packets.h"
#include "geometry/approach.h"

/* Its roundness counts for boxes up to this many times the slack of its AABB. */
#define SLACK_WORTH 8

/* Paces and reaches are kept finite, so that no time is NaN. */
#define LARGEST 1e37f

typedef struct {
    /* In the space of the boxes. */
    Lanes center, extent; /* of its axis, with padding */
    Lanes stretch, pace;
    Lanes front, back; /* the corners of its AABB that lead and trail */
    uint32_t ahead[3]; /* for each axis, the byte offset of the faces that it meets first */
    uint32_t behind[3];
    /* In that space with each axis scaled to metres. */
    Lanes scale, travel, half_axis;
    float padding;
    float lean;           /* a metre may be this long there, where the axes are not square */
    float inverse_square; /* of half_axis */
    float slack;          /* roughly, by how much the AABB of its axis is the larger */
    float reach, worth;
} RoundView;

static inline void view_set_reach(RoundView *view, float reach) {
    /* A leaf may bound only part of a triangle, so boxes say nothing about a depth. */
    view->reach = reach = reach > 0 ? reach : 0;
    view->worth = SLACK_WORTH * (reach + view->slack);
    Lanes lead = lanes_copy_sign(
        lanes_min(lanes_splat(LARGEST), view->extent + view->stretch * reach), view->pace);
    view->front = view->center + lead;
    view->back = view->center - lead;
}

/* `metres` is what a metre along each of the probe's axes is in the space of the boxes. `travel`
 * is along the probe's axes, and it reaches `half_length` along the second. */
static inline void view_begin(RoundView *view, const Lanes3 *metres, Lanes center, Lanes padding,
                              Lanes travel, float half_length, float reach) {
    ObbSpace space;
    obb_space_measure(&space, metres);
    Lanes path = lanes3_combine(metres, travel), half_axis = metres->y * half_length;
    view->center = center;
    view->extent = lanes_abs(half_axis) + padding;
    view->stretch = space.stretch;
    view->pace = lanes_copy_sign(lanes_min(lanes_splat(LARGEST), lanes_abs(1 / path)), path);
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t side = (uint32_t)((LaneMask)path)[i] >> 31;
        view->ahead[i] = sizeof(Lanes) * i + sizeof(Lanes3) * side;
        view->behind[i] = sizeof(Lanes) * i + sizeof(Lanes3) * !side;
    }
    view->scale = 1 / space.stretch;
    view->travel = path * view->scale;
    view->half_axis = half_axis * view->scale;
    view->padding = lanes_total(padding * view->scale);
    view->lean = 1 / sqrtf(space.squareness);
    view->inverse_square = 1 / (half_length * half_length + 1e-30f);
    view->slack = lanes_total(view->half_axis) - half_length;
    view_set_reach(view, reach);
}

static inline Lanes3 clamp_to_boxes(Lanes3 point, Lanes3 low, Lanes3 high) {
    return (Lanes3){{lanes_min(lanes_max(point.x, low.x), high.x),
                     lanes_min(lanes_max(point.y, low.y), high.y),
                     lanes_min(lanes_max(point.z, low.z), high.z)}};
}

/* The point of the axis that is nearest to another, both as seen from its centre. */
static inline Lanes3 view_point_near(const RoundView *view, Lanes3 point, float weight) {
    Lanes3 half = lanes3_spread(view->half_axis);
    Lanes along = lanes3_dot(point, half) * (view->inverse_square * weight);
    return lanes3_scale(half, lanes_min(lanes_splat(1), lanes_max(lanes_splat(-1), along)));
}

static inline Lanes gap_along(Lanes low, Lanes high, float half) {
    return lanes_max(lanes_splat(0), low - fabsf(half)) +
           lanes_min(lanes_splat(0), high + fabsf(half));
}

/* One stride along about the shortest way to each box, from where their AABBs meet. */
static inline void view_approach(const RoundView *view, const Lanes3 boxes[2], Approach *approach) {
    Lanes3 travel = lanes3_spread(view->travel), half = lanes3_spread(view->half_axis);
    Lanes3 center = lanes3_spread(view->center), scale = lanes3_spread(view->scale);
    Lanes3 shift = lanes3_scale(travel, approach->time);
    Lanes3 low = lanes3_sub(lanes3_multiply(lanes3_sub(boxes[0], center), scale), shift);
    Lanes3 high = lanes3_sub(lanes3_multiply(lanes3_sub(boxes[1], center), scale), shift);
    Lanes3 way;
    Lanes apart;
    if (view->slack <= 1e-3f * view->reach) {
        way = (Lanes3){{gap_along(low.x, high.x, view->half_axis[0]),
                        gap_along(low.y, high.y, view->half_axis[1]),
                        gap_along(low.z, high.z, view->half_axis[2])}};
        apart = lanes3_dot(way, way);
    } else {
        way = clamp_to_boxes(view_point_near(view, lanes3_add(low, high), 0.5f), low, high);
        way = lanes3_sub(way, view_point_near(view, way, 1));
        apart = lanes_min(way.x * low.x, way.x * high.x) +
                lanes_min(way.y * low.y, way.y * high.y) +
                lanes_min(way.z * low.z, way.z * high.z) - lanes_abs(lanes3_dot(way, half));
    }
    Lanes length = axis_length(way);
    approach_narrow(approach, apart - view->padding * length, lanes3_dot(way, travel),
                    length * view->lean, view->reach);
    approach->distance =
        lanes_select(approach->distance > 0, approach->distance, lanes_splat(-INFINITY));
}

static inline LaneMask time_to_faces(const Lanes3 boxes[2], uint32_t offset, float from,
                                     float pace) {
    return (LaneMask)((*(const Lanes *)((const char *)boxes + offset) - from) * pace);
}

/* Which of four boxes its AABB meets by the time `limit`, and from when until when. */
static inline LaneMask view_sweep(const RoundView *view, const Lanes3 boxes[2], float limit,
                                  Window *window) {
    LaneMask enter = {0}, exit = (LaneMask)lanes_splat(limit);
#pragma GCC unroll 9
    for (int i = 0; i < 3; i++) {
        enter = integers_max(enter,
                             time_to_faces(boxes, view->ahead[i], view->front[i], view->pace[i]));
        exit =
            integers_min(exit, time_to_faces(boxes, view->behind[i], view->back[i], view->pace[i]));
    }
    *window = (Window){(Lanes)enter, (Lanes)exit};
    return enter <= exit;
}

/* Which of four boxes are small enough for view_approach to be worth its time. */
static inline LaneMask view_finds_small(const RoundView *view, const Lanes3 boxes[2]) {
    Lanes3 size = lanes3_sub(boxes[1], boxes[0]);
    return lanes3_combine(&size, view->scale) < view->worth;
}
