/* Inserts by surface area, and repairs the tree with rotations on the way up (Kensler, 2008). */
#include "tree/broad.h"

/* Siblings may differ this much in height, which bounds the depth even for identical boxes. */
#define MAX_LEAN 4

static double joint_area(const Bounds *a, const Bounds *b) {
    Bounds both = bounds_union(a, b);
    return broad_area(&both);
}

static uint32_t take_node(BroadTree *tree, bool is_joint) {
    uint32_t index = tree->first_vacant[is_joint];
    tree->first_vacant[is_joint] = tree->nodes.items[index].parent;
    return index;
}

static void vacate_node(BroadTree *tree, uint32_t index) {
    tree->nodes.items[index].parent = tree->first_vacant[index % 2];
    tree->first_vacant[index % 2] = index;
}

static void spoil_fan(BroadTree *tree, uint32_t joint) {
    tree->fans.items[joint / 2].children[0] = NONE;
}

static uint32_t joint_height(const BroadNode *a, const BroadNode *b) {
    return 1 + (a->height > b->height ? a->height : b->height);
}

static void refit(BroadTree *tree, uint32_t index) {
    BroadNode *nodes = tree->nodes.items;
    const BroadNode *a = &nodes[nodes[index].children[0]], *b = &nodes[nodes[index].children[1]];
    nodes[index].bounds = bounds_union(&a->bounds, &b->bounds);
    nodes[index].height = joint_height(a, b);
    spoil_fan(tree, index);
    nodes[index].tags = (BroadTags){a->tags.groups | b->tags.groups, a->tags.kinds | b->tags.kinds};
}

static bool leans(uint32_t a, uint32_t b) {
    return a > b + MAX_LEAN || b > a + MAX_LEAN;
}

/* Swaps a child with one of its sibling's children, where that saves area or restores balance. */
static void rotate(BroadTree *tree, uint32_t index) {
    BroadNode *nodes = tree->nodes.items;
    uint32_t *children = nodes[index].children;
    double best_gain = 0;
    uint32_t best = NONE;
    for (uint32_t choice = 0; choice < 4; choice++) {
        const BroadNode *sinks = &nodes[children[choice >> 1]],
                        *sibling = &nodes[children[!(choice >> 1)]];
        if (sibling->height == 0) continue;
        const BroadNode *rises = &nodes[sibling->children[choice & 1]],
                        *stays = &nodes[sibling->children[!(choice & 1)]];
        if (sibling->height > sinks->height + MAX_LEAN && rises->height >= stays->height) {
            best = choice;
            break;
        }
        if (leans(sinks->height, stays->height) || leans(rises->height, joint_height(sinks, stays)))
            continue;
        double gain = broad_area(&sibling->bounds) - joint_area(&sinks->bounds, &stays->bounds);
        if (gain <= best_gain) continue;
        best_gain = gain;
        best = choice;
    }
    if (best == NONE) return;
    uint32_t sinks = children[best >> 1], sibling = children[!(best >> 1)],
             rises = nodes[sibling].children[best & 1];
    children[best >> 1] = rises;
    nodes[rises].parent = index;
    nodes[sibling].children[best & 1] = sinks;
    nodes[sinks].parent = sibling;
    refit(tree, sibling);
}

/* A fan reaches three levels down, so those of three ancestors may show what changed below them. */
static void spoil_fans_above(BroadTree *tree, uint32_t index) {
    for (int level = 0; level < 3 && (index = tree->nodes.items[index].parent) != NONE; level++)
        spoil_fan(tree, index);
}

static bool looks_alike(const BroadNode *a, const BroadNode *b) {
    return a->height == b->height && a->tags.groups == b->tags.groups &&
           a->tags.kinds == b->tags.kinds && bounds_contain(&a->bounds, &b->bounds) &&
           bounds_contain(&b->bounds, &a->bounds);
}

/* Stops at a joint that is left as it was, if not at the first, which may be new. */
static void repair_upward(BroadTree *tree, uint32_t first) {
    BroadNode *nodes = tree->nodes.items;
    for (uint32_t index = first; index != NONE; index = nodes[index].parent) {
        BroadNode before = {nodes[index].bounds, .height = nodes[index].height, nodes[index].tags};
        rotate(tree, index);
        refit(tree, index);
        if (index == first || !looks_alike(&before, &nodes[index])) continue;
        spoil_fans_above(tree, index);
        return;
    }
}

static void replace_child(BroadTree *tree, uint32_t parent, uint32_t old, uint32_t new) {
    BroadNode *nodes = tree->nodes.items;
    nodes[new].parent = parent;
    if (parent == NONE) {
        tree->root = new;
    } else {
        nodes[parent].children[nodes[parent].children[1] == old] = new;
    }
}

static uint32_t choose_sibling(const BroadTree *tree, const Bounds *bounds) {
    const BroadNode *nodes = tree->nodes.items;
    uint32_t index = tree->root;
    while (nodes[index].height > 0) {
        double costs[2];
        for (int i = 0; i < 2; i++) {
            const BroadNode *child = &nodes[nodes[index].children[i]];
            double area = broad_area(&child->bounds);
            /* Of two children that need not grow, the smaller is the better home. */
            costs[i] = joint_area(&child->bounds, bounds) -
                       (child->height > 0 ? 0.999 * area - broad_area(bounds) : 0);
        }
        if (nodes[index].height < MAX_LEAN &&
            broad_area(&nodes[index].bounds) < lesser(costs[0], costs[1]))
            break;
        index = nodes[index].children[costs[1] < costs[0]];
    }
    return index;
}

static void attach(BroadTree *tree, uint32_t leaf) {
    BroadNode *nodes = tree->nodes.items;
    if (tree->leaf_count++ == 0) {
        replace_child(tree, NONE, NONE, leaf);
        return;
    }
    uint32_t sibling = choose_sibling(tree, &nodes[leaf].bounds), joint = take_node(tree, true);
    replace_child(tree, nodes[sibling].parent, sibling, joint);
    nodes[joint].children[0] = sibling;
    nodes[joint].children[1] = leaf;
    nodes[sibling].parent = nodes[leaf].parent = joint;
    repair_upward(tree, joint);
}

static void detach(BroadTree *tree, uint32_t leaf) {
    BroadNode *nodes = tree->nodes.items;
    if (--tree->leaf_count == 0) return;
    uint32_t joint = nodes[leaf].parent, above = nodes[joint].parent;
    replace_child(tree, above, joint, nodes[joint].children[nodes[joint].children[0] == leaf]);
    vacate_node(tree, joint);
    repair_upward(tree, above);
}

uint32_t broad_insert(BroadTree *tree, const Bounds *bounds, BroadTags tags, void *item) {
    if (tree->leaf_count == tree->fans.count) {
        if (!array_reserve(&tree->nodes, tree->nodes.count + 2) ||
            !array_reserve(&tree->fans, tree->fans.count + 1))
            return NONE;
        vacate_node(tree, tree->nodes.count++);
        vacate_node(tree, tree->nodes.count++);
        tree->fans.count++;
    }
    uint32_t leaf = take_node(tree, false);
    tree->nodes.items[leaf] = (BroadNode){.bounds = *bounds, .item = item, .tags = tags};
    attach(tree, leaf);
    return leaf;
}

void broad_remove(BroadTree *tree, uint32_t proxy) {
    detach(tree, proxy);
    vacate_node(tree, proxy);
}

void broad_move(BroadTree *tree, uint32_t proxy, const Bounds *bounds) {
    BroadNode *nodes = tree->nodes.items;
    uint32_t joint = nodes[proxy].parent, above = joint == NONE ? NONE : nodes[joint].parent;
    nodes[proxy].bounds = *bounds;
    if (above == NONE || !bounds_contain(&nodes[above].bounds, bounds)) {
        detach(tree, proxy);
        attach(tree, proxy);
        return;
    }
    /* It is still among its neighbours. */
    refit(tree, joint);
    spoil_fans_above(tree, joint);
}

void broad_free(BroadTree *tree) {
    array_free(&tree->nodes);
    array_free(&tree->fans);
}
