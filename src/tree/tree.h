/* A four-wide tree of boxes. A node's children are bounded by AABBs or, where that is markedly
 * tighter, by OBBs that share one frame. It holds indices and no pointers, so it can be moved. */
#pragma once
#include "core/status.h"
#include "math/lanes.h"

/* A child is the index of a node, or of a leaf with this bit set. An unused one is NONE, and has
 * its minimum at +infinity and its maximum at -infinity. */
#define TREE_LEAF 0x80000000u
#define TREE_MAX_DEPTH 48

/* Orthonormal axes. Lane i of `x`, `y` and `z` is axis i, so x * v.x + y * v.y + z * v.z gives the
 * coordinates of v in the frame. Lane 3 is zero. */
typedef Lanes3 TreeFrame;

typedef struct {
    Lanes3
        bounds[2]; /* the least and the greatest coordinates of each child, in the node's frame */
    uint32_t children[4];
    uint32_t frame; /* index of a TreeFrame, or NONE where the boxes are AABBs */
} TreeNode;

/* Node 0 is the root. A tree of nothing has no nodes. */
typedef struct {
    TreeNode *nodes;
    TreeFrame *frames;
    uint32_t node_count, frame_count, leaf_count;
    float reach; /* the largest coordinate of its AABB, without its sign */
} Tree;
