#include "tree/build.h"

#include "core/array.h"

/* From here on runs are halved, which ends any tree within TREE_MAX_DEPTH. */
#define DEPTH_OF_EVEN_SPLITS 22

typedef struct {
    ARRAY(TreeNode) nodes;
    uint32_t leaf_size, leaf_count;
} Builder;

/* The run to split next, or NONE. One that would just fill a node of its own is left whole. */
static uint32_t widest_run(const TreeRun *runs, uint32_t count, uint32_t leaf_size) {
    uint32_t widest = NONE;
    float widest_area = -1;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t leaves = (runs[i].count + leaf_size - 1) / leaf_size;
        if (leaves == 1 || (leaves <= 4 && leaves - 1 > 4 - count)) continue;
        float area = tree_box_area(runs[i].box);
        if (area < widest_area || (area == widest_area && runs[i].count <= runs[widest].count))
            continue;
        widest = i;
        widest_area = area;
    }
    return widest;
}

/* Cuts runs[0] into as many as four, which stay in the order of their items. */
static uint32_t divide(TreeRun runs[4], uint32_t leaf_size, uint32_t depth) {
    uint32_t count = 1;
    for (; count < 4; count++) {
        uint32_t widest = widest_run(runs, count, leaf_size);
        if (widest == NONE) break;
        TreeRun run = runs[widest];
        uint32_t place = depth < DEPTH_OF_EVEN_SPLITS ? tree_split(&run, leaf_size)
                                                      : tree_split_evenly(&run, leaf_size);
        for (uint32_t i = count; i > widest + 1; i--) runs[i] = runs[i - 1];
        runs[widest] = tree_run(run.items, place);
        runs[widest + 1] = tree_run(run.items + place, run.count - place);
    }
    return count;
}

static bool add_node(Builder *builder, const TreeRun *run, uint32_t depth) {
    uint32_t index = builder->nodes.count;
    if (!array_reserve(&builder->nodes, index + 1)) return false;
    builder->nodes.count++;
    TreeRun runs[4];
    runs[0] = *run;
    uint32_t count = divide(runs, builder->leaf_size, depth);
    TreeNode node = {.children = {NONE, NONE, NONE, NONE}, .frame = NONE};
    TreeBox boxes[4] = {TREE_BOX_EMPTY, TREE_BOX_EMPTY, TREE_BOX_EMPTY, TREE_BOX_EMPTY};
    for (uint32_t i = 0; i < count; i++) {
        boxes[i] = runs[i].box;
        if (runs[i].count > builder->leaf_size) {
            node.children[i] = builder->nodes.count;
            if (!add_node(builder, &runs[i], depth + 1)) return false;
        } else {
            node.children[i] = TREE_LEAF | builder->leaf_count++;
            runs[i].items->id |= TREE_FIRST_OF_LEAF;
        }
    }
    tree_boxes_store(boxes, node.bounds);
    builder->nodes.items[index] = node;
    return true;
}

/* Hands the nodes over without their spare room. */
static bool finish(Builder *builder, bool is_built, Tree *tree) {
    *tree = (Tree){0};
    if (is_built)
        tree->nodes = memory_resize(builder->nodes.items, builder->nodes.count, sizeof(TreeNode));
    if (!tree->nodes) {
        array_free(&builder->nodes);
        return false;
    }
    tree->node_count = builder->nodes.count;
    tree->leaf_count = builder->leaf_count;
    return true;
}

bool tree_build(Tree *tree, TreeItem *items, uint32_t count, uint32_t leaf_size) {
    Builder builder = {.leaf_size = leaf_size};
    TreeRun run = tree_run(items, count);
    bool is_built =
        array_reserve(&builder.nodes, count / leaf_size / 2 + 1) && add_node(&builder, &run, 0);
    return finish(&builder, is_built, tree);
}

typedef struct {
    uint32_t start[2], size[2];
} Patch;

static uint32_t patch_leaves(const Patch *patch) {
    return patch->size[0] * patch->size[1];
}

/* Cuts at powers of two, so that nearly every node is full. */
static void halve_patch(Patch *patch, Patch *rest) {
    int axis = patch->size[1] > patch->size[0];
    if (patch->size[!axis] == 3 && patch->size[axis] == 4) axis = !axis;
    uint32_t half = 1u << (31 - __builtin_clz(patch->size[axis] - 1));
    *rest = *patch;
    patch->size[axis] = half;
    rest->start[axis] += half;
    rest->size[axis] -= half;
}

/* The largest part that is over `capacity`, or so small that its leaves fit the spare children. */
static Patch *next_patch(Patch *parts, uint32_t count, uint32_t capacity) {
    Patch *next = NULL;
    for (Patch *part = parts; part < parts + count; part++) {
        uint32_t leaves = patch_leaves(part);
        if (leaves == 1 || (leaves <= capacity && leaves - 1 > 4 - count)) continue;
        if (!next || leaves > patch_leaves(next)) next = part;
    }
    return next;
}

static bool add_grid_node(Builder *builder, const Patch *patch, uint32_t columns) {
    uint32_t index = builder->nodes.count, count = 1;
    TreeNode empty = {.children = {NONE, NONE, NONE, NONE}, .frame = NONE};
    if (!array_push(&builder->nodes, empty)) return false;
    Patch parts[4] = {*patch};
    /* The largest full subtree that is smaller than the patch. A part that fits one is left whole.
     */
    uint32_t capacity = 1u << ((31 - __builtin_clz((patch_leaves(patch) - 1) | 1)) & ~1);
    while (count < 4) {
        Patch *next = next_patch(parts, count, capacity);
        if (!next) break;
        halve_patch(next, &parts[count++]);
    }
    for (uint32_t i = 0; i < count; i++) {
        bool is_leaf = patch_leaves(&parts[i]) == 1;
        uint32_t leaf = parts[i].start[1] * columns + parts[i].start[0];
        builder->nodes.items[index].children[i] = is_leaf ? TREE_LEAF | leaf : builder->nodes.count;
        if (!is_leaf && !add_grid_node(builder, &parts[i], columns)) return false;
    }
    return true;
}

bool tree_build_grid(Tree *tree, uint32_t columns, uint32_t rows) {
    Builder builder = {.leaf_count = columns * rows};
    Patch whole = {.size = {columns, rows}};
    return finish(&builder, add_grid_node(&builder, &whole, columns), tree);
}

uint32_t tree_first_leaf(const Tree *tree, uint32_t child) {
    while (!(child & TREE_LEAF)) child = tree->nodes[child].children[0];
    return child & ~TREE_LEAF;
}

uint32_t tree_last_leaf(const Tree *tree, uint32_t child) {
    while (!(child & TREE_LEAF)) {
        const uint32_t *last = &tree->nodes[child].children[3];
        while (*last == NONE) last--;
        child = *last;
    }
    return child & ~TREE_LEAF;
}

TreeBox tree_refit(Tree *tree, TreeBox (*leaf_box)(const void *context, uint32_t leaf),
                   const void *context) {
    for (uint32_t index = tree->node_count; index-- > 0;) {
        TreeNode *node = &tree->nodes[index];
        TreeBox boxes[4];
        for (int i = 0; i < 4; i++) {
            uint32_t child = node->children[i];
            boxes[i] = child == NONE       ? TREE_BOX_EMPTY
                       : child & TREE_LEAF ? leaf_box(context, child & ~TREE_LEAF)
                                           : tree_box_around(tree->nodes[child].bounds);
        }
        tree_boxes_store(boxes, node->bounds);
        node->frame = NONE;
    }
    memory_free(tree->frames);
    tree->frames = NULL;
    tree->frame_count = 0;
    return tree->node_count ? tree_box_around(tree->nodes->bounds) : TREE_BOX_EMPTY;
}

float tree_cost(const Tree *tree, TreeBox whole) {
    double total = 0, area = tree_box_area(whole);
    for (uint32_t i = 0; i < tree->node_count; i++)
        total += lanes_sum(tree_child_areas(tree->nodes[i].bounds));
    return area > 0 ? (float)(total / area) : 0;
}

void tree_free(Tree *tree) {
    memory_free(tree->nodes);
    memory_free(tree->frames);
    *tree = (Tree){0};
}
