/* Rays against the shapes that have a tree, in the shape's own space. */
#pragma once
#include "geometry/ray.h"
#include "shape/shape.h"
#include "tree/slabs.h"

/* Goes through the pieces that floats cannot rule out, the nearer ones mostly first. */
typedef struct {
    /* What a node needs lies in three cache lines. */
    _Alignas(64) Slabs slabs;
    float limit;  /* lengths in floats count from `start`, at `speed` */
    Pending *top; /* the next child. The lowest one is NONE, and ends the walk. */
    const TreeNode *nodes;
    const Mesh *mesh;
    Lanes origin, direction, slopes;
    float padding;
    const Packet *packet; /* of the latest leaf */
    uint32_t lanes;       /* a bit for each piece of that packet that is still to be shown */
    uint32_t leaf, parts; /* of a terrain: a bit for each packet that is still to be made */
    bool is_round;
    double start, speed;
    Ray ray;
    Pending stack[3 * TREE_MAX_DEPTH + 5];
    Packet scratch;
    Slabs turned; /* into the frame of the latest oriented node */
} RayWalk;

/* Whether it has over 200 kB or so of nodes and packets, which are then worth fetching early. */
static inline bool mesh_outgrows_cache(const Mesh *mesh) {
    return mesh->tree.leaf_count > 1024 && !mesh->terrain;
}

/* The `to_shape` of a ray that is in the shape's space. */
extern const Mat3 ALREADY_MAPPED;

/* `from` is as seen from the shape's origin, and `to_shape` turns it and `toward` into the shape's
 * axes. False if the ray plainly misses. Lengths are in those of `toward`. */
bool ray_walk_begin(RayWalk *walk, const Shape *shape, const Mat3 *to_shape, Vec3 from, Vec3 toward,
                    double far);

/* Gives the face of the next piece and sets its corners, or gives NONE at the end. */
uint32_t ray_walk_next(RayWalk *walk, Vec3 corners[3]);

/* Looks no further than `far` from now on. */
static inline void ray_walk_shorten(RayWalk *walk, double far) {
    walk->limit = slabs_limit((far - walk->start) * walk->speed);
}
