/* Cuts a run of boxes in two by the surface area heuristic. */
#pragma once
#include "tree/box.h"
#include "tree/sketch.h"

/* In the id of an item that takes two places in a leaf: its own, and that of the next id. */
#define TREE_PAIR 0x40000000u

/* The box of an item, whose id is the last lane of `box.min`. */
typedef union {
    TreeBox box;
    struct {
        float coordinates[3];
        uint32_t id;
    };
} TreeItem;

static inline TreeItem tree_item(TreeBox box, uint32_t id) {
    TreeItem item = {box};
    item.id = id;
    return item;
}

/* Without the id, which as a float is subnormal and would make arithmetic very slow. */
static inline TreeBox tree_item_box(const TreeItem *item) {
    return (TreeBox){(Lanes)((LaneMask)item->box.min & (LaneMask){-1, -1, -1, 0}), item->box.max};
}

/* From its lowest bit up, a sketch's tag has whether the item is a pair, the item's index, and the
 * logarithm of its girth: the sum of its sizes. */
#define TAG_GIRTH_SHIFT 26

static inline uint32_t tag_is_pair(const Sketch *sketch) {
    return ((const uint32_t *)sketch)[3] & 1;
}

static inline uint32_t tag_index(const Sketch *sketch) {
    return (((const uint32_t *)sketch)[3] & ((1u << TAG_GIRTH_SHIFT) - 1)) / 2;
}

typedef struct TreeRun {
    Sketch *sketches;
    uint32_t count, weight; /* a pair weighs two */
    float area;             /* in cells of its grid. Zero where only the tags are set. */
    float cell_area;
    struct TreeRun *next;
} TreeRun;

/* Reorders a run of two or more, and moves its end, at least one and not all, to `rest`, which is
 * linked in after it. `leaf_size` is a power of two. A short run is cut where that takes no further
 * leaf, if it can be. With `halves`, it is cut in the middle as it lies. */
void tree_split(TreeRun *run, TreeRun *rest, const TreeItem *items, uint32_t leaf_size,
                bool halves);
