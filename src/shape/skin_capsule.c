/* A capsule for each bone, around the part of the surface that follows it more than any other. */
#include "core/array.h"
#include "shape/skin_rig.h"
#include "shape/stretch.h"
#include "tree/box.h"

typedef ARRAY(Vec3) PointList;

/* With the point at which an edge passes to another bone, or a limb that has vertices only at its
 * joints would be left bare between them. */
static bool add_edge(const RigVertex *from, const RigVertex *to, PointList *points) {
    uint32_t bone = from->bones[0], other = to->bones[0];
    if (other == bone) return true;
    double lead = rig_weight(from, bone) - rig_weight(from, other);
    double lag = rig_weight(to, other) - rig_weight(to, bone);
    double share = lead + lag > 0 ? clamp(lead / (lead + lag), 0, 1) : 0.5;
    return array_push(points,
                      vec3_lerp(lanes_to_vec3(from->position), lanes_to_vec3(to->position), share));
}

static bool list_flesh(const Rig *rig, uint32_t bone, PointList *points) {
    points->count = 0;
    for (uint32_t i = 0; i < rig->vertex_count; i++) {
        const RigVertex *vertex = &rig->vertices[i];
        if (vertex->bones[0] == bone && !array_push(points, lanes_to_vec3(vertex->position)))
            return false;
    }
    for (uint32_t slot = 0; slot < 4 * rig->tree.leaf_count && points->count; slot++) {
        const RigLeaf *leaf = &rig->leaves[slot / 4];
        for (int i = 0; i < 3 && leaf->faces[slot % 4] != NONE; i++) {
            const RigVertex *from = &rig->vertices[leaf->vertices[i][slot % 4]];
            for (int k = 1; k < 3 && from->bones[0] == bone; k++)
                if (!add_edge(from, &rig->vertices[leaf->vertices[(i + k) % 3][slot % 4]], points))
                    return false;
        }
    }
    return true;
}

static bool fit_flesh(const PointList *points, FittedCapsule *capsule) {
    capsule->radius = -1;
    if (!points->count) return true;
    Hull *hull = hull_build(points->items, points->count);
    if (!hull) return false;
    fit_capsule(hull, capsule);
    memory_free(hull);
    return true;
}

bool rig_fit_capsules(Rig *rig) {
    if (rig->capsules) return true;
    FittedCapsule *capsules = memory_allocate(rig->bone_count, sizeof *capsules);
    PointList points = {0};
    bool is_fitted = capsules;
    for (uint32_t bone = 0; bone < rig->bone_count && is_fitted; bone++)
        is_fitted = list_flesh(rig, bone, &points) && fit_flesh(&points, &capsules[bone]);
    array_free(&points);
    if (is_fitted) {
        rig->capsules = capsules;
    } else {
        memory_free(capsules);
    }
    return is_fitted;
}

Shape *rig_create_capsule(const FittedCapsule *capsule, const Affine *binding, const Mat3 *linear) {
    Affine stretch = {stretch_of(linear)}, matrix = affine_multiply(&stretch, binding);
    Vec3 half_axis = mat3_apply(&matrix.linear, capsule->half_axis);
    Vec3 axis = vec3_unit_or(half_axis, vec3_make(0, 1, 0));
    /* Under an uneven stretch, the radius takes the mean of those across the axis. */
    double square = 0;
    for (int i = 0; i < 3; i++)
        square += vec3_square(vec3_flatten(matrix.linear.columns[i], axis)) / 2;
    Shape *shape = shape_create_primitive(SHAPE_MESH, vec3_splat(-INFINITY), 0);
    if (!shape) return NULL;
    shape->scaling = SCALING_ROUGH;
    shape->stretch = stretch.linear;
    if (square > 0) {
        shape->kind = SHAPE_CAPSULE;
        shape_set_capsule(shape, &(FittedCapsule){affine_apply(&matrix, capsule->center), half_axis,
                                                  capsule->radius * sqrt(square)});
    }
    return shape;
}
