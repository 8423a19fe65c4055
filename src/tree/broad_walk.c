/* Both children of a node are tested at once, and with no branch: wasm has none to spare here. */
#include "math/twins.h"
#include "tree/broad.h"

/* A walk's box, in both lanes. */
typedef struct {
    Twins low[3], high[3], inverse[3];
} Box;

/* When the box enters each of two others. It meets those that it enters by `exit`. A box that
 * stands still gives how far apart they are instead. */
static inline Twins enter(const Box *box, bool is_still, const Bounds *a, const Bounds *b,
                          Twins *exit) {
    Twins entry = twins_splat(is_still ? -INFINITY : 0);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        Twins ahead = (Twins){a->min.raw[i], b->min.raw[i]} - box->high[i];
        Twins behind = (Twins){a->max.raw[i], b->max.raw[i]} - box->low[i];
        if (is_still) {
            entry = twins_max(entry, twins_max(ahead, -behind));
        } else {
            entry = twins_max(entry, twins_min(ahead * box->inverse[i], behind * box->inverse[i]));
            *exit = twins_min(*exit, twins_max(ahead * box->inverse[i], behind * box->inverse[i]));
        }
    }
    return entry;
}

void broad_walk(BroadWalk *walk, const BroadTree *tree, Vec3 center, Vec3 half_size, Vec3 travel,
                double limit) {
    walk->count = tree->leaf_count > 0;
    walk->nodes = tree->nodes.items;
    walk->center = center;
    /* The padding also keeps a ray that runs along a box's face from meeting 0 times infinity. */
    walk->half_size = vec3_add(
        half_size, vec3_splat(1e-7 + 1e-14 * (fabs(center.x) + fabs(center.y) + fabs(center.z))));
    walk->limit = limit;
    walk->tags = BROAD_ANY;
    walk->is_still = vec3_is_zero(travel);
    walk->inverse =
        walk->is_still ? VEC3_ZERO : vec3_make(1 / travel.x, 1 / travel.y, 1 / travel.z);
    walk->stack[0].node = tree->root;
    walk->stack[0].entry = 0;
}

void broad_walk_bounds(BroadWalk *walk, const BroadTree *tree, const Bounds *bounds) {
    broad_walk(walk, tree, bounds_center(bounds), bounds_half_size(bounds), VEC3_ZERO, 1);
}

static inline __attribute__((always_inline)) void *descend(BroadWalk *walk, bool is_still) {
    Box box;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        box.low[i] = twins_splat(walk->center.raw[i] - walk->half_size.raw[i]);
        box.high[i] = twins_splat(walk->center.raw[i] + walk->half_size.raw[i]);
        box.inverse[i] = twins_splat(walk->inverse.raw[i]);
    }
    const BroadNode *nodes = walk->nodes;
    double limit = is_still ? 0 : walk->limit;
    uint32_t count = walk->count;
    while (count > 0) {
        const BroadNode *node = &nodes[walk->stack[--count].node];
        if (walk->stack[count].entry > limit || !broad_tags_meet(node->tags, walk->tags)) continue;
        Twins exit = twins_splat(limit);
        if (node->height == 0) {
            /* A leaf that is the root has had no test yet. */
            if (node->parent == NONE) {
                Twins entry = enter(&box, is_still, &node->bounds, &node->bounds, &exit);
                if (entry[0] > exit[0]) break;
            }
            walk->count = count;
            return node->item;
        }
        Twins entry = enter(&box, is_still, &nodes[node->children[0]].bounds,
                            &nodes[node->children[1]].bounds, &exit);
        /* The nearer child goes on top. Both are written, and only those that it meets are kept. */
        uint32_t meets_first = entry[0] <= exit[0], meets_second = entry[1] <= exit[1];
        uint32_t is_first_nearer = entry[0] <= entry[1];
        uint32_t first = count + (meets_second & (is_first_nearer | !meets_first)),
                 second = count + (first == count);
        walk->stack[first].node = node->children[0];
        walk->stack[first].entry = entry[0];
        walk->stack[second].node = node->children[1];
        walk->stack[second].entry = entry[1];
        count += meets_first + meets_second;
    }
    walk->count = 0;
    return NULL;
}

void *broad_next(BroadWalk *walk) {
    if (walk->count == 0) return NULL;
    return walk->is_still ? descend(walk, true) : descend(walk, false);
}
