#include "shape/mesh_source.h"

#include "shape/mesh_build.h"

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

__attribute__((noinline)) Lanes mesh_source_stretch(const MeshSource *source, Lanes corner) {
    return lanes_from_vec3(mat3_apply(source->stretch, lanes_to_vec3(corner)));
}

__attribute__((noinline)) bool mesh_source_has_area(Lanes a, Lanes b, Lanes c) {
    Vec3 u = vec3_sub(lanes_to_vec3(b), lanes_to_vec3(a));
    Vec3 v = vec3_sub(lanes_to_vec3(c), lanes_to_vec3(a));
    return vec3_square(vec3_cross(u, v)) > 1e-28 * vec3_square(u) * vec3_square(v);
}

bool mesh_source_read(const MeshSource *source, uint32_t triangle, Lanes corners[3]) {
    mesh_source_corners(source, triangle, corners);
    return mesh_source_is_usable(corners);
}
