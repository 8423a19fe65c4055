/* Reference splitting (Karras and Aila, "Fast parallel construction of high-quality bounding volume
 * hierarchies"), done to whole bundles of slivers so that no triangle is stored twice. A bundle is
 * a leaf or an oriented subtree. The AABB layer is built anew over slices of the bundles. */
#include "core/memory.h"
#include "shape/mesh_stages.h"

#define MOST_SLICES 8
/* A slice is not made smaller than this many times the area of its triangles. */
#define LEAST_LOOSENESS 3
/* Loose bundles must have this share of all the tree's area to be worth a second build. */
#define LEAST_SHARE 0.15
/* What a slice costs in nodes, which are never all full. */
#define BYTES_A_SLICE (sizeof(TreeNode) / 2.0)

typedef struct {
    const float *sides; /* of its box, in every fourth float */
    uint32_t child;
    TreeCounts end; /* of this bundle and all before it, whose leaves come before its own */
    float useful_slices, weight;
} Bundle;

typedef struct {
    const Mesh *mesh;
    const double *areas_before;
    Bundle *bundles, *last; /* the first is an empty one */
    uint32_t depth;         /* of the deepest bundle */
    double loose_area, loose_weight;
} Splitter;

static void find_bundles(Splitter *splitter, const TreeNode *node) {
    const Tree *tree = &splitter->mesh->tree;
    Lanes areas = tree_child_areas(node->bounds);
    for (int lane = 0; lane < 4 && node->children[lane] != NONE; lane++) {
        uint32_t child = node->children[lane];
        if (!(child & TREE_LEAF) && tree->nodes[child].frame == NONE) {
            find_bundles(splitter, &tree->nodes[child]);
            continue;
        }
        TreeCounts start = splitter->last->end;
        Bundle *bundle = ++splitter->last;
        *bundle = (Bundle){(const float *)node->bounds + lane, child, start, 1};
        uint32_t depth = tree_survey(tree, child, &bundle->end);
        if (depth > splitter->depth) splitter->depth = depth;
        double covered =
            splitter->areas_before[bundle->end.leaves] - splitter->areas_before[start.leaves];
        if (!(areas[lane] > 2 * LEAST_LOOSENESS * covered)) continue;
        bundle->useful_slices =
            (float)lesser(areas[lane] / (LEAST_LOOSENESS * covered), MOST_SLICES);
        splitter->loose_area += areas[lane];
        /* Cutting a diagonal in n leaves 1 / n of its area, so the best n goes by the area's root.
         */
        splitter->loose_weight += bundle->weight = sqrtf(areas[lane]);
    }
}

/* Around what the bundle has between `low` and `high` on an axis. Its corners lie on edges. */
static OUT_OF_LINE TreeBox clip_bundle(const Packet *packets, const Bundle *bundle, int axis,
                                       Lanes low, Lanes high) {
    Lanes3 least = lanes3_splat(vec3_splat(INFINITY)), most = lanes3_splat(vec3_splat(-INFINITY));
    for (const Packet *packet = packets + bundle[-1].end.leaves;
         packet < packets + bundle->end.leaves; packet++) {
        const Lanes3 *to = packet->corners + 2;
        for (const Lanes3 *from = packet->corners; from < packet->corners + 3; to = from++) {
            Lanes start = from->raw[axis], scale = 1 / (to->raw[axis] - start);
            Lanes a = (low - start) * scale, b = (high - start) * scale;
            Lanes enter = lanes_max(lanes_splat(0), lanes_min(a, b));
            Lanes exit = lanes_min(lanes_splat(1), lanes_max(a, b));
#pragma GCC unroll 9
            for (int i = 0; i < 3; i++) {
                /* An edge that is outside becomes NaN, which is then passed over. */
                Lanes origin = (Lanes)((LaneMask)from->raw[i] | (enter > exit)),
                      run = to->raw[i] - from->raw[i];
                Lanes first = origin + run * enter, second = origin + run * exit;
                least.raw[i] = lanes_min(least.raw[i], lanes_min(first, second));
                most.raw[i] = lanes_max(most.raw[i], lanes_max(first, second));
            }
        }
    }
    return tree_box_around((Lanes3[]){least, most});
}

/* Writes up to `count` slices, whose id is that of the bundle, and gives their end. */
static TreeItem *add_slices(const Splitter *splitter, const Bundle *bundle, uint32_t count,
                            TreeItem *slices) {
    const float *sides = bundle->sides;
    TreeBox whole = {{sides[0], sides[4], sides[8]}, {sides[12], sides[16], sides[20]}};
    Lanes size = whole.max - whole.min, step = size / (float)count;
    int axis = tree_longest_axis(size);
    /* Slices overlap and are padded by more than the rounding of the cuts. */
    Lanes padding = lanes_max(lanes_abs(whole.min), lanes_abs(whole.max)) * 0x1p-20f;
    for (uint32_t slice = 0; slice < count; slice++) {
        Lanes low = whole.min + step * (float)slice;
        TreeBox box = count == 1 ? whole
                                 : clip_bundle(splitter->mesh->packets, bundle, axis,
                                               lanes_splat((low - padding)[axis]),
                                               lanes_splat((low + step + padding)[axis]));
        if (box.min[0] > box.max[0]) continue;
        box = (TreeBox){lanes_max(whole.min, box.min - padding),
                        lanes_min(whole.max, box.max + padding)};
        *slices++ = tree_item(box, (uint32_t)(bundle - splitter->bundles));
    }
    return slices;
}

/* Makes `top`, whose leaves are slices, a tree over the mesh's own leaves. */
static bool graft_bundles(const Splitter *splitter, Tree *top, const TreeLeaf *leaves) {
    uint32_t top_count = top->node_count;
    TreeNode *nodes =
        memory_resize(top->nodes, top_count + splitter->last->end.nodes, sizeof *nodes);
    if (!nodes) return false;
    top->nodes = nodes;
    top->leaf_count = 0;
    for (Bundle *bundle = splitter->bundles + 1; bundle <= splitter->last; bundle++) {
        uint32_t count = bundle->end.nodes - bundle[-1].end.nodes;
        if (count) bundle->child = tree_append(top, &splitter->mesh->tree, bundle->child, count);
    }
    for (uint32_t slot = 0; slot < 4 * top_count; slot++) {
        uint32_t *child = &nodes[slot / 4].children[slot % 4];
        if (*child != NONE && *child & TREE_LEAF)
            *child = splitter->bundles[leaves[*child & ~TREE_LEAF].ids[0]].child;
    }
    return true;
}

/* `spare` is how many more slices there may be than bundles. */
static bool build_top(const Splitter *splitter, double spare, Tree *top, uint32_t *depth) {
    uint32_t most = (uint32_t)(splitter->last - splitter->bundles) + (uint32_t)spare + 1;
    TreeItem *slices = memory_allocate(most, sizeof(TreeItem) + sizeof(TreeLeaf)), *end = slices;
    if (!slices) return false;
    for (const Bundle *bundle = splitter->bundles + 1; bundle <= splitter->last; bundle++) {
        double share = bundle->weight / splitter->loose_weight;
        end = add_slices(splitter, bundle,
                         (uint32_t)lesser(bundle->useful_slices, 1 + spare * share), end);
    }
    bool is_done = tree_build(top, slices, (uint32_t)(end - slices), 1, (TreeLeaf *)end);
    if (is_done) {
        *depth = tree_survey(top, 0, &(TreeCounts){0}) + splitter->depth;
        is_done = graft_bundles(splitter, top, (TreeLeaf *)end);
    }
    memory_free(slices);
    return is_done;
}

bool mesh_split_slivers(Mesh *mesh, const double *areas_before, double most_bytes) {
    Tree *tree = &mesh->tree;
    if (tree->nodes->frame != NONE) return true;
    Bundle *bundles = memory_allocate(tree->leaf_count + 1, sizeof *bundles);
    if (!bundles) return false;
    bundles->end = (TreeCounts){0};
    Splitter splitter = {mesh, areas_before, bundles, bundles};
    find_bundles(&splitter, tree->nodes);

    double area = tree_area(tree);
    double room = most_bytes - (double)sizeof(Packet) * tree->leaf_count -
                  (double)sizeof(TreeFrame) * tree->frame_count;
    double spare = (room - (double)sizeof(TreeNode) * splitter.last->end.nodes) / BYTES_A_SLICE -
                   (double)(splitter.last - bundles);
    bool is_done = true;
    if (spare >= 1 && splitter.loose_area > LEAST_SHARE * area) {
        Tree top = {0};
        uint32_t depth = 0;
        is_done = build_top(&splitter, spare, &top, &depth);
        if (is_done && depth <= TREE_MAX_DEPTH &&
            (double)sizeof(TreeNode) * top.node_count <= room && tree_area(&top) < area) {
            TreeNode *old_nodes = tree->nodes;
            tree->nodes = top.nodes;
            tree->node_count = top.node_count;
            top.nodes = old_nodes;
        }
        tree_free(&top);
    }
    memory_free(bundles);
    return is_done;
}
