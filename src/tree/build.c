#include "tree/build.h"

#include "core/array.h"

/* From here on runs are halved, which ends any tree within TREE_MAX_DEPTH. */
#define DEPTH_OF_EVEN_SPLITS 22

typedef struct {
    ARRAY(TreeNode) nodes;
    uint32_t leaf_size, leaf_count;
} Builder;

/* The runs of a node's children. A run that is cut keeps its first part, so they are in no order.
 */
typedef struct {
    TreeRun runs[4];
    uint32_t count;
} Division;

/* The run to split next, or NULL. One that would just fill a node of its own is left whole. */
static TreeRun *widest_run(Division *division, uint32_t leaf_size) {
    TreeRun *widest = NULL;
    uint32_t most_that_fit = (5 - division->count) * leaf_size;
    for (TreeRun *run = division->runs; run < division->runs + division->count; run++) {
        if (run->weight <= leaf_size ||
            (run->weight <= 4 * leaf_size && run->weight > most_that_fit))
            continue;
        if (!widest || run->area > widest->area ||
            (run->area == widest->area && run->weight > widest->weight))
            widest = run;
    }
    return widest;
}

static void divide(Division *division, const TreeRun *whole, uint32_t leaf_size, uint32_t depth) {
    TreeRun *first = division->runs;
    division->count = 1;
    for (const TreeRun *run = whole; run; run = first = widest_run(division, leaf_size)) {
        uint32_t place = depth < DEPTH_OF_EVEN_SPLITS ? tree_split(run, leaf_size)
                                                      : tree_split_evenly(run, leaf_size);
        tree_run_set(&division->runs[division->count++], run->items + place, run->count - place);
        tree_run_set(first, run->items, place);
        if (division->count == 4) return;
    }
}

static bool add_node(Builder *builder, const TreeRun *run, uint32_t depth) {
    uint32_t index = builder->nodes.count;
    if (!array_reserve(&builder->nodes, index + 1)) return false;
    builder->nodes.count++;
    Division division;
    if (run->weight > builder->leaf_size) {
        divide(&division, run, builder->leaf_size, depth);
    } else {
        tree_run_set(division.runs, run->items, run->count);
        division.count = 1;
    }

    TreeBox boxes[4] = {TREE_BOX_EMPTY, TREE_BOX_EMPTY, TREE_BOX_EMPTY, TREE_BOX_EMPTY};
    const TreeRun *ordered[4];
    for (uint32_t i = 0; i < division.count; i++) {
        uint32_t rank = 0;
        for (uint32_t j = 0; j < division.count; j++)
            rank += division.runs[j].items < division.runs[i].items;
        ordered[rank] = &division.runs[i];
        boxes[rank] = division.runs[i].box;
    }
    TreeNode *node = &builder->nodes.items[index];
    tree_boxes_store(boxes, node->bounds);
    *(LaneMask *)node->children = (LaneMask){-1, -1, -1, -1};
    node->frame = NONE;
    for (uint32_t i = 0; i < division.count; i++) {
        bool is_leaf = ordered[i]->weight <= builder->leaf_size;
        builder->nodes.items[index].children[i] =
            is_leaf ? TREE_LEAF | builder->leaf_count++ : builder->nodes.count;
        if (is_leaf) {
            ordered[i]->items->id |= TREE_FIRST_OF_LEAF;
        } else if (!add_node(builder, ordered[i], depth + 1)) {
            return false;
        }
    }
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
    TreeRun run;
    tree_run_set(&run, items, count);
    bool is_built = array_reserve(&builder.nodes, run.weight / leaf_size / 2 + 1) &&
                    add_node(&builder, &run, 0);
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
