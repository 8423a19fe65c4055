/* Building and refitting a tree of AABBs. A node always comes before its children. */
#pragma once
#include "tree/split.h"

#define TREE_FIRST_OF_LEAF 0x80000000u

/* Groups at least one item into leaves of up to `leaf_size`, a power of two. It leaves the items
 * in the order of their leaves, with TREE_FIRST_OF_LEAF set in the id that starts each. False,
 * with the tree empty, when out of memory. */
bool tree_build(Tree *tree, TreeItem *items, uint32_t count, uint32_t leaf_size);

/* A tree over a grid of leaves, which are numbered row by row. It has no boxes until refitted. */
bool tree_build_grid(Tree *tree, uint32_t columns, uint32_t rows);

/* In a tree as tree_build leaves it, a child's leaves are those from its first to its last. */
uint32_t tree_first_leaf(const Tree *tree, uint32_t child);
uint32_t tree_last_leaf(const Tree *tree, uint32_t child);

/* Makes every box the AABB of its leaves, and gives that of the whole. */
TreeBox tree_refit(Tree *tree, TreeBox (*leaf_box)(const void *context, uint32_t leaf),
                   const void *context);

/* The area of all its boxes, over that of `whole`: about how many of them a ray meets. */
float tree_cost(const Tree *tree, TreeBox whole);

void tree_free(Tree *tree);
