#include "shape/mesh_build.h"

#include <string.h>

#include "core/memory.h"
#include "shape/mesh_stages.h"
#include "tree/broad.h"

/* A refitted tree is built anew once a ray would meet this many times as many boxes. */
#define LARGEST_DECAY 1.6f

/* Splitting slivers may take a mesh up to this. */
#define MOST_BYTES_A_TRIANGLE 71.0

bool mesh_make_packets(Mesh *mesh, const MeshSource *source, const TreeLeaf *leaves) {
    mesh->packets = memory_allocate(mesh->tree.leaf_count, sizeof(Packet));
    if (!mesh->packets) return false;
    for (uint32_t leaf = 0; leaf < mesh->tree.leaf_count; leaf++) {
        Words triangles = leaves[leaf].ids;
        Words faces = (triangles + source->geometry->first_face) | (Words)(triangles == NONE);
        memcpy(mesh->packets[leaf].faces, &faces, sizeof faces);
        mesh_source_fill(source, &mesh->packets[leaf]);
    }
    return true;
}

Lanes packet_areas(const Packet *packet) {
    const Lanes3 *corners = packet->corners;
    Lanes3 normal =
        lanes3_cross(lanes3_sub(corners[1], corners[0]), lanes3_sub(corners[2], corners[0]));
    return (Lanes)(used_faces(packet) & (LaneMask)(lanes_sqrt(lanes3_dot(normal, normal)) * 0.5f));
}

bool mesh_tighten(Mesh *mesh) {
    double *areas_before = memory_allocate(mesh->tree.leaf_count + 1, sizeof *areas_before);
    if (!areas_before) return false;
    double area = areas_before[0] = 0;
    uint32_t triangle_count = 0;
    for (uint32_t leaf = 0; leaf < mesh->tree.leaf_count; leaf++) {
        areas_before[leaf + 1] = area += lanes_sum(packet_areas(&mesh->packets[leaf]));
        triangle_count += __builtin_popcount(lanes_bits(used_faces(&mesh->packets[leaf])));
    }
    bool is_done = true;
#ifndef WITHOUT_OBBS
    is_done = mesh_orient(mesh, areas_before);
#endif
    is_done =
        is_done && mesh_split_slivers(mesh, areas_before, MOST_BYTES_A_TRIANGLE * triangle_count);
    memory_free(areas_before);
    return is_done;
}

void mesh_shape_place(Shape *shape, const MeshSource *source) {
    shape->triangle_count = source->geometry->triangle_count - shape->skipped_count;
    shape->mesh.packets_per_leaf = 1;
    shape->offset = mesh_source_offset(source);
    shape->bounds = tree_box_widen(tree_box(&shape->mesh.tree));
}

float mesh_shape_cost(const Shape *shape) {
    double whole = broad_area(&shape->bounds);
    return whole > 0 ? (float)(tree_area(&shape->mesh.tree) / whole) : 0;
}

static bool build(Shape *shape, const MeshSource *source, bool keeps_unusable) {
    Mesh *mesh = &shape->mesh;
    uint32_t count = source->geometry->triangle_count;
    TreeLeaf *leaves = memory_allocate(count, sizeof *leaves);
    TreeItem *items = leaves ? memory_allocate(count, sizeof *items) : NULL;
    if (items)
        count = mesh_source_list(source, 0, count, keeps_unusable, items, &shape->skipped_count);
    bool is_built = items && (!count || tree_build(&mesh->tree, items, count, 4, leaves));
    /* The packets can then take the items' place: fresh memory is slow at its first use. */
    memory_free(items);
    is_built = is_built && (!count || mesh_make_packets(mesh, source, leaves));
    memory_free(leaves);
    mesh_shape_place(shape, source);
    return is_built;
}

Status mesh_shape_build(Shape *shape, const Geometry *geometry, const Mat3 *stretch) {
    MeshSource source;
    Status status = mesh_source_open(&source, geometry, stretch);
    if (status != STATUS_OK) return status;
    if (!build(shape, &source, false) || (shape->triangle_count && !mesh_tighten(&shape->mesh))) {
        mesh_free(&shape->mesh);
        return STATUS_OUT_OF_MEMORY;
    }
    shape->mesh.built_cost = mesh_shape_cost(shape);
    return STATUS_OK;
}

Status mesh_shape_build_deformable(Shape *shape, const Geometry *geometry, uint32_t **slots) {
    MeshSource source;
    Status status = mesh_source_open(&source, geometry, NULL);
    if (status != STATUS_OK) return status;
    source.anchor = lanes_splat(0);
    Mesh *mesh = &shape->mesh;
    bool is_built = build(shape, &source, true);
    *slots = is_built ? memory_allocate(mesh->tree.leaf_count, 4 * sizeof **slots) : NULL;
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
        mesh_source_fill(&source, &mesh->packets[leaf]);
    shape->bounds = mesh_refit(mesh);
    shape->offset = mesh_source_offset(&source);
    shape->revision++;
    /* The refitted tree is slow but right, so it can stay if there is no room for a better one. */
    bool has_decayed = mesh_shape_cost(shape) > LARGEST_DECAY * mesh->built_cost;
    if (has_decayed && rebuild(shape, geometry, stretch) != STATUS_OK) memory_take_failure();
    return STATUS_OK;
}
