/* The triangles are cut by place into small parts. Each gets the usual tree, and a tree over the
 * parts joins those into one. */
#include "shape/mesh_slices.h"

#include <string.h>

#include "core/array.h"
#include "shape/mesh_build.h"
#include "shape/mesh_source.h"
#include "tree/build.h"

#define PART_SIZE 768
#define ITEMS_PER_SLICE 16384
#define PARTS_PER_SLICE 8

/* The sum of a triangle's corners, and its index. */
typedef union {
    Lanes center;
    struct {
        float coordinates[3];
        uint32_t triangle;
    };
} Item;

typedef struct {
    TreeBox centers;
    uint32_t start, end;
} Span;

typedef struct {
    Mesh mesh;
    TreeBox box;
} Part;

struct MeshSlicer {
    Span low, high; /* grow towards each other while a span is being cut */
    MeshSource source;
    Geometry geometry;
    Shape *shape;
    Item *items;
    ARRAY(Span) spans; /* still to be cut or built */
    ARRAY(Part) parts;
    TreeItem *order; /* of the parts, under the joining tree */
    uint32_t *roots; /* the node at which each of those starts */
    uint32_t listed_count, joined_count, top_count, part_depth;
    bool is_cutting;
    float corners[PART_SIZE + 1][9];
};

Status mesh_slicer_create(const Geometry *geometry, MeshSlicer **result) {
    MeshSlicer *slicer = *result = memory_allocate_zeroed(1, sizeof *slicer);
    if (!slicer) return STATUS_OUT_OF_MEMORY;
    slicer->geometry = *geometry;
    Status status = mesh_source_open(&slicer->source, &slicer->geometry, NULL);
    if (status == STATUS_OK) {
        slicer->items = memory_allocate(geometry->triangle_count, sizeof(Item));
        slicer->shape = shape_create_primitive(SHAPE_MESH, vec3_splat(-INFINITY), 0);
        if (slicer->items && slicer->shape && array_push(&slicer->spans, (Span){TREE_BOX_EMPTY}))
            return STATUS_OK;
        status = STATUS_OUT_OF_MEMORY;
    }
    mesh_slicer_free(slicer);
    *result = NULL;
    return status;
}

void mesh_slicer_free(MeshSlicer *slicer) {
    if (!slicer) return;
    for (uint32_t i = 0; i < slicer->parts.count; i++) mesh_free(&slicer->parts.items[i].mesh);
    array_free(&slicer->parts);
    array_free(&slicer->spans);
    shape_release(slicer->shape);
    memory_free(slicer->items);
    memory_free(slicer->order);
    memory_free(slicer->roots);
    memory_free(slicer);
}

static void list_some(MeshSlicer *slicer) {
    Span *all = slicer->spans.items;
    uint32_t total = slicer->geometry.triangle_count;
    for (int i = 0; i < ITEMS_PER_SLICE && slicer->listed_count < total; i++) {
        Lanes corners[3];
        uint32_t triangle = slicer->listed_count++;
        if (!mesh_source_read(&slicer->source, triangle, corners)) continue;
        Item *item = &slicer->items[all->end++];
        item->center = corners[0] + corners[1] + corners[2];
        all->centers = tree_box_include(all->centers, item->center);
        item->triangle = triangle;
    }
    slicer->shape->triangle_count = all->end;
    slicer->shape->skipped_count = total - all->end;
}

/* Goes on cutting the last span across the middle of its longest side. */
static bool cut_some(MeshSlicer *slicer) {
    Span span = slicer->spans.items[slicer->spans.count - 1];
    Span *low = &slicer->low, *high = &slicer->high;
    if (!slicer->is_cutting) {
        *low = (Span){TREE_BOX_EMPTY, span.start, span.start};
        *high = (Span){TREE_BOX_EMPTY, span.end, span.end};
    }
    Lanes size = span.centers.max - span.centers.min;
    int axis = size[1] > size[0];
    if (size[2] > size[axis]) axis = 2;
    float middle = span.centers.min[axis] + size[axis] / 2;
    for (int i = 0; i < ITEMS_PER_SLICE && low->end < high->start; i++) {
        Item item = slicer->items[low->end];
        Span *side = item.coordinates[axis] < middle ? low : high;
        side->centers = tree_box_include(side->centers, item.center);
        if (side == low) {
            low->end++;
        } else {
            slicer->items[low->end] = slicer->items[--high->start];
            slicer->items[high->start] = item;
        }
    }
    slicer->is_cutting = low->end < high->start;
    if (slicer->is_cutting) return true;
    if (low->end == span.start || low->end == span.end) {
        low->centers = high->centers = span.centers;
        low->end = high->start = span.start + (span.end - span.start) / 2;
    }
    slicer->spans.items[slicer->spans.count - 1] = *high;
    return array_push(&slicer->spans, *low);
}

static uint32_t depth_below(const Tree *tree, uint32_t child) {
    if (child & TREE_LEAF) return 0;
    uint32_t deepest = 0;
    for (int i = 0; i < 4; i++) {
        uint32_t depth = depth_below(tree, tree->nodes[child].children[i]);
        if (depth > deepest) deepest = depth;
    }
    return deepest + 1;
}

static bool build_part(MeshSlicer *slicer, Span span) {
    const Item *items = slicer->items + span.start;
    uint32_t count = span.end - span.start;
    for (uint32_t i = 0; i < count; i++) {
        Lanes corners[3];
        mesh_source_read(&slicer->source, items[i].triangle, corners);
        for (int j = 0; j < 9; j++) slicer->corners[i][j] = corners[j / 3][j % 3];
    }
    /* A point at the origin, which is skipped, keeps the part from getting an anchor of its own. */
    memset(slicer->corners[count], 0, sizeof *slicer->corners);
    Geometry geometry = {*slicer->corners, NULL, 3 * (count + 1), count + 1, 0};
    Shape part = {0};
    if (!array_reserve(&slicer->parts, slicer->parts.count + 1) ||
        mesh_shape_build(&part, &geometry, NULL) != STATUS_OK)
        return false;
    if (!part.mesh.tree.node_count) return true;
    for (uint32_t slot = 0; slot < 4 * part.mesh.tree.leaf_count; slot++) {
        uint32_t *face = &part.mesh.packets[slot / 4].faces[slot % 4];
        if (*face != NONE) *face = slicer->geometry.first_face + items[*face].triangle;
    }
    uint32_t depth = depth_below(&part.mesh.tree, 0);
    if (depth > slicer->part_depth) slicer->part_depth = depth;
    slicer->shape->bounds = bounds_union(&slicer->shape->bounds, &part.bounds);
    slicer->parts.items[slicer->parts.count++] =
        (Part){part.mesh, {lanes_from_vec3(part.bounds.min), lanes_from_vec3(part.bounds.max)}};
    return true;
}

/* Builds the tree over the parts, with room after it for all of theirs. */
static bool start_joining(MeshSlicer *slicer) {
    Mesh *mesh = &slicer->shape->mesh;
    uint32_t count = slicer->parts.count, nodes = 0, frames = 0, leaves = 0;
    slicer->order = memory_allocate(count, sizeof(TreeItem));
    slicer->roots = memory_allocate(count, sizeof(uint32_t));
    if (!slicer->order || !slicer->roots) return false;
    for (uint32_t i = 0; i < count; i++) {
        const Part *part = &slicer->parts.items[i];
        slicer->order[i] = tree_item(part->box, i);
        nodes += part->mesh.tree.node_count;
        frames += part->mesh.tree.frame_count;
        leaves += part->mesh.tree.leaf_count;
    }
    if (!tree_build(&mesh->tree, slicer->order, count, 1)) return false;
    slicer->top_count = mesh->tree.node_count;
    TreeNode *room = memory_resize(mesh->tree.nodes, slicer->top_count + nodes, sizeof *room);
    if (!room) return false;
    mesh->tree.nodes = room;
    mesh->tree.leaf_count = 0;
    mesh->tree.frames = frames ? memory_allocate(frames, sizeof(TreeFrame)) : NULL;
    mesh->packets = memory_allocate(leaves, sizeof(Packet));
    return mesh->packets && (!frames || mesh->tree.frames);
}

static void join_part(MeshSlicer *slicer) {
    Mesh *mesh = &slicer->shape->mesh;
    Tree *tree = &mesh->tree;
    uint32_t place = slicer->joined_count++, root = slicer->roots[place] = tree->node_count;
    Mesh *part = &slicer->parts.items[slicer->order[place].id & ~TREE_FIRST_OF_LEAF].mesh;
    for (uint32_t i = 0; i < part->tree.node_count; i++) {
        TreeNode *node = &tree->nodes[tree->node_count++];
        *node = part->tree.nodes[i];
        if (node->frame != NONE) node->frame += tree->frame_count;
        for (uint32_t *child = node->children; child < node->children + 4; child++)
            if (*child != NONE) *child += *child & TREE_LEAF ? tree->leaf_count : root;
    }
    for (uint32_t i = 0; tree->frames && i < part->tree.frame_count; i++)
        tree->frames[tree->frame_count++] = part->tree.frames[i];
    memcpy(mesh->packets + tree->leaf_count, part->packets, part->tree.leaf_count * sizeof(Packet));
    tree->leaf_count += part->tree.leaf_count;
    mesh_free(part);
}

static Status finish(MeshSlicer *slicer, Shape **result) {
    Shape *shape = slicer->shape;
    Tree *tree = &shape->mesh.tree;
    /* Only contrived input makes both levels so deep, and the usual build can cope with it. */
    if (tree->node_count && depth_below(tree, 0) + slicer->part_depth > TREE_MAX_DEPTH)
        return shape_fit(SHAPE_MESH, &slicer->geometry, &shape->stretch, result);
    for (uint32_t slot = 0; slot < 4 * slicer->top_count; slot++) {
        uint32_t *child = &tree->nodes[slot / 4].children[slot % 4];
        if (*child != NONE && *child & TREE_LEAF) *child = slicer->roots[*child & ~TREE_LEAF];
    }
    TreeBox whole = {lanes_from_vec3(shape->bounds.min), lanes_from_vec3(shape->bounds.max)};
    shape->mesh.built_cost = tree_cost(tree, whole);
    shape->mesh.packets_per_leaf = 1;
    shape->scaling = SCALING_AFFINE;
    shape->offset = mesh_source_offset(&slicer->source);
    slicer->shape = NULL;
    *result = shape;
    return STATUS_OK;
}

Status mesh_slicer_advance(MeshSlicer *slicer, Shape **shape) {
    bool has_room = true;
    if (slicer->listed_count < slicer->geometry.triangle_count) {
        list_some(slicer);
    } else if (slicer->spans.count) {
        Span span = slicer->spans.items[slicer->spans.count - 1];
        bool is_small = span.end - span.start <= PART_SIZE;
        slicer->spans.count -= is_small;
        has_room = is_small ? build_part(slicer, span) : cut_some(slicer);
    } else if (slicer->joined_count == slicer->parts.count) {
        return finish(slicer, shape);
    } else if (!slicer->order) {
        has_room = start_joining(slicer);
    } else {
        for (int i = 0; i < PARTS_PER_SLICE && slicer->joined_count < slicer->parts.count; i++)
            join_part(slicer);
    }
    return has_room ? STATUS_OK : STATUS_OUT_OF_MEMORY;
}
