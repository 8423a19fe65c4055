/* Culls between two trees that stand still, by the shadows that their parts cast on a few axes. */
#pragma once
#include "collide/tree_view.h"

/* Some of the children of a node. */
typedef struct {
    const TreeNode *node;
    uint32_t index;
    unsigned children; /* a bit for each */
} Choice;

/* The AABBs that are chosen in the tree of the first view, against those in that of the second.
 * Place 4 * i + j is for child i of the first and child j of the second. Sets the least that each
 * distance can be, and gives a bit for each that is within `reach`. */
unsigned shadows_meet(const View views[2], const Choice choices[2], float reach, Lanes gaps[4]);

/* Whether a plane along the first triangle of `own`, which is of the view's tree, keeps `other`
 * over `reach` away. Neighbours on a surface are nearly level, so this settles most pairs of
 * leaves. */
bool shadows_are_parted(const View *view, const Packet *own, const Packet *other, float reach);
