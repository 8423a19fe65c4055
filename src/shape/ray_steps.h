/* The steps of a RayWalk, which single rays and streams of rays share. Floats only cull here. */
#pragma once

#include "shape/ray_mesh.h"

/* From memory, where that is one instruction. */
STEP Lanes lane_at(const Lanes *lanes, uint32_t index) {
    return lanes_splat(((const float *)lanes)[index]);
}

/* The distances of an Encounter with an oriented node. */
Lanes ray_walk_meet_turned(const RayWalk *walk, const TreeNode *node);

STEP Encounter ray_walk_meet(const RayWalk *walk, const TreeNode *node) {
    Lanes entries;
    if (__builtin_expect(node->frame == NONE, 1)) {
        LaneMask misses = slabs_miss(&walk->slabs, node->bounds, walk->limit, &entries);
        return encounter_of(entries, misses);
    }
    entries = ray_walk_meet_turned(walk, node);
    return (Encounter){entries, lanes_bits((LaneMask)entries)};
}

/* Wasm has no prefetch, so this reads from each cache line of a node or a packet. */
STEP void fetch(const void *thing, unsigned size) {
    const volatile char *bytes = thing;
    (void)bytes[0];
    (void)bytes[64];
    if (size > 128) (void)bytes[128];
}

/* The watertight test in floats, with room for their error: a bit for each triangle it may hit. */
STEP unsigned ray_walk_sift(const RayWalk *walk, const Packet *packet) {
    uint32_t first = walk->ray.across[0], second = walk->ray.across[1], along = walk->ray.along;
    Lanes x[3], y[3], padding = lanes_splat(walk->padding), size = padding;
#pragma GCC unroll 9
    for (int i = 0; i < 3; i++) {
        const Lanes *corner = packet->corners[i].raw;
        Lanes z = corner[along] - lane_at(&walk->origin, along);
        x[i] = corner[first] - lane_at(&walk->origin, first) - z * lane_at(&walk->slopes, first);
        y[i] = corner[second] - lane_at(&walk->origin, second) - z * lane_at(&walk->slopes, second);
        size = lanes_max(size, lanes_abs(x[i]) + lanes_abs(y[i]));
    }
    Lanes u = x[1] * y[2] - y[1] * x[2], v = x[2] * y[0] - y[2] * x[0];
    Lanes w = x[0] * y[1] - y[0] * x[1], doubt = size * (padding + padding);
    Lanes least = lanes_min(lanes_min(u, v), w), most = lanes_max(lanes_max(u, v), w);
    return lanes_bits((lanes_min(-least, most) <= doubt) & used_faces(packet));
}

/* Takes the next of `lanes`, and gives its face. Only now is the ray in doubles needed. */
STEP uint32_t ray_walk_take(RayWalk *walk, Vec3 corners[3]) {
    ray_set_slopes(&walk->ray);
    unsigned lane = __builtin_ctz(walk->lanes);
    walk->lanes &= walk->lanes - 1;
    const float *values = (const float *)walk->packet->corners + lane;
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++) corners[i / 3].raw[i % 3] = values[4 * i];
    return walk->packet->faces[lane];
}
