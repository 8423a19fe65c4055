/* The world's dynamic tree of AABBs. It is edited as a binary tree with boxes of doubles, so it
 * culls as well at Earth's radius as at the origin, and walked four children at a time in floats.
 */
#pragma once
#include "core/array.h"
#include "core/status.h"
#include "math/bounds.h"
#include "tree/slabs.h"

/* Two sets of bits. A walk passes over whatever shares no bit with it in either. */
typedef struct {
    uint32_t groups, kinds;
} BroadTags;

#define BROAD_ANY ((BroadTags){UINT32_MAX, UINT32_MAX})

typedef struct {
    Bounds bounds;
    union {
        uint32_t children[2];
        void *item;
    };
    uint32_t parent; /* the next vacant node, where this one is vacant */
    uint32_t height; /* zero for a leaf */
    BroadTags tags;  /* of all the items below */
} BroadNode;

/* Up to four descendants of a joint, which cover all its items. Made when a walk first needs it. */
typedef struct {
    Lanes3 bounds[2]; /* as seen from the anchor, and padded for rounding */
    Lanes anchor;
    uint32_t children[4]; /* TREE_LEAF is set on a leaf. The first is NONE while this is stale. */
    LaneMask groups, kinds;
} BroadFan;

/* Starts as all zeros. Leaves have the even indices, and joints the odd ones. */
typedef struct {
    ARRAY(BroadNode) nodes;
    ARRAY(BroadFan) fans; /* one for each joint */
    uint32_t root, leaf_count;
    uint32_t first_vacant[2]; /* of the leaves and of the joints */
} BroadTree;

/* The tree is kept balanced enough that no walk needs more. */
#define BROAD_STACK_SIZE 200

/* A box that moves through the tree. `limit`, `half_size` and `tags` may be narrowed on the way. */
typedef struct {
    const BroadTree *tree;
    Vec3 center, half_size;
    Vec3 inverse; /* of the travel */
    double limit;
    BroadTags tags; /* BROAD_ANY at the start */
    bool is_still;
    Lanes anchor; /* that the slabs are seen from, or NaN */
    Slabs slabs;
    uint32_t count;
    Pending stack[BROAD_STACK_SIZE];
} BroadWalk;

void broad_free(BroadTree *tree);

/* Returns the proxy, or NONE when out of memory. */
uint32_t broad_insert(BroadTree *tree, const Bounds *bounds, BroadTags tags, void *item);
void broad_remove(BroadTree *tree, uint32_t proxy);
/* Cannot fail, and the proxy stays the same. */
void broad_move(BroadTree *tree, uint32_t proxy, const Bounds *bounds);

/* Starts a walk over the items that the box meets as it moves by up to `limit` times `travel`. */
void broad_walk(BroadWalk *walk, const BroadTree *tree, Vec3 center, Vec3 half_size, Vec3 travel,
                double limit);
void broad_walk_bounds(BroadWalk *walk, const BroadTree *tree, const Bounds *bounds);
/* Roughly the earliest or nearest first; NULL at the end. The tree must not change meanwhile. */
void *broad_next(BroadWalk *walk);
/* Brings several walks up to their next items, which is faster than one after another. They take
 * turns, so that no branch depends on a walk. It spoils the list. */
void broad_descend_together(BroadWalk **walks, uint32_t count);

static inline bool broad_tags_meet(BroadTags a, BroadTags b) {
    return (a.groups & b.groups) && (a.kinds & b.kinds);
}

/* False if no item has these tags. */
ALWAYS_INLINE bool broad_has(const BroadTree *tree, BroadTags tags) {
    return tree->leaf_count > 0 && broad_tags_meet(tree->nodes.items[tree->root].tags, tags);
}

/* NULL unless it has exactly one. */
static inline void *broad_sole_item(const BroadTree *tree) {
    return tree->leaf_count == 1 ? tree->nodes.items[tree->root].item : NULL;
}

static inline const Bounds *broad_bounds(const BroadTree *tree, uint32_t proxy) {
    return &tree->nodes.items[proxy].bounds;
}

static inline double broad_area(const Bounds *bounds) {
    Vec3 size = vec3_sub(bounds->max, bounds->min);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}
