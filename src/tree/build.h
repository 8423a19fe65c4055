/* Building and refitting a tree of AABBs. A node always comes before its children. */
#pragma once
#include "tree/split.h"

/* The ids in a leaf, with NONE after the last. */
typedef union {
    Words ids;
    Sketch sketch; /* while the tree is being built */
} TreeLeaf;

/* Groups from one to 2^25 items into leaves of `leaf_size`, which is one or four. `leaves` has room
 * for as many as there are items. False, with the tree empty, when out of memory. */
bool tree_build(Tree *tree, const TreeItem *items, uint32_t count, uint32_t leaf_size,
                TreeLeaf *leaves);

/* A tree over a grid of leaves, which are numbered row by row. It has no boxes until refitted. */
bool tree_build_grid(Tree *tree, uint32_t columns, uint32_t rows);

typedef struct {
    uint32_t nodes, leaves;
} TreeCounts;

/* Adds what lies at and below a child to `counts`, and gives how many nodes deep that is. In a tree
 * as tree_build leaves it, those nodes follow each other, and so do those leaves. */
uint32_t tree_survey(const Tree *tree, uint32_t child, TreeCounts *counts);

/* Copies the `count` nodes at and below `root` to the room after the tree's own, and gives the new
 * root. Their leaves and frames are numbered after those that the tree has. */
uint32_t tree_append(Tree *tree, const Tree *from, uint32_t root, uint32_t count);

/* The AABB of the whole, unless the root is oriented. */
TreeBox tree_box(const Tree *tree);

/* Makes every box the AABB of its leaves, and gives that of the whole. */
TreeBox tree_refit(Tree *tree, TreeBox (*leaf_box)(const void *context, uint32_t leaf),
                   const void *context);

/* The area of all its boxes. Over that of the whole, it is about how many of them a ray meets. */
double tree_area(const Tree *tree);

void tree_free(Tree *tree);
