/* Morphs and blends the vertices, then fills the packets and refits the tree in one pass. */
#include <stddef.h>

#include "shape/skin_figure.h"
#include "tree/box.h"
#include "tree/build.h"

typedef struct {
    const RigLeaf *leaves;
    const Lanes *starts, *ends;
    Packet *packets, *drifts;
} Refit;

static inline Lanes carry(const BoneLanes *bone, const Lanes3 *point) {
    const Lanes *columns = bone->columns;
    return columns[0] * point->x + columns[1] * point->y + (columns[2] * point->z + columns[3]);
}

static void morph(const Figure *figure, double time, Lanes *posed) {
    const Rig *rig = figure->rig;
    for (uint32_t i = 0; i < rig->vertex_count; i++) posed[i] = rig->vertices[i].position;
    for (uint32_t i = 0; i < rig->morph_count; i++) {
        float influence =
            (float)(figure->influences[0][i] * (1 - time) + figure->influences[1][i] * time);
        if (influence == 0) continue;
        const RigShift *shift = rig->shifts + rig->morphs[i].first_shift;
        for (uint32_t left = rig->morphs[i].shift_count; left > 0; left--, shift++)
            posed[shift->vertex] +=
                (Lanes){shift->shift[0], shift->shift[1], shift->shift[2], 0} * influence;
    }
}

static void blend(const Figure *figure, double time, Lanes *posed) {
    const Rig *rig = figure->rig;
    BoneLanes *palette = figure->palette;
    for (uint32_t bone = 0; bone < rig->bone_count; bone++) {
        Affine matrix = arc_at(&figure->arcs[bone], time);
        for (int i = 0; i < 4; i++)
            palette[bone].columns[i] =
                lanes_from_vec3(i < 3 ? matrix.linear.columns[i] : matrix.origin);
    }
    bool has_morphs = rig->morph_count > 0;
    if (has_morphs) morph(figure, time, posed);
    const RigVertex *vertex = rig->vertices, *end = vertex + rig->vertex_count;
    for (; vertex < end; vertex++, posed++) {
        const float *at = (const float *)(has_morphs ? posed : &vertex->position);
        Lanes3 point = {{lanes_splat(at[0]), lanes_splat(at[1]), lanes_splat(at[2])}};
        Lanes sum = carry(&palette[vertex->bones[0]], &point) * vertex->weights[0];
        if (vertex->weights[1] != 0) {
            sum += carry(&palette[vertex->bones[1]], &point) * vertex->weights[1];
            if (vertex->weights[2] != 0)
                sum += carry(&palette[vertex->bones[2]], &point) * vertex->weights[2] +
                       carry(&palette[vertex->bones[3]], &point) * vertex->weights[3];
        }
        *posed = sum;
    }
}

static inline TreeBox gather_corner(const Lanes *posed, const uint32_t *vertices, Lanes3 *corner) {
    Lanes rows[4] = {posed[vertices[0]], posed[vertices[1]], posed[vertices[2]],
                     posed[vertices[3]]};
    TreeBox box = {lanes_min(lanes_min(rows[0], rows[1]), lanes_min(rows[2], rows[3])),
                   lanes_max(lanes_max(rows[0], rows[1]), lanes_max(rows[2], rows[3]))};
    lanes_transpose(rows);
    *corner = (Lanes3){{rows[0], rows[1], rows[2]}};
    return box;
}

typedef int32_t FaceLanes __attribute__((vector_size(16), aligned(4), may_alias));

/* Triangles with no area in this pose, as when a bone is scaled to nothing, get the face NONE. */
static TreeBox gather(const Lanes *posed, const RigLeaf *leaf, Packet *packet) {
    Lanes3 a, b, c;
    TreeBox box = tree_box_union(gather_corner(posed, leaf->vertices[0], &a),
                                 gather_corner(posed, leaf->vertices[1], &b));
    box = tree_box_union(box, gather_corner(posed, leaf->vertices[2], &c));
    packet->corners[0] = a;
    packet->corners[1] = b;
    packet->corners[2] = c;
    Lanes3 normal = lanes3_cross(lanes3_sub(b, a), lanes3_sub(c, a));
    LaneMask has_area = lanes_abs(normal.x) + lanes_abs(normal.y) + lanes_abs(normal.z) > 0;
    *(FaceLanes *)packet->faces = *(const FaceLanes *)leaf->faces | ~has_area;
    return box;
}

static TreeBox fill_leaf(const void *context, uint32_t index) {
    const Refit *refit = context;
    Packet *packet = &refit->packets[index];
    TreeBox box = gather(refit->starts, &refit->leaves[index], packet);
    if (!refit->drifts) return box;
    Packet *drift = &refit->drifts[index];
    box = tree_box_union(box, gather(refit->ends, &refit->leaves[index], drift));
    for (int i = 0; i < 3; i++)
        drift->corners[i] = lanes3_sub(drift->corners[i], packet->corners[i]);
    *(FaceLanes *)packet->faces &= *(FaceLanes *)drift->faces;
    /* A corner plus its rounded drift may lie just past where it ends. */
    Lanes rounding = (box.max - box.min) * 0x1p-22f;
    return (TreeBox){box.min - rounding, box.max + rounding};
}

void skin_blend(Shape *shape, double from, double to) {
    const Figure *figure = (const Figure *)shape->skin;
    const Rig *rig = figure->rig;
    Mesh *mesh = &shape->mesh;
    mesh->drifts = to > from ? figure->drifts : NULL;
    Refit refit = {rig->leaves, rig->posed, rig->posed + rig->vertex_count, mesh->packets,
                   mesh->drifts};
    blend(figure, from, rig->posed);
    if (to > from) blend(figure, to, rig->posed + rig->vertex_count);
    tree_refit(&mesh->tree, fill_leaf, &refit);
    shape->skin->posed_from = from;
    shape->skin->posed_to = to;
}
