/* What can be read from a skin's posed triangles. */
#include "core/memory.h"
#include "shape/skin_figure.h"

/* The weights of a triangle's corners at `point`, which is first drawn inside; not normalised. */
static Vec3 corner_weights(const Packet *packet, unsigned lane, Vec3 point) {
    Vec3 arms[3], weights;
    for (int i = 0; i < 3; i++) arms[i] = vec3_sub(lanes3_get(&packet->corners[i], lane), point);
    Vec3 normal = vec3_cross(vec3_sub(arms[1], arms[0]), vec3_sub(arms[2], arms[0]));
    for (int i = 0; i < 3; i++)
        weights.raw[i] =
            greater(0, vec3_dot(vec3_cross(arms[(i + 1) % 3], arms[(i + 2) % 3]), normal));
    return weights;
}

uint32_t skin_find_bone(const Shape *shape, uint32_t face, Vec3 point) {
    const Rig *rig = ((const Figure *)shape->skin)->rig;
    uint32_t triangle = face - rig->first_face;
    if (!rig->has_bones || !rig->vertex_count ||
        triangle >= rig->triangle_count + rig->skipped_count)
        return NONE;
    uint32_t leaf = rig->slots[triangle] / 4, lane = rig->slots[triangle] % 4, best = NONE;
    Vec3 shares = shape->skin->posed_to < 0
                      ? vec3_splat(1)
                      : corner_weights(&shape->mesh.packets[leaf], lane, point);
    const RigVertex *corners[3];
    for (int i = 0; i < 3; i++) corners[i] = &rig->vertices[rig->leaves[leaf].vertices[i][lane]];
    double most = -INFINITY;
    for (int candidate = 0; candidate < 12; candidate++) {
        uint32_t bone = corners[candidate / 4]->bones[candidate % 4];
        double weight = 0;
        for (int i = 0; i < 3; i++) weight += shares.raw[i] * rig_weight(corners[i], bone);
        if (weight > most) best = bone;
        most = greater(most, weight);
    }
    return best;
}

Status skin_fit(Shape *skin, ShapeKind kind, Shape **shape) {
    const Mesh *mesh = &skin->mesh;
    float *positions = memory_allocate(mesh->tree.leaf_count, 36 * sizeof *positions);
    if (!positions) return STATUS_OUT_OF_MEMORY;
    skin_pose(skin, 1, 1);
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < 4 * mesh->tree.leaf_count; slot++) {
        const Packet *packet = &mesh->packets[slot / 4];
        if (packet->faces[slot % 4] == NONE) continue;
        for (int i = 0; i < 9; i++)
            positions[count++] = packet->corners[i / 3].raw[i % 3][slot % 4];
    }
    Geometry geometry = {positions, NULL, count / 3, count / 9};
    Mat3 identity = MAT3_IDENTITY;
    Status status = shape_fit(kind, &geometry, &identity, shape);
    memory_free(positions);
    if (status == STATUS_OK) (*shape)->offset = affine_multiply(&skin->offset, &(*shape)->offset);
    return status;
}
