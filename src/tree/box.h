/* An AABB in floats, with x, y and z in the first three lanes. */
#pragma once
#include "math/bounds.h"
#include "tree/tree.h"

typedef struct {
    Lanes min, max;
} TreeBox;

#define TREE_BOX_EMPTY ((TreeBox){lanes_splat(INFINITY), lanes_splat(-INFINITY)})

static inline TreeBox tree_box_union(TreeBox a, TreeBox b) {
    return (TreeBox){lanes_min(a.min, b.min), lanes_max(a.max, b.max)};
}

static inline TreeBox tree_box_include(TreeBox box, Lanes point) {
    return tree_box_union(box, (TreeBox){point, point});
}

/* Half of its surface, which is in proportion to the chance that a ray meets it. */
static inline float tree_box_area(TreeBox box) {
    Lanes size = lanes_max(lanes_splat(0), box.max - box.min);
    Lanes sides = size * __builtin_shufflevector(size, size, 1, 2, 0, 3);
    return sides[0] + sides[1] + sides[2];
}

/* The largest size among x, y and z, in those three lanes. */
static inline Lanes lanes_largest(Lanes v) {
    v = lanes_abs(v);
    return lanes_max(lanes_max(v, __builtin_shufflevector(v, v, 1, 2, 0, 3)),
                     __builtin_shufflevector(v, v, 2, 0, 1, 3));
}

static inline int tree_longest_axis(Lanes size) {
    return size[2] > size[0] && size[2] > size[1] ? 2 : size[1] > size[0];
}

SHARED Vec3 lanes_to_vec3(Lanes point) {
    return vec3_make(point[0], point[1], point[2]);
}

SHARED Lanes lanes_from_vec3(Vec3 point) {
    return (Lanes){(float)point.x, (float)point.y, (float)point.z, 0};
}

static inline Bounds tree_box_widen(TreeBox box) {
    return (Bounds){lanes_to_vec3(box.min), lanes_to_vec3(box.max)};
}

/* Swaps rows and columns. */
static inline void lanes_transpose(Lanes rows[4]) {
    Lanes low_01 = __builtin_shufflevector(rows[0], rows[1], 0, 4, 1, 5);
    Lanes low_23 = __builtin_shufflevector(rows[2], rows[3], 0, 4, 1, 5);
    Lanes high_01 = __builtin_shufflevector(rows[0], rows[1], 2, 6, 3, 7);
    Lanes high_23 = __builtin_shufflevector(rows[2], rows[3], 2, 6, 3, 7);
    rows[0] = __builtin_shufflevector(low_01, low_23, 0, 1, 4, 5);
    rows[1] = __builtin_shufflevector(low_01, low_23, 2, 3, 6, 7);
    rows[2] = __builtin_shufflevector(high_01, high_23, 0, 1, 4, 5);
    rows[3] = __builtin_shufflevector(high_01, high_23, 2, 3, 6, 7);
}

/* The box around four boxes that lie side by side in lanes, as those of a node do. */
static inline TreeBox tree_box_around(const Lanes3 bounds[2]) {
    Lanes low[4] = {bounds[0].x, bounds[0].y, bounds[0].z};
    Lanes high[4] = {bounds[1].x, bounds[1].y, bounds[1].z};
    lanes_transpose(low);
    lanes_transpose(high);
    return (TreeBox){lanes_min(lanes_min(low[0], low[1]), lanes_min(low[2], low[3])),
                     lanes_max(lanes_max(high[0], high[1]), lanes_max(high[2], high[3]))};
}

/* The reverse: lays four boxes side by side. */
static inline void tree_boxes_store(const TreeBox boxes[4], Lanes3 bounds[2]) {
    Lanes low[4] = {boxes[0].min, boxes[1].min, boxes[2].min, boxes[3].min};
    Lanes high[4] = {boxes[0].max, boxes[1].max, boxes[2].max, boxes[3].max};
    lanes_transpose(low);
    lanes_transpose(high);
    bounds[0] = (Lanes3){{low[0], low[1], low[2]}};
    bounds[1] = (Lanes3){{high[0], high[1], high[2]}};
}

/* As tree_box_area, for each child. */
static inline Lanes tree_child_areas(const Lanes3 bounds[2]) {
    Lanes3 size = lanes3_sub(bounds[1], bounds[0]);
    Lanes areas = size.x * size.y + size.y * size.z + size.z * size.x;
    return lanes_select(size.x >= 0, areas, lanes_splat(0));
}

static inline float lanes_sum(Lanes values) {
    return (values[0] + values[1]) + (values[2] + values[3]);
}
