#include "tree/build.h"

#include <string.h>

#include "core/array.h"

/* From here on runs are halved, which ends any tree within TREE_MAX_DEPTH. */
#define DEPTH_OF_EVEN_SPLITS 22

typedef struct {
    ARRAY(TreeNode) nodes;
    uint32_t leaf_size, leaf_count;
    const TreeItem *items;
    TreeLeaf *leaves;
} Builder;

/* The run to split next, or NULL. One that would just fill a node of its own is left whole. */
static TreeRun *widest_run(TreeRun *runs, uint32_t count, uint32_t leaf_size) {
    TreeRun *widest = NULL;
    float most = -1;
    for (TreeRun *run = runs; run < runs + count; run++) {
        float area = run->area * run->cell_area;
        bool is_whole = (run->weight <= leaf_size) |
                        ((run->weight <= 4 * leaf_size) & (run->weight > (5 - count) * leaf_size));
        if (is_whole | (area <= most)) continue;
        widest = run;
        most = area;
    }
    return widest;
}

/* A leaf takes the place of a sketch that is no longer needed: its own first, or an earlier one. */
static uint32_t add_leaf(Builder *builder, const TreeRun *run, TreeBox *box) {
    uint32_t ids[8], used = 0;
    *(LaneMask *)ids = (LaneMask){-1, -1, -1, -1};
    *box = TREE_BOX_EMPTY;
    for (const Sketch *sketch = run->sketches; sketch < run->sketches + run->count; sketch++) {
        const TreeItem *item = &builder->items[tag_index(sketch)];
        *box = tree_box_union(*box, item->box);
        uint32_t id = item->id & ~TREE_PAIR, is_pair = tag_is_pair(sketch);
        ids[used] = id;
        ids[used + is_pair] = id + is_pair;
        used += 1 + is_pair;
    }
    __builtin_memcpy(&builder->leaves[builder->leaf_count], ids, sizeof(TreeLeaf));
    return TREE_LEAF | builder->leaf_count++;
}

/* Gives its index, or NONE when out of memory, and sets its exact box. */
static uint32_t add_node(Builder *builder, const TreeRun *whole, uint32_t depth, TreeBox *box) {
    uint32_t index = builder->nodes.count, leaf_size = builder->leaf_size;
    if (!array_reserve(&builder->nodes, index + 1)) return NONE;
    builder->nodes.count++;
    TreeRun runs[4], *run = whole->weight > leaf_size ? runs : NULL;
    runs[0] = *whole;
    runs[0].next = NULL;
    /* Where each item will be a child, there is nothing to choose. */
    bool halves = depth >= DEPTH_OF_EVEN_SPLITS || whole->count * leaf_size <= 4;
    for (uint32_t count = 1; run; run = ++count < 4 ? widest_run(runs, count, leaf_size) : NULL)
        tree_split(run, &runs[count], builder->items, leaf_size, halves);

    TreeBox boxes[4], all = TREE_BOX_EMPTY;
    uint32_t children[4];
    run = runs;
    for (int i = 0; i < 4; i++) {
        boxes[i] = TREE_BOX_EMPTY;
        children[i] = NONE;
        if (!run) continue;
        children[i] = run->weight <= leaf_size ? add_leaf(builder, run, &boxes[i])
                                               : add_node(builder, run, depth + 1, &boxes[i]);
        if (children[i] == NONE) return NONE;
        all = tree_box_union(all, boxes[i]);
        run = run->next;
    }
    TreeNode *node = &builder->nodes.items[index];
    tree_boxes_store(boxes, node->bounds);
    __builtin_memcpy(node->children, children, sizeof children);
    node->frame = NONE;
    *box = all;
    return index;
}

/* Notes the reach of a tree whose boxes have just been set, and gives its box. */
static OUT_OF_LINE TreeBox measure(Tree *tree) {
    TreeBox box = tree_box(tree);
    tree->reach = lanes_largest(lanes_max(-box.min, box.max))[0];
    return box;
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

bool tree_build(Tree *tree, const TreeItem *items, uint32_t count, uint32_t leaf_size,
                TreeLeaf *leaves) {
    Builder builder = {.leaf_size = leaf_size, .items = items, .leaves = leaves};
    TreeRun run = {&leaves->sketch, count, count};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t is_pair = items[i].id / TREE_PAIR % 2;
        leaves[i].ids[3] = 2 * i + is_pair;
        run.weight += is_pair;
    }
    TreeBox box;
    bool is_built = array_reserve(&builder.nodes, run.weight / leaf_size / 2 + 1) &&
                    add_node(&builder, &run, 0, &box) != NONE;
    if (!finish(&builder, is_built, tree)) return false;
    measure(tree);
    return true;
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

uint32_t tree_survey(const Tree *tree, uint32_t child, TreeCounts *counts) {
    if (child & TREE_LEAF) {
        counts->leaves += child != NONE;
        return 0;
    }
    counts->nodes++;
    uint32_t deepest = 0;
    for (int i = 0; i < 4; i++) {
        uint32_t depth = tree_survey(tree, tree->nodes[child].children[i], counts);
        if (depth > deepest) deepest = depth;
    }
    return deepest + 1;
}

uint32_t tree_append(Tree *tree, const Tree *from, uint32_t root, uint32_t count) {
    uint32_t first = tree->node_count;
    memcpy(tree->nodes + first, from->nodes + root, count * sizeof(TreeNode));
    while (count--) {
        TreeNode *node = &tree->nodes[tree->node_count++];
        if (node->frame != NONE) node->frame += tree->frame_count;
        for (uint32_t *child = node->children; child < node->children + 4; child++)
            if (*child != NONE) *child += *child & TREE_LEAF ? tree->leaf_count : first - root;
    }
    return first;
}

OUT_OF_LINE TreeBox tree_box(const Tree *tree) {
    return tree->node_count ? tree_box_around(tree->nodes->bounds) : TREE_BOX_EMPTY;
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
    return measure(tree);
}

double tree_area(const Tree *tree) {
    double total = 0;
    for (uint32_t i = 0; i < tree->node_count; i++)
        total += lanes_sum(tree_child_areas(tree->nodes[i].bounds));
    return total;
}

void tree_free(Tree *tree) {
    memory_free(tree->nodes);
    memory_free(tree->frames);
    *tree = (Tree){0};
}
