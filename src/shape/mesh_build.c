#include "shape/mesh_build.h"

#include "core/memory.h"
#include "shape/mesh_orient.h"
#include "shape/mesh_source.h"
#include "tree/build.h"

/* A refitted tree is built anew once a ray would meet this many times as many boxes. */
#define LARGEST_DECAY 1.6f

/* Splitting slivers may take a mesh up to this. */
#define MOST_BYTES_A_TRIANGLE 71.0

/* Two triangles that follow each other are one item if their box has no more than this share of the
 * area of their own two. Most meshes are made of quads or strips, so that halves the work. */
#define PAIRED_AREA 0.8f

/* Gives the number of items. With `keeps_unusable`, the unusable ones are points at the origin. */
static uint32_t list_triangles(const MeshSource *source, bool keeps_unusable, TreeItem *items,
                               Shape *shape) {
    uint32_t count = 0, total = source->geometry->triangle_count;
    TreeBox single = TREE_BOX_EMPTY; /* the triangle before, unless that is in a pair */
    float single_area = -INFINITY;
    for (uint32_t triangle = 0; triangle < total; triangle++) {
        Lanes corners[3];
        TreeBox box = {0};
        mesh_source_corners(source, triangle, corners);
        if (mesh_source_is_usable(corners)) {
            box = tree_box_include((TreeBox){corners[0], corners[0]}, corners[1]);
            box = tree_box_include(box, corners[2]);
        } else {
            shape->skipped_count++;
            single_area = -INFINITY;
            if (!keeps_unusable) continue;
        }
        TreeBox both = tree_box_union(box, single);
        float area = tree_box_area(box);
        if (tree_box_area(both) <= PAIRED_AREA * (area + single_area)) {
            items[count - 1] = tree_item(both, TREE_PAIR | (triangle - 1));
            single_area = -INFINITY;
        } else {
            items[count++] = tree_item(box, triangle);
            single = box;
            single_area = area;
        }
    }
    shape->triangle_count = total - shape->skipped_count;
    return count;
}

/* Reads the corners of the packet's faces. */
static void fill_packet(Packet *packet, const MeshSource *source) {
    Lanes corners[4][3];
    for (int lane = 0; lane < 4; lane++) {
        uint32_t face = packet->faces[packet->faces[lane] == NONE ? 0 : lane];
        mesh_source_corners(source, face - source->geometry->first_face, corners[lane]);
    }
#pragma GCC unroll 9
    for (int i = 0; i < 3; i++) {
        Lanes rows[4] = {corners[0][i], corners[1][i], corners[2][i], corners[3][i]};
        lanes_transpose(rows);
        packet->corners[i] = (Lanes3){{rows[0], rows[1], rows[2]}};
    }
}

static bool make_packets(Mesh *mesh, const MeshSource *source, const uint32_t *ids,
                         uint32_t count) {
    mesh->packets = memory_allocate(mesh->tree.leaf_count, sizeof(Packet));
    if (!mesh->packets) return false;
    const uint32_t *end = ids + count;
    for (Packet *packet = mesh->packets; ids < end; packet++) {
        uint32_t faces[5] = {0}, used = 0;
        do {
            faces[used] = source->geometry->first_face + (*ids & (TREE_PAIR - 1));
            faces[used + 1] = faces[used] + 1;
            used += *ids++ & TREE_PAIR ? 2 : 1;
        } while (ids < end && !(*ids & TREE_FIRST_OF_LEAF));
        for (uint32_t lane = 0; lane < 4; lane++)
            packet->faces[lane] = lane < used ? faces[lane] : NONE;
        fill_packet(packet, source);
    }
    return true;
}

static Status build(Shape *shape, const MeshSource *source, bool keeps_unusable) {
    Mesh *mesh = &shape->mesh;
    uint32_t total = source->geometry->triangle_count;
    uint32_t *ids = memory_allocate(total, sizeof *ids);
    TreeItem *items = ids ? memory_allocate(total, sizeof *items) : NULL;
    uint32_t count = items ? list_triangles(source, keeps_unusable, items, shape) : 0;
    bool is_built = items && (!count || tree_build(&mesh->tree, items, count, 4));
    /* The packets can then take the items' place: fresh memory is slow at its first use. */
    for (uint32_t i = 0; i < count; i++) ids[i] = items[i].id;
    memory_free(items);
    is_built = is_built && (!count || make_packets(mesh, source, ids, count));
    memory_free(ids);
    if (!is_built) {
        mesh_free(mesh);
        return STATUS_OUT_OF_MEMORY;
    }
    mesh->packets_per_leaf = 1;
    shape->offset = mesh_source_offset(source);
    shape->bounds =
        tree_box_widen(count ? tree_box_around(mesh->tree.nodes->bounds) : TREE_BOX_EMPTY);
    return STATUS_OK;
}

static float cost_of(const Shape *shape) {
    TreeBox whole = {lanes_from_vec3(shape->bounds.min), lanes_from_vec3(shape->bounds.max)};
    return tree_cost(&shape->mesh.tree, whole);
}

static bool tighten(Mesh *mesh, uint32_t triangle_count) {
    double *areas_before = mesh_areas_before(mesh);
    bool is_done = areas_before;
#ifndef WITHOUT_OBBS
    is_done = is_done && mesh_orient(mesh, areas_before);
#endif
    is_done =
        is_done && mesh_split_slivers(mesh, areas_before, MOST_BYTES_A_TRIANGLE * triangle_count);
    memory_free(areas_before);
    return is_done;
}

Status mesh_shape_build(Shape *shape, const Geometry *geometry, const Mat3 *stretch) {
    MeshSource source;
    Status status = mesh_source_open(&source, geometry, stretch);
    if (status == STATUS_OK) status = build(shape, &source, false);
    if (status != STATUS_OK) return status;
    if (shape->triangle_count && !tighten(&shape->mesh, shape->triangle_count)) {
        mesh_free(&shape->mesh);
        return STATUS_OUT_OF_MEMORY;
    }
    shape->mesh.built_cost = cost_of(shape);
    return STATUS_OK;
}

Status mesh_shape_build_deformable(Shape *shape, const Geometry *geometry, uint32_t **slots) {
    MeshSource source;
    Status status = mesh_source_open(&source, geometry, NULL);
    source.anchor = lanes_splat(0);
    if (status == STATUS_OK) status = build(shape, &source, true);
    if (status != STATUS_OK) return status;
    Mesh *mesh = &shape->mesh;
    *slots = memory_allocate(mesh->tree.leaf_count, 4 * sizeof **slots);
    if (!*slots) {
        mesh_free(mesh);
        return STATUS_OUT_OF_MEMORY;
    }
    for (uint32_t slot = 0; slot < 4 * mesh->tree.leaf_count; slot++) {
        uint32_t *face = &mesh->packets[slot / 4].faces[slot % 4];
        uint32_t triangle = (*slots)[slot] = *face == NONE ? NONE : *face - geometry->first_face;
        Lanes corners[3];
        if (triangle != NONE && !mesh_source_read(&source, triangle, corners)) *face = NONE;
    }
    return STATUS_OK;
}

static TreeBox packet_box(const void *context, uint32_t leaf) {
    const Mesh *mesh = context;
    const Lanes3 *corners = mesh->packets[leaf].corners;
    Lanes3 bounds[2];
    for (int axis = 0; axis < 3; axis++) {
        TreeBox range = TREE_BOX_EMPTY;
        for (int i = 0; i < 3; i++) range = tree_box_include(range, corners[i].raw[axis]);
        if (mesh->drifts) {
            for (int i = 0; i < 3; i++) {
                Lanes end = corners[i].raw[axis] + mesh->drifts[leaf].corners[i].raw[axis];
                Lanes rounding = lanes_abs(end) * 0x1p-23f;
                range = tree_box_union(range, (TreeBox){end - rounding, end + rounding});
            }
        }
        bounds[0].raw[axis] = range.min;
        bounds[1].raw[axis] = range.max;
    }
    return tree_box_around(bounds);
}

Bounds mesh_refit(Mesh *mesh) {
    return tree_box_widen(tree_refit(&mesh->tree, packet_box, mesh));
}

void mesh_free(Mesh *mesh) {
    tree_free(&mesh->tree);
    memory_free(mesh->packets);
    memory_free(mesh->drifts);
    memory_free(mesh->terrain);
    *mesh = (Mesh){0};
}

/* Whether the usable triangles are just those that the packets hold. */
static bool has_same_triangles(const Shape *shape, const MeshSource *source) {
    const Geometry *geometry = source->geometry;
    if (geometry->triangle_count != shape->triangle_count + shape->skipped_count) return false;
    Lanes corners[3];
    for (uint32_t slot = 0; slot < 4 * shape->mesh.tree.leaf_count; slot++) {
        uint32_t face = shape->mesh.packets[slot / 4].faces[slot % 4];
        if (face == NONE) continue;
        uint32_t triangle = face - geometry->first_face;
        if (triangle >= geometry->triangle_count || !mesh_source_read(source, triangle, corners))
            return false;
    }
    if (!shape->skipped_count) return true;
    uint32_t usable = 0;
    for (uint32_t triangle = 0; triangle < geometry->triangle_count; triangle++)
        usable += mesh_source_read(source, triangle, corners);
    return usable == shape->triangle_count;
}

static Status rebuild(Shape *shape, const Geometry *geometry, const Mat3 *stretch) {
    Shape fresh = {0};
    Status status = mesh_shape_build(&fresh, geometry, stretch);
    if (status != STATUS_OK) return status;
    mesh_free(&shape->mesh);
    shape->mesh = fresh.mesh;
    shape->bounds = fresh.bounds;
    shape->offset = fresh.offset;
    shape->triangle_count = fresh.triangle_count;
    shape->skipped_count = fresh.skipped_count;
    shape->revision++;
    return STATUS_OK;
}

Status shape_update_mesh(Shape *shape, const Geometry *geometry) {
    const Mat3 *stretch = shape->scaling == SCALING_BAKED ? &shape->stretch : NULL;
    MeshSource source;
    Status status = mesh_source_open(&source, geometry, stretch);
    if (status != STATUS_OK) return status;
    Mesh *mesh = &shape->mesh;
    if (!has_same_triangles(shape, &source)) return rebuild(shape, geometry, stretch);
    for (uint32_t leaf = 0; leaf < mesh->tree.leaf_count; leaf++)
        fill_packet(&mesh->packets[leaf], &source);
    shape->bounds = mesh_refit(mesh);
    shape->offset = mesh_source_offset(&source);
    shape->revision++;
    /* The refitted tree is slow but right, so it can stay if there is no room for a better one. */
    bool has_decayed = cost_of(shape) > LARGEST_DECAY * mesh->built_cost;
    if (has_decayed && rebuild(shape, geometry, stretch) != STATUS_OK) memory_take_failure();
    return STATUS_OK;
}
