/* The steps of a RayWalk, which single rays and streams of rays share. Floats only cull here. */
#pragma once

#include "shape/ray_mesh.h"

/* Sets the walk's turned slabs for an oriented node, and gives them. */
const Slabs *ray_walk_turn(RayWalk *walk, const TreeNode *node);

/* Puts the children that the ray meets in the place of `node`, at `top`. Gives the new top. */
ALWAYS_INLINE Pending *ray_walk_open(RayWalk *walk, const TreeNode *node, Pending *top) {
    const Slabs *slabs = &walk->slabs;
    if (__builtin_expect(node->frame != NONE, 0)) slabs = ray_walk_turn(walk, node);
    Lanes entries;
    LaneMask misses = slabs_miss(slabs, node->bounds, walk->limit, &entries);
    return push_children(top, node->children, encounter_of(entries, misses)) - 1;
}

/* The watertight test in floats, with room for their error: a bit for each triangle it may hit. */
ALWAYS_INLINE unsigned ray_walk_sift(const RayWalk *walk, const Packet *packet) {
    uint32_t first = walk->ray.across[0], second = walk->ray.across[1], along = walk->ray.along;
    Lanes x[3], y[3], padding = lanes_splat(walk->padding), high = padding, low = padding;
#pragma GCC unroll 9
    for (int i = 0; i < 3; i++) {
        const Lanes *corner = packet->corners[i].raw;
        Lanes z = corner[along] - lane_at(&walk->origin, along);
        x[i] = corner[first] - lane_at(&walk->origin, first) - z * lane_at(&walk->slopes, first);
        y[i] = corner[second] - lane_at(&walk->origin, second) - z * lane_at(&walk->slopes, second);
        high = lanes_max(high, lanes_max(x[i], y[i]));
        low = lanes_min(low, lanes_min(x[i], y[i]));
    }
    Lanes u = x[1] * y[2] - y[1] * x[2], v = x[2] * y[0] - y[2] * x[0];
    Lanes w = x[0] * y[1] - y[0] * x[1], doubt = lanes_max(high, -low) * (4 * padding);
    Lanes least = lanes_min(lanes_min(u, v), w), most = lanes_max(lanes_max(u, v), w);
    /* Of the faces, only NONE has its highest bit set. */
    return lanes_bits((lanes_min(-least, most) <= doubt) & ~*(const LaneMask *)packet->faces);
}

/* Takes the next of `lanes`, and gives its face. Only now is the ray in doubles needed. */
ALWAYS_INLINE uint32_t ray_walk_take(RayWalk *walk, Vec3 corners[3]) {
    ray_set_slopes(&walk->ray);
    unsigned lane = __builtin_ctz(walk->lanes);
    walk->lanes &= walk->lanes - 1;
    const float *values = (const float *)walk->packet->corners + lane;
#pragma GCC unroll 9
    for (int i = 0; i < 3; i++, values += 12)
        corners[i] = vec3_make(values[0], values[4], values[8]);
    return walk->packet->faces[lane];
}
