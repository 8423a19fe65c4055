/* The world's dynamic tree of AABBs. Its boxes are doubles, so it culls as well at Earth's radius
 * as at the origin. */
#pragma once
#include "core/array.h"
#include "core/status.h"
#include "math/bounds.h"

typedef struct {
    Bounds bounds;
    union {
        uint32_t children[2];
        void *item;
    };
    uint32_t parent; /* the next vacant node, where this one is vacant */
    uint32_t height; /* zero for a leaf */
} BroadNode;

/* Starts as all zeros. */
typedef struct {
    ARRAY(BroadNode) nodes;
    uint32_t root, first_vacant, leaf_count, vacant_count;
} BroadTree;
