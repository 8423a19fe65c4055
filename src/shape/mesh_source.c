#include "shape/mesh_source.h"

#include <stddef.h>

#include "shape/mesh_build.h"

static inline uint32_t vertex_of(const Geometry *geometry, uint32_t corner) {
    return geometry->indices ? geometry->indices[corner] : corner;
}

static inline Lanes position_of(const Geometry *geometry, uint32_t vertex) {
    const float *position = geometry->positions + (size_t)vertex * 3;
    return (Lanes){position[0], position[1], position[2], 0};
}

Status mesh_source_open(MeshSource *source, const Geometry *geometry, const Mat3 *stretch) {
    if (geometry->triangle_count > MESH_MAX_TRIANGLES) return STATUS_TOO_MANY_TRIANGLES;
    TreeBox box = TREE_BOX_EMPTY;
    for (uint32_t corner = 0; corner < 3 * geometry->triangle_count; corner++) {
        uint32_t vertex = vertex_of(geometry, corner);
        if (vertex >= geometry->vertex_count) return STATUS_INDEX_OUT_OF_RANGE;
        box = tree_box_include(box, position_of(geometry, vertex));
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

void mesh_source_corners(const MeshSource *source, uint32_t triangle, Lanes corners[3]) {
    const Geometry *geometry = source->geometry;
#pragma GCC unroll 9
    for (uint32_t i = 0; i < 3; i++)
        corners[i] = position_of(geometry, vertex_of(geometry, 3 * triangle + i)) - source->anchor;
    if (!source->stretch) return;
    for (uint32_t i = 0; i < 3; i++)
        corners[i] = lanes_from_vec3(mat3_apply(source->stretch, lanes_to_vec3(corners[i])));
}

static bool has_area_in_doubles(const Lanes corners[3]) {
    Vec3 start = lanes_to_vec3(corners[0]);
    Vec3 u = vec3_sub(lanes_to_vec3(corners[1]), start);
    Vec3 v = vec3_sub(lanes_to_vec3(corners[2]), start);
    return vec3_square(vec3_cross(u, v)) > 1e-28 * vec3_square(u) * vec3_square(v);
}

bool mesh_source_read(const MeshSource *source, uint32_t triangle, Lanes corners[3]) {
    mesh_source_corners(source, triangle, corners);
    Lanes reach = lanes_abs(corners[0]) + lanes_abs(corners[1]) + lanes_abs(corners[2]);
    if (lanes_bits(reach < LARGEST_COORDINATE) != 15) return false;
    /* Nearly always, floats show that the two halves of the cross product differ. */
    Lanes u = corners[1] - corners[0], v = corners[2] - corners[0];
    Lanes plus = u * __builtin_shufflevector(v, v, 1, 2, 0, 3);
    Lanes minus = v * __builtin_shufflevector(u, u, 1, 2, 0, 3);
    return lanes_bits(lanes_abs(plus - minus) > lanes_abs(plus) * 1e-5f + 1e-30f) ||
           has_area_in_doubles(corners);
}
