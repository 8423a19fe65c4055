#include "shape/mesh_source.h"

#include "shape/mesh_build.h"

/* Two triangles that follow each other are one item if their box has no more than this share of the
 * area of their own two. Most meshes are made of quads or strips, so that halves the work. */
#define PAIRED_AREA 0.8f

Status mesh_source_open(MeshSource *source, const Geometry *geometry, const Mat3 *stretch) {
    if (geometry->triangle_count > MESH_MAX_TRIANGLES) return STATUS_TOO_MANY_TRIANGLES;
    TreeBox box = TREE_BOX_EMPTY;
    for (uint32_t corner = 0; corner < 3 * geometry->triangle_count; corner++) {
        uint32_t vertex = geometry_vertex(geometry, corner);
        if (vertex >= geometry->vertex_count) return STATUS_INDEX_OUT_OF_RANGE;
        box = tree_box_include(box, geometry_position(geometry, vertex));
    }
    /* The difference of two floats within a factor of two of each other is exact. */
    Lanes center = (box.min + box.max) * 0.5f;
    float size = (float)vec3_largest(lanes_to_vec3(box.max - box.min));
    LaneMask is_far = (lanes_abs(center) > 4 * size) & (lanes_abs(center) < LARGEST_COORDINATE);
    *source = (MeshSource){lanes_select(is_far, center, lanes_splat(0)), geometry, stretch};
    return STATUS_OK;
}

Affine mesh_source_offset(const MeshSource *source) {
    Vec3 anchor = lanes_to_vec3(source->anchor);
    return (Affine){MAT3_IDENTITY, source->stretch ? mat3_apply(source->stretch, anchor) : anchor};
}

static OUT_OF_LINE Lanes stretched(const MeshSource *source, Lanes corner) {
    return lanes_from_vec3(mat3_apply(source->stretch, lanes_to_vec3(corner)));
}

static inline Lanes corner_at(const MeshSource *source, uint32_t corner) {
    const Geometry *geometry = source->geometry;
    Lanes point = geometry_position(geometry, geometry_vertex(geometry, corner)) - source->anchor;
    return __builtin_expect(source->stretch != NULL, 0) ? stretched(source, point) : point;
}

static OUT_OF_LINE bool has_area_in_doubles(const Lanes corners[3]) {
    Vec3 u = vec3_sub(lanes_to_vec3(corners[1]), lanes_to_vec3(corners[0]));
    Vec3 v = vec3_sub(lanes_to_vec3(corners[2]), lanes_to_vec3(corners[0]));
    return vec3_square(vec3_cross(u, v)) > 1e-28 * vec3_square(u) * vec3_square(v);
}

OUT_OF_LINE bool mesh_source_read(const MeshSource *source, uint32_t triangle, Lanes corners[3]) {
    Lanes a = corners[0] = corner_at(source, 3 * triangle);
    Lanes b = corners[1] = corner_at(source, 3 * triangle + 1);
    Lanes c = corners[2] = corner_at(source, 3 * triangle + 2);
    if (lanes_bits(lanes_abs(a) + lanes_abs(b) + lanes_abs(c) < LARGEST_COORDINATE) != 15)
        return false;
    /* Nearly always, floats show that the two halves of the cross product differ. */
    Lanes u = b - a, v = c - a;
    Lanes plus = u * __builtin_shufflevector(v, v, 1, 2, 0, 3);
    Lanes minus = v * __builtin_shufflevector(u, u, 1, 2, 0, 3);
    return lanes_bits(lanes_abs(plus - minus) > lanes_abs(plus) * 1e-5f + 1e-30f) ||
           has_area_in_doubles(corners);
}

uint32_t mesh_source_list(const MeshSource *source, uint32_t first, uint32_t end,
                          bool keeps_unusable, TreeItem *items, uint32_t *skipped_count) {
    uint32_t count = 0;
    TreeBox single = TREE_BOX_EMPTY; /* the triangle before, unless that is in a pair */
    float single_area = -INFINITY;
    for (uint32_t triangle = first; triangle < end; triangle++) {
        Lanes corners[3];
        TreeBox box = {0};
        if (mesh_source_read(source, triangle, corners)) {
            box = tree_box_include((TreeBox){corners[0], corners[0]}, corners[1]);
            box = tree_box_include(box, corners[2]);
        } else {
            ++*skipped_count;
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
    return count;
}

void mesh_source_fill(const MeshSource *source, Packet *packet) {
    Lanes corners[3][4];
    for (int lane = 0; lane < 4; lane++) {
        uint32_t face = packet->faces[packet->faces[lane] == NONE ? 0 : lane];
#pragma GCC unroll 9
        for (uint32_t i = 0; i < 3; i++)
            corners[i][lane] = corner_at(source, 3 * (face - source->geometry->first_face) + i);
    }
    for (int i = 0; i < 3; i++) {
        Lanes rows[4] = {corners[i][0], corners[i][1], corners[i][2], corners[i][3]};
        lanes_transpose(rows);
        packet->corners[i] = (Lanes3){{rows[0], rows[1], rows[2]}};
    }
}
