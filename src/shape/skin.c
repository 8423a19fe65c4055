#include <string.h>

#include "core/memory.h"
#include "shape/skin_figure.h"
#include "tree/box.h"

/* Drifts follow arcs this closely, in metres, unless that takes more than MOST_SLICES. */
#define ARC_ERROR 1e-3
#define MOST_SLICES 48

/* A bone that moves no vertex this far, in metres, has only been rounded differently. */
#define STILL 1e-7

/* Floats are good to 10 µm within this many metres of a skin's origin. */
#define ANCHOR_REACH 64

Shape *skin_create(Rig *rig, bool can_move) {
    const Tree *tree = &rig->tree;
    size_t head = (sizeof(Figure) + 15) / 16 * 16,
           drifts = can_move ? tree->leaf_count * sizeof(Packet) : 0;
    size_t bones = rig->bone_count * (sizeof(BoneLanes) + sizeof(Arc));
    Shape *shape = shape_create_primitive(SHAPE_MESH, vec3_splat(-INFINITY), 0);
    if (!shape) return NULL;
    Mesh *mesh = &shape->mesh;
    mesh->tree.nodes = memory_allocate(tree->node_count, sizeof(TreeNode));
    mesh->packets = memory_allocate(tree->leaf_count, sizeof(Packet));
    Figure *figure =
        memory_allocate(1, head + drifts + bones + 2 * sizeof(double) * rig->morph_count);
    if (!figure || !mesh->tree.nodes || !mesh->packets) {
        memory_free(figure);
        shape_release(shape);
        return NULL;
    }
    *figure = (Figure){{-1, -1}, rig, (Packet *)((char *)figure + head)};
    figure->palette = (BoneLanes *)((char *)figure->drifts + drifts);
    figure->arcs = (Arc *)(figure->palette + rig->bone_count);
    figure->influences[0] = (double *)(figure->arcs + rig->bone_count);
    figure->influences[1] = figure->influences[0] + rig->morph_count;
    memset(figure->arcs, 0, rig->bone_count * sizeof(Arc) + 2 * sizeof(double) * rig->morph_count);
    if (tree->nodes) memcpy(mesh->tree.nodes, tree->nodes, tree->node_count * sizeof(TreeNode));
    mesh->tree.node_count = tree->node_count;
    mesh->tree.leaf_count = tree->leaf_count;
    mesh->packets_per_leaf = 1;
    shape->skin = &figure->skin;
    shape->triangle_count = rig->triangle_count;
    shape->skipped_count = rig->skipped_count;
    rig->references++;
    return shape;
}

void skin_free(Shape *shape) {
    if (!shape->skin) return;
    shape->mesh.drifts = NULL;
    rig_release(((Figure *)shape->skin)->rig);
    memory_free(shape->skin);
}

/* How far the morphs may shift a vertex along each axis at any time of the step. */
static Vec3 morph_reach(const Figure *figure, double *change) {
    Vec3 reach = VEC3_ZERO;
    *change = 0;
    for (uint32_t i = 0; i < figure->rig->morph_count; i++) {
        double from = figure->influences[0][i], to = figure->influences[1][i];
        reach = vec3_add_scaled(reach, figure->rig->morphs[i].reach, greater(fabs(from), fabs(to)));
        *change += fabs(to - from);
    }
    return reach;
}

static BULKY Bounds bone_box(const Rig *rig, uint32_t bone, Vec3 reach) {
    const Bounds *rest = &rig->bone_bounds[bone];
    return (Bounds){vec3_sub(rest->min, reach), vec3_add(rest->max, reach)};
}

/* A vertex is a weighted sum of where its bones would each put it, and those lie in `cover`. */
static BULKY Bounds blend_bounds(const Rig *rig, const ArcCover *cover, int lane) {
    Bounds bounds = {vec3_make(cover->low[0][lane], cover->low[1][lane], cover->low[2][lane]),
                     vec3_make(cover->high[0][lane], cover->high[1][lane], cover->high[2][lane])};
    if (bounds_is_empty(&bounds)) return bounds;
    Vec3 center = bounds_center(&bounds);
    Vec3 half_size = vec3_scale(bounds_half_size(&bounds), rig->most_absolute_sum);
    Bounds least = bounds_around(vec3_scale(center, rig->least_sum), half_size);
    Bounds most = bounds_around(vec3_scale(center, rig->most_sum), half_size);
    Bounds both = bounds_union(&least, &most);
    return bounds_inflate(&both, 1e-5 * (vec3_largest(center) + vec3_largest(half_size)));
}

/* Finds the bounds and the slices from the bones' boxes alone. */
static void survey(Shape *shape) {
    Figure *figure = (Figure *)shape->skin;
    const Rig *rig = figure->rig;
    double morph_change, bulge = 0;
    Vec3 reach = morph_reach(figure, &morph_change);
    ArcCover cover;
    for (int i = 0; i < 3; i++) cover.high[i] = -(cover.low[i] = twins_splat(INFINITY));
    for (uint32_t bone = 0; bone < rig->bone_count; bone++) {
        if (bounds_is_empty(&rig->bone_bounds[bone])) continue;
        const Arc *arc = &figure->arcs[bone];
        Bounds box = bone_box(rig, bone, reach);
        double own = arc_cover(arc, &box, &cover);
        /* A vertex that morphs while its bone turns takes a curve of its own. */
        if (morph_change > 0) {
            Affine from = {arc->from.linear}, to = {arc->to.linear};
            Bounds shifts = bounds_around(VEC3_ZERO, reach);
            own += arc_chord(&from, &to, &shifts) * lesser(morph_change, 1) / 2;
        }
        bulge = greater(bulge, own);
    }
    shape->bounds = blend_bounds(rig, &cover, 0);
    figure->end_bounds = blend_bounds(rig, &cover, 1);
    shape->revision++;
    /* Half the time has a quarter of the bulge. */
    figure->skin.slices = (uint32_t)clamp(ceil(sqrt(bulge / ARC_ERROR)), 1, MOST_SLICES);
}

/* Bones may walk any distance from their mesh, which floats could not follow. */
static void move_anchor(Shape *shape, const Affine *bones) {
    const Figure *figure = (const Figure *)shape->skin;
    const Rig *rig = figure->rig;
    if (!rig->vertex_count) return;
    Vec3 point =
        affine_apply(&bones[rig->vertices->bones[0]], lanes_to_vec3(rig->vertices->position));
    if (vec3_largest(vec3_sub(point, shape->offset.origin)) < ANCHOR_REACH) return;
    if (vec3_largest(point) < ANCHOR_REACH) point = VEC3_ZERO;
    Vec3 shift = vec3_sub(shape->offset.origin, point);
    for (uint32_t bone = 0; bone < rig->bone_count; bone++) {
        Arc *arc = &figure->arcs[bone];
        arc->from.origin = vec3_add(arc->from.origin, shift);
        arc->to.origin = vec3_add(arc->to.origin, shift);
    }
    shape->offset.origin = point;
}

static bool is_new_pose(const Shape *shape, const Affine *bones, const double *influences) {
    const Figure *figure = (const Figure *)shape->skin;
    const Rig *rig = figure->rig;
    for (uint32_t i = 0; i < rig->morph_count; i++)
        if (influences[i] != figure->influences[1][i]) return true;
    double morph_change;
    Vec3 reach = morph_reach(figure, &morph_change);
    for (uint32_t bone = 0; bone < rig->bone_count; bone++) {
        if (bounds_is_empty(&rig->bone_bounds[bone])) continue;
        Affine to;
        affine_relative_to_point(&bones[bone], shape->offset.origin, &to);
        Bounds box = bone_box(rig, bone, reach);
        if (arc_chord(&figure->arcs[bone].to, &to, &box) > STILL) return true;
    }
    return false;
}

bool skin_aim(Shape *shape, const Affine *bones, const double *influences) {
    Figure *figure = (Figure *)shape->skin;
    const Rig *rig = figure->rig;
    if (figure->has_pose && !is_new_pose(shape, bones, influences)) return false;
    move_anchor(shape, bones);
    for (uint32_t i = 0; i < rig->morph_count; i++) figure->influences[1][i] = influences[i];
    for (uint32_t bone = 0; bone < rig->bone_count; bone++) {
        Affine to;
        affine_relative_to_point(&bones[bone], shape->offset.origin, &to);
        arc_aim(&figure->arcs[bone], &to, !skin_is_moving(shape));
    }
    figure->skin.posed_from = -1;
    survey(shape);
    if (!figure->has_pose) skin_end_step(shape);
    figure->has_pose = true;
    return true;
}

void skin_end_step(Shape *shape) {
    Figure *figure = (Figure *)shape->skin;
    const Rig *rig = figure->rig;
    for (uint32_t i = 0; i < rig->morph_count; i++)
        figure->influences[0][i] = figure->influences[1][i];
    shape->bounds = figure->end_bounds;
    shape->revision++;
    figure->skin.slices = 0;
}
