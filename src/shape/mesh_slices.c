/* The triangles are cut by place into small parts. Each gets the usual tree, and a tree over the
 * parts joins those into one. */
#include "shape/mesh_slices.h"

#include <string.h>

#include "core/array.h"
#include "shape/mesh_build.h"
#include "shape/mesh_stages.h"

#define PART_SIZE 768
#define ITEMS_PER_SLICE 16384

typedef struct {
    TreeBox centers; /* around the sums of each item's `min` and `max` */
    uint32_t start, end;
} Span;

struct MeshSlicer {
    MeshSource source;
    Geometry geometry;
    Shape *shape;
    TreeItem *items;   /* of the triangles. Those of the finished parts take their places. */
    ARRAY(Span) spans; /* still to be cut or built, the first of them last */
    ARRAY(Mesh) parts;
    TreeLeaf *leaves; /* of the part that is being built, or of the joining tree */
    uint32_t listed_count;
    uint32_t top_count, joined_count; /* of the nodes of the joining tree */
    uint32_t depth;                   /* of the deepest part, and then of the whole */
    bool is_cutting; /* the last two spans are then the sides of one, and grow towards each other */
    int axis;
    float middle;
};

Status mesh_slicer_create(const Geometry *geometry, MeshSlicer **result) {
    MeshSlicer *slicer = *result = memory_allocate_zeroed(1, sizeof *slicer);
    if (!slicer) return STATUS_OUT_OF_MEMORY;
    slicer->geometry = *geometry;
    Status status = mesh_source_open(&slicer->source, &slicer->geometry, NULL);
    if (status == STATUS_OK) {
        slicer->items = memory_allocate(geometry->triangle_count, sizeof(TreeItem));
        slicer->leaves = memory_allocate(PART_SIZE, sizeof(TreeLeaf));
        slicer->shape = shape_create_primitive(SHAPE_MESH, VEC3_ZERO, 0);
        if (slicer->items && slicer->leaves && slicer->shape &&
            array_push(&slicer->spans, (Span){TREE_BOX_EMPTY}))
            return STATUS_OK;
        status = STATUS_OUT_OF_MEMORY;
    }
    mesh_slicer_free(slicer);
    *result = NULL;
    return status;
}

void mesh_slicer_free(MeshSlicer *slicer) {
    if (!slicer) return;
    for (uint32_t i = 0; i < slicer->parts.count; i++) mesh_free(&slicer->parts.items[i]);
    memory_free(slicer->parts.items);
    memory_free(slicer->spans.items);
    shape_release(slicer->shape);
    memory_free(slicer->items);
    memory_free(slicer->leaves);
    memory_free(slicer);
}

static Lanes center_of(const TreeItem *item) {
    TreeBox box = tree_item_box(item);
    return box.min + box.max;
}

static void list_some(MeshSlicer *slicer) {
    Span *all = slicer->spans.items;
    uint32_t first = slicer->listed_count, end = first + ITEMS_PER_SLICE;
    if (end > slicer->geometry.triangle_count) end = slicer->geometry.triangle_count;
    slicer->listed_count = end;
    for (uint32_t count = mesh_source_list(&slicer->source, first, end, false,
                                           slicer->items + all->end, &slicer->shape->skipped_count);
         count > 0; count--)
        all->centers = tree_box_include(all->centers, center_of(&slicer->items[all->end++]));
}

/* Makes the last span two empty ones, for a cut across the middle of its longest side. */
static bool start_cutting(MeshSlicer *slicer) {
    Span *low = array_append(&slicer->spans);
    if (!low) return false;
    Span *high = low - 1;
    Lanes size = high->centers.max - high->centers.min;
    slicer->axis = tree_longest_axis(size);
    slicer->middle = (high->centers.min + size / 2)[slicer->axis];
    low->centers = high->centers = TREE_BOX_EMPTY;
    low->start = low->end = high->start;
    high->start = high->end;
    return slicer->is_cutting = true;
}

static void cut_some(MeshSlicer *slicer, Span *low, Span *high) {
    TreeItem *items = slicer->items;
    for (int i = 0; i < ITEMS_PER_SLICE && low->end < high->start; i++) {
        TreeItem item = items[low->end];
        Lanes center = center_of(&item);
        Span *side = center[slicer->axis] < slicer->middle ? low : high;
        side->centers = tree_box_include(side->centers, center);
        if (side == low) {
            low->end++;
        } else {
            items[low->end] = items[--high->start];
            items[high->start] = item;
        }
    }
    slicer->is_cutting = low->end < high->start;
    if (low->end != high->end && high->start != low->start) return;
    low->centers = high->centers = tree_box_union(low->centers, high->centers);
    low->end = high->start = (low->start + high->end) / 2;
}

static bool build_part(MeshSlicer *slicer, const Span *span) {
    slicer->spans.count--;
    if (span->start == span->end) return true;
    uint32_t index = slicer->parts.count;
    Mesh *part = array_append(&slicer->parts);
    if (!part) return false;
    *part = (Mesh){0};
    if (!tree_build(&part->tree, slicer->items + span->start, span->end - span->start, 4,
                    slicer->leaves))
        return false;
    slicer->items[index] = tree_item(tree_box(&part->tree), index);
    if (!mesh_make_packets(part, &slicer->source, slicer->leaves) || !mesh_tighten(part))
        return false;
    uint32_t depth = tree_survey(&part->tree, 0, &(TreeCounts){0});
    if (depth > slicer->depth) slicer->depth = depth;
    return true;
}

/* Builds the tree over the parts, with room after it for all of theirs. */
static bool start_joining(MeshSlicer *slicer) {
    Mesh *mesh = &slicer->shape->mesh;
    uint32_t count = slicer->parts.count, nodes = 0, frames = 0, leaves = 0;
    for (const Mesh *part = slicer->parts.items; part < slicer->parts.items + count; part++) {
        nodes += part->tree.node_count;
        frames += part->tree.frame_count;
        leaves += part->tree.leaf_count;
    }
    memory_free(slicer->leaves);
    slicer->leaves = memory_allocate(count, sizeof(TreeLeaf));
    if (!slicer->leaves || !tree_build(&mesh->tree, slicer->items, count, 1, slicer->leaves))
        return false;
    slicer->depth += tree_survey(&mesh->tree, 0, &(TreeCounts){0});
    slicer->top_count = mesh->tree.node_count;
    TreeNode *room = memory_resize(mesh->tree.nodes, slicer->top_count + nodes, sizeof *room);
    if (!room) return false;
    mesh->tree.nodes = room;
    mesh->tree.leaf_count = 0;
    mesh->tree.frames = frames ? memory_allocate(frames, sizeof(TreeFrame)) : NULL;
    mesh->packets = memory_allocate(leaves, sizeof(Packet));
    return mesh->packets && (!frames || mesh->tree.frames);
}

/* Puts each part that is a child of a node of the joining tree in its place. */
static void join_parts(MeshSlicer *slicer) {
    Mesh *mesh = &slicer->shape->mesh;
    Tree *tree = &mesh->tree;
    uint32_t *children = tree->nodes[slicer->joined_count++].children;
    for (uint32_t *child = children; child < children + 4; child++) {
        if (*child == NONE || !(*child & TREE_LEAF)) continue;
        Mesh *part = &slicer->parts.items[slicer->leaves[*child & ~TREE_LEAF].ids[0]];
        *child = tree_append(tree, &part->tree, 0, part->tree.node_count);
        if (tree->frames && part->tree.frames)
            memcpy(tree->frames + tree->frame_count, part->tree.frames,
                   part->tree.frame_count * sizeof(TreeFrame));
        memcpy(mesh->packets + tree->leaf_count, part->packets,
               part->tree.leaf_count * sizeof(Packet));
        tree->frame_count += part->tree.frame_count;
        tree->leaf_count += part->tree.leaf_count;
        mesh_free(part);
    }
}

static Status finish(MeshSlicer *slicer, Shape **result) {
    Shape *shape = slicer->shape;
    /* Only contrived input makes both levels so deep, and the usual build can cope with it. */
    if (slicer->depth > TREE_MAX_DEPTH)
        return shape_fit(SHAPE_MESH, &slicer->geometry, &shape->stretch, result);
    mesh_shape_place(shape, &slicer->source);
    shape->mesh.built_cost = mesh_shape_cost(shape);
    shape->scaling = SCALING_AFFINE;
    slicer->shape = NULL;
    *result = shape;
    return STATUS_OK;
}

Status mesh_slicer_advance(MeshSlicer *slicer, Shape **shape) {
    bool has_room = true;
    if (slicer->listed_count < slicer->geometry.triangle_count) {
        list_some(slicer);
    } else if (slicer->spans.count) {
        Span *last = &slicer->spans.items[slicer->spans.count - 1];
        if (slicer->is_cutting) {
            cut_some(slicer, last, last - 1);
        } else {
            has_room = last->end - last->start <= PART_SIZE ? build_part(slicer, last)
                                                            : start_cutting(slicer);
        }
    } else if (slicer->parts.count && !slicer->top_count) {
        has_room = start_joining(slicer);
    } else if (slicer->joined_count < slicer->top_count) {
        join_parts(slicer);
    } else {
        return finish(slicer, shape);
    }
    return has_room ? STATUS_OK : STATUS_OUT_OF_MEMORY;
}
