/* Reference splitting (Karras and Aila, "Fast parallel construction of high-quality bounding volume
 * hierarchies"), done to whole bundles of slivers so that no triangle is stored twice. A bundle is
 * a leaf or an oriented subtree. The AABB layer is built anew over slices of the bundles. */
#include "core/array.h"
#include "shape/mesh_orient.h"
#include "tree/build.h"

#define MOST_SLICES 8
/* A slice is not made smaller than this many times the area of its triangles. */
#define LEAST_LOOSENESS 3
/* Loose bundles must have this share of all the tree's area to be worth a second build. */
#define LEAST_SHARE 0.15
/* What a slice costs in nodes, which are never all full. */
#define BYTES_A_SLICE (sizeof(TreeNode) / 2.0)

typedef struct {
    TreeBox box;
    uint32_t child;
    float useful_slices;
} Bundle;

typedef struct {
    Mesh *mesh;
    ARRAY(Bundle) bundles;
    ARRAY(TreeItem) slices; /* the id of each is its bundle */
    uint32_t *ranks;        /* for each node, its place from 1 among those in bundles, or zero */
    uint32_t kept_count;
    double loose_area, loose_weight;
} Splitter;

static void add_bundle(Splitter *splitter, const TreeNode *node, int lane,
                       const double *areas_before) {
    const Tree *tree = &splitter->mesh->tree;
    Bundle bundle = {{lanes_from_vec3(lanes3_get(&node->bounds[0], lane)),
                      lanes_from_vec3(lanes3_get(&node->bounds[1], lane))},
                     node->children[lane],
                     1};
    double area = tree_box_area(bundle.box);
    double covered = areas_before[tree_last_leaf(tree, bundle.child) + 1] -
                     areas_before[tree_first_leaf(tree, bundle.child)];
    if (area > 2 * LEAST_LOOSENESS * covered) {
        bundle.useful_slices = (float)lesser(area / (LEAST_LOOSENESS * covered), MOST_SLICES);
        splitter->loose_area += area;
        splitter->loose_weight += sqrt(area);
    }
    if (splitter->bundles.items) splitter->bundles.items[splitter->bundles.count] = bundle;
    splitter->bundles.count++;
}

/* Only measures them until the list has room, because most meshes turn out not to need it. */
static void find_bundles(Splitter *splitter, const double *areas_before) {
    splitter->bundles.count = splitter->kept_count = 0;
    splitter->loose_area = splitter->loose_weight = 0;
    const Tree *tree = &splitter->mesh->tree;
    for (uint32_t index = 0; index < tree->node_count; index++) {
        const TreeNode *node = &tree->nodes[index];
        bool is_kept = splitter->ranks[index] || node->frame != NONE;
        if (is_kept) splitter->ranks[index] = ++splitter->kept_count;
        for (int lane = 0; lane < 4 && node->children[lane] != NONE; lane++) {
            uint32_t child = node->children[lane];
            if (is_kept) {
                if (!(child & TREE_LEAF)) splitter->ranks[child] = 1;
            } else if (child & TREE_LEAF || tree->nodes[child].frame != NONE) {
                add_bundle(splitter, node, lane, areas_before);
            }
        }
    }
}

/* Around what the triangles have between `low` and `high` on an axis. Its corners lie on edges. */
static TreeBox clip_packet(const Packet *packet, int axis, float low, float high) {
    Lanes3 bounds[2] = {lanes3_splat(vec3_splat(INFINITY)), lanes3_splat(vec3_splat(-INFINITY))};
    for (int edge = 0; edge < 3; edge++) {
        Lanes3 from = packet->corners[edge],
               run = lanes3_sub(packet->corners[(edge + 1) % 3], from);
        Lanes a = (low - from.raw[axis]) / run.raw[axis],
              b = (high - from.raw[axis]) / run.raw[axis];
        Lanes enter = lanes_max(lanes_splat(0), lanes_min(a, b));
        Lanes exit = lanes_min(lanes_splat(1), lanes_max(a, b));
        for (int i = 0; i < 3; i++) {
            Lanes start = from.raw[i] + run.raw[i] * enter, end = from.raw[i] + run.raw[i] * exit;
            Lanes *least = &bounds[0].raw[i], *most = &bounds[1].raw[i];
            *least = lanes_select(enter <= exit, lanes_min(*least, lanes_min(start, end)), *least);
            *most = lanes_select(enter <= exit, lanes_max(*most, lanes_max(start, end)), *most);
        }
    }
    return tree_box_around(bounds);
}

static bool add_slices(Splitter *splitter, uint32_t index, uint32_t count) {
    const Bundle *bundle = &splitter->bundles.items[index];
    const Mesh *mesh = splitter->mesh;
    TreeBox whole = bundle->box;
    if (count < 2) return array_push(&splitter->slices, tree_item(whole, index));
    Lanes size = whole.max - whole.min;
    int axis = size[1] > size[0];
    if (size[2] > size[axis]) axis = 2;
    /* Slices overlap and are padded by more than the rounding of the cuts. */
    Lanes padding = lanes_max(lanes_abs(whole.min), lanes_abs(whole.max)) * 0x1p-20f;
    uint32_t first = tree_first_leaf(&mesh->tree, bundle->child);
    uint32_t last = tree_last_leaf(&mesh->tree, bundle->child);
    float step = size[axis] / (float)count;
    for (uint32_t slice = 0; slice < count; slice++) {
        float low = whole.min[axis] + step * (float)slice;
        TreeBox box = TREE_BOX_EMPTY;
        for (uint32_t leaf = first; leaf <= last; leaf++)
            box = tree_box_union(box, clip_packet(&mesh->packets[leaf], axis, low - padding[axis],
                                                  low + step + padding[axis]));
        if (box.min[0] > box.max[0]) continue;
        box = (TreeBox){lanes_max(whole.min, box.min - padding),
                        lanes_min(whole.max, box.max + padding)};
        if (!array_push(&splitter->slices, tree_item(box, index))) return false;
    }
    return true;
}

/* Makes `top`, whose leaves are slices, a tree over the mesh's own leaves. */
static bool graft_bundles(const Splitter *splitter, Tree *top) {
    const Tree *old = &splitter->mesh->tree;
    uint32_t top_count = top->node_count, count = top_count + splitter->kept_count;
    TreeNode *nodes = memory_resize(top->nodes, count, sizeof *nodes);
    if (!nodes) return false;
    top->nodes = nodes;
    top->node_count = count;
    for (uint32_t index = 0; index < old->node_count; index++)
        if (splitter->ranks[index])
            nodes[top_count + splitter->ranks[index] - 1] = old->nodes[index];
    for (uint32_t slot = 0; slot < 4 * count; slot++) {
        uint32_t *child = &nodes[slot / 4].children[slot % 4];
        if (slot / 4 < top_count) {
            if (*child == NONE || !(*child & TREE_LEAF)) continue;
            uint32_t bundle = splitter->slices.items[*child & ~TREE_LEAF].id & ~TREE_FIRST_OF_LEAF;
            *child = splitter->bundles.items[bundle].child;
        }
        if (!(*child & TREE_LEAF)) *child = top_count + splitter->ranks[*child] - 1;
    }
    return true;
}

static bool is_within_depth(const Tree *tree, uint32_t child, uint32_t depth) {
    if (child & TREE_LEAF) return true;
    bool is_within = depth > 0;
    for (int i = 0; i < 4 && is_within; i++)
        is_within = is_within_depth(tree, tree->nodes[child].children[i], depth - 1);
    return is_within;
}

/* `room` is in bytes, for all the nodes. */
static bool rebuild_top(Splitter *splitter, const double *areas_before, double room) {
    find_bundles(splitter, areas_before);
    Tree *tree = &splitter->mesh->tree, top;
    TreeBox whole = tree_box_around(tree->nodes->bounds);
    float cost = tree_cost(tree, whole);
    double spare = (room - (double)sizeof(TreeNode) * splitter->kept_count) / BYTES_A_SLICE -
                   splitter->bundles.count;
    if (spare < 1 || splitter->loose_area <= LEAST_SHARE * cost * tree_box_area(whole)) return true;
    splitter->bundles.items = memory_allocate(splitter->bundles.count, sizeof(Bundle));
    if (!splitter->bundles.items) return false;
    find_bundles(splitter, areas_before);
    /* Cutting a diagonal in n leaves 1 / n of its area, so the best n goes by the area's root. */
    for (uint32_t i = 0; i < splitter->bundles.count; i++) {
        const Bundle *bundle = &splitter->bundles.items[i];
        double share = sqrt((double)tree_box_area(bundle->box)) / splitter->loose_weight;
        if (!add_slices(splitter, i, (uint32_t)lesser(bundle->useful_slices, 1 + spare * share)))
            return false;
    }
    if (!splitter->slices.count || !splitter->bundles.count) return true;
    if (!tree_build(&top, splitter->slices.items, splitter->slices.count, 1)) return false;
    bool is_done = graft_bundles(splitter, &top);
    if (is_done && (double)sizeof(TreeNode) * top.node_count <= room &&
        tree_cost(&top, whole) < cost && is_within_depth(&top, 0, TREE_MAX_DEPTH)) {
        TreeNode *old_nodes = tree->nodes;
        tree->nodes = top.nodes;
        tree->node_count = top.node_count;
        top.nodes = old_nodes;
    }
    tree_free(&top);
    return is_done;
}

bool mesh_split_slivers(Mesh *mesh, const double *areas_before, double most_bytes) {
    const Tree *tree = &mesh->tree;
    Splitter splitter = {mesh, .ranks = memory_allocate_zeroed(tree->node_count, sizeof(uint32_t))};
    double room = most_bytes - (double)sizeof(Packet) * tree->leaf_count -
                  (double)sizeof(TreeFrame) * tree->frame_count;
    bool is_done = splitter.ranks && rebuild_top(&splitter, areas_before, room);
    memory_free(splitter.ranks);
    array_free(&splitter.bundles);
    array_free(&splitter.slices);
    return is_done;
}
