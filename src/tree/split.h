/* Cuts a run of boxes in two by the surface area heuristic. */
#pragma once
#include "tree/box.h"

/* In the id of an item that takes two places in a leaf. */
#define TREE_PAIR 0x40000000u

/* The box of an item, whose id is the last lane of `box.min`. The last lane of `box.max` is
 * its girth: the sum of its sizes. */
typedef union {
    TreeBox box;
    struct {
        float coordinates[3];
        uint32_t id;
    };
} TreeItem;

static inline TreeItem tree_item(TreeBox box, uint32_t id) {
    TreeItem item = {box};
    Lanes size = box.max - box.min;
    item.box.max[3] = size[0] + size[1] + size[2];
    item.id = id;
    return item;
}

typedef struct {
    TreeBox box;
    TreeBox centers; /* around the sums of each item's `min` and `max` */
    TreeItem *items;
    uint32_t count, weight; /* a pair weighs two */
    float area, mean_girth;
} TreeRun;

void tree_run_set(TreeRun *run, TreeItem *items, uint32_t count);

/* Reorders the items and gives how many of them, at least one and not all, make the first part.
 * `leaf_size` is a power of two. A short run is cut where that takes no further leaf, if it can be.
 */
uint32_t tree_split(const TreeRun *run, uint32_t leaf_size);

/* The middle of the run, at a whole number of leaves. */
uint32_t tree_split_evenly(const TreeRun *run, uint32_t leaf_size);
