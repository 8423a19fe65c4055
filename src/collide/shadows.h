/* Culls between two trees that stand still, by the shadows that their parts cast on a few axes. */
#pragma once
#include "collide/tree_view.h"

/* Some of the children of a node. */
typedef struct {
    const TreeNode *node;
    uint32_t index;
    unsigned children; /* a bit for each */
} Choice;

/* The AABBs that are chosen in the tree of the first view, against those in that of the second. Bit
 * 4 * i + j says that child i of the first may be within `reach` of child j of the second. Then
 * gaps[i][j] is the least that their distance can be. */
unsigned shadows_meet(const View views[2], const Choice choices[2], float reach, Lanes gaps[4]);

/* Whether a plane parallel to the first triangle of `own`, which is of the view's tree, keeps
 * `other` over `reach` away. The triangles of a leaf are often nearly coplanar, so that settles
 * most pairs. */
bool shadows_are_parted(const View *view, const Packet *own, const Packet *other, float reach);
