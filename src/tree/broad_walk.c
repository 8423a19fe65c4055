#include "tree/broad.h"

/* When the walk's box meets `bounds`, or infinity. A still one gives how far apart they are
 * instead. */
static inline double entry_into(const BroadWalk *walk, const Bounds *bounds) {
    Vec3 low = vec3_sub(bounds->min, walk->center), high = vec3_sub(bounds->max, walk->center);
    if (walk->is_still) {
        Vec3 apart = vec3_sub(vec3_max(low, vec3_negate(high)), walk->half_size);
        double most = greater(apart.x, greater(apart.y, apart.z));
        return most <= 0 ? most : INFINITY;
    }
    double entry = 0, exit = walk->limit;
    for (int i = 0; i < 3; i++) {
        double a = (low.raw[i] - walk->half_size.raw[i]) * walk->inverse.raw[i];
        double b = (high.raw[i] + walk->half_size.raw[i]) * walk->inverse.raw[i];
        entry = greater(entry, lesser(a, b));
        exit = lesser(exit, greater(a, b));
    }
    return entry <= exit ? entry : INFINITY;
}

static inline void push(BroadWalk *walk, uint32_t node, double entry) {
    walk->stack[walk->count].node = node;
    walk->stack[walk->count].entry = entry;
    walk->count += entry < INFINITY;
}

void broad_walk(BroadWalk *walk, const BroadTree *tree, Vec3 center, Vec3 half_size, Vec3 travel,
                double limit) {
    walk->count = 0;
    if (tree->leaf_count == 0) return;
    walk->nodes = tree->nodes.items;
    walk->center = center;
    /* The padding also keeps a ray that runs along a box's face from meeting 0 times infinity. */
    walk->half_size = vec3_add(half_size, vec3_splat(1e-7 + 1e-14 * vec3_largest(center)));
    walk->limit = limit;
    walk->is_still = vec3_is_zero(travel);
    if (!walk->is_still) walk->inverse = vec3_make(1 / travel.x, 1 / travel.y, 1 / travel.z);
    push(walk, tree->root, entry_into(walk, &walk->nodes[tree->root].bounds));
}

void broad_walk_bounds(BroadWalk *walk, const BroadTree *tree, const Bounds *bounds) {
    broad_walk(walk, tree, bounds_center(bounds), bounds_half_size(bounds), VEC3_ZERO, 1);
}

void *broad_next(BroadWalk *walk) {
    while (walk->count > 0) {
        walk->count--;
        if (walk->stack[walk->count].entry > walk->limit) continue;
        const BroadNode *node = &walk->nodes[walk->stack[walk->count].node];
        if (node->height == 0) return node->item;
        double first = entry_into(walk, &walk->nodes[node->children[0]].bounds);
        double second = entry_into(walk, &walk->nodes[node->children[1]].bounds);
        bool is_swapped = second < first;
        push(walk, node->children[!is_swapped], greater(first, second));
        push(walk, node->children[is_swapped], lesser(first, second));
    }
    return NULL;
}
