/* The world's dynamic tree of AABBs. Its boxes are doubles, so it culls as well at Earth's radius
 * as at the origin. */
#pragma once
#include "core/array.h"
#include "core/status.h"
#include "math/bounds.h"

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

/* Starts as all zeros. */
typedef struct {
    ARRAY(BroadNode) nodes;
    uint32_t root, first_vacant, leaf_count, vacant_count;
} BroadTree;

/* The tree is kept balanced enough that no walk needs more. */
#define BROAD_STACK_SIZE 128

/* A box that moves through the tree. `limit`, `half_size` and `tags` may be narrowed on the way. */
typedef struct {
    const BroadNode *nodes;
    Vec3 center, half_size;
    Vec3 inverse; /* of the travel */
    double limit;
    BroadTags tags; /* BROAD_ANY at the start */
    bool is_still;
    uint32_t count;
    struct {
        uint32_t node;
        double entry;
    } stack[BROAD_STACK_SIZE];
} BroadWalk;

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

static inline bool broad_tags_meet(BroadTags a, BroadTags b) {
    return (a.groups & b.groups) && (a.kinds & b.kinds);
}

/* False if no item has these tags. */
static inline bool broad_has(const BroadTree *tree, BroadTags tags) {
    return tree->leaf_count > 0 && broad_tags_meet(tree->nodes.items[tree->root].tags, tags);
}

/* NULL unless it has exactly one. */
static inline void *broad_sole_item(const BroadTree *tree) {
    return tree->leaf_count == 1 ? tree->nodes.items[tree->root].item : NULL;
}
