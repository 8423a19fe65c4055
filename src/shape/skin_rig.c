#include "shape/skin_rig.h"

#include "core/memory.h"
#include "shape/mesh_build.h"
#include "shape/mesh_source.h"
#include "tree/build.h"

static bool are_finite(const float *values, int count) {
    for (int i = 0; i < count; i++)
        if (!(fabsf(values[i]) < LARGEST_COORDINATE)) return false;
    return true;
}

static bool is_finite_vertex(const RigSource *source, size_t vertex) {
    return are_finite(source->geometry.positions + 3 * vertex, 3) &&
           (!source->bones || are_finite(source->weights + 4 * vertex, 4));
}

static RigVertex read_vertex(const RigSource *source, size_t index) {
    const float *position = source->geometry.positions + 3 * index;
    RigVertex vertex = {{position[0], position[1], position[2], 0}, {source->bones ? 0 : 1}};
    for (int i = 0, count = 0; i < 4 && source->bones; i++) {
        float weight = source->weights[4 * index + i];
        if (weight == 0) continue;
        int at = count++;
        for (; at > 0 && vertex.weights[at - 1] < weight; at--) {
            vertex.weights[at] = vertex.weights[at - 1];
            vertex.bones[at] = vertex.bones[at - 1];
        }
        vertex.weights[at] = weight;
        vertex.bones[at] = (uint16_t)source->bones[4 * index + i];
    }
    return vertex;
}

/* `numbers` has, for each vertex of the source, one more than its number in the rig, or zero. */
static void fill_lane(Rig *rig, const RigSource *source, uint32_t *numbers, uint32_t slot,
                      uint32_t triangle) {
    RigLeaf *leaf = &rig->leaves[slot / 4];
    uint32_t lane = slot % 4, corners[3];
    bool is_finite = triangle != NONE;
    if (is_finite) rig->slots[triangle] = slot;
    for (uint32_t i = 0; i < 3 && is_finite; i++) {
        const uint32_t *indices = source->geometry.indices;
        corners[i] = indices ? indices[3 * triangle + i] : 3 * triangle + i;
        is_finite = is_finite_vertex(source, corners[i]);
    }
    leaf->faces[lane] = is_finite ? rig->first_face + triangle : NONE;
    for (uint32_t i = 0; i < 3; i++) {
        if (is_finite && !numbers[corners[i]]) {
            rig->vertices[rig->vertex_count++] = read_vertex(source, corners[i]);
            numbers[corners[i]] = rig->vertex_count;
        }
        leaf->vertices[i][lane] = is_finite ? numbers[corners[i]] - 1
                                  : lane    ? leaf->vertices[i][0]
                                            : 0;
    }
}

static void bound_bones(Rig *rig) {
    for (uint32_t bone = 0; bone < rig->bone_count; bone++) rig->bone_bounds[bone] = BOUNDS_EMPTY;
    rig->least_sum = rig->most_sum = rig->most_absolute_sum = 1;
    for (uint32_t i = 0; i < rig->vertex_count; i++) {
        const RigVertex *vertex = &rig->vertices[i];
        double sum = 0, absolute_sum = 0;
        for (int k = 0; k < 4 && (!k || vertex->weights[k] != 0); k++) {
            Bounds *bounds = &rig->bone_bounds[vertex->bones[k]];
            *bounds = bounds_include(bounds, lanes_to_vec3(vertex->position));
            sum += vertex->weights[k];
            absolute_sum += fabsf(vertex->weights[k]);
        }
        rig->least_sum = lesser(rig->least_sum, sum);
        rig->most_sum = greater(rig->most_sum, sum);
        rig->most_absolute_sum = greater(rig->most_absolute_sum, absolute_sum);
    }
}

/* Only counts them while the rig has no room for them. */
static uint32_t list_shifts(Rig *rig, const RigSource *source, const uint32_t *numbers) {
    const float *shift = source->morphs;
    uint32_t count = 0;
    for (RigMorph *morph = rig->morphs; morph < rig->morphs + rig->morph_count; morph++) {
        *morph = (RigMorph){count};
        for (uint32_t i = 0; i < source->geometry.vertex_count; i++, shift += 3) {
            Vec3 size = vec3_abs(vec3_make(shift[0], shift[1], shift[2]));
            if (!numbers[i] || vec3_is_zero(size) || !are_finite(shift, 3)) continue;
            if (rig->shifts)
                rig->shifts[count] = (RigShift){{shift[0], shift[1], shift[2]}, numbers[i] - 1};
            morph->reach = vec3_max(morph->reach, size);
            count++;
        }
        morph->shift_count = count - morph->first_shift;
    }
    return count;
}

static bool fill(Rig *rig, const RigSource *source, const uint32_t *triangles) {
    const Geometry *geometry = &source->geometry;
    uint32_t *numbers = memory_allocate_zeroed(geometry->vertex_count, sizeof *numbers);
    rig->leaves = memory_allocate(rig->tree.leaf_count, sizeof *rig->leaves);
    rig->slots = memory_allocate(geometry->triangle_count, sizeof *rig->slots);
    rig->vertices = memory_allocate(geometry->vertex_count, sizeof *rig->vertices);
    rig->morphs = memory_allocate(rig->morph_count, sizeof *rig->morphs);
    rig->bone_bounds = memory_allocate(rig->bone_count, sizeof *rig->bone_bounds);
    if (numbers && rig->leaves && rig->slots && rig->vertices && rig->morphs && rig->bone_bounds) {
        for (uint32_t slot = 0; slot < 4 * rig->tree.leaf_count; slot++)
            fill_lane(rig, source, numbers, slot, triangles[slot]);
        if (!rig->vertex_count) tree_free(&rig->tree);
        bound_bones(rig);
        rig->shifts = memory_allocate(list_shifts(rig, source, numbers), sizeof *rig->shifts);
        list_shifts(rig, source, numbers);
        rig->posed = memory_allocate(rig->vertex_count, 2 * sizeof *rig->posed);
    }
    memory_free(numbers);
    return rig->shifts && rig->posed;
}

static bool has_known_bones(const RigSource *source) {
    if (!source->bones) return true;
    for (size_t i = 0; i < 4 * (size_t)source->geometry.vertex_count; i++)
        if (source->bones[i] >= source->bone_count) return false;
    return source->bone_count <= RIG_MAX_BONES;
}

Status rig_create(const RigSource *source, Rig **rig) {
    if (!has_known_bones(source)) return STATUS_INDEX_OUT_OF_RANGE;
    Shape rest = {0};
    uint32_t *triangles;
    Status status = mesh_shape_build_deformable(&rest, &source->geometry, &triangles);
    if (status != STATUS_OK) return status;
    Rig *made = memory_allocate(1, sizeof *made);
    if (made) {
        *made = (Rig){.references = 1,
                      .bone_count = source->bones ? source->bone_count : 1,
                      .morph_count = source->morph_count,
                      .first_face = source->geometry.first_face,
                      .triangle_count = rest.triangle_count,
                      .skipped_count = rest.skipped_count,
                      .has_bones = source->bones != NULL,
                      .tree = rest.mesh.tree};
        rest.mesh.tree = (Tree){0};
    }
    mesh_free(&rest.mesh);
    bool is_filled = made && fill(made, source, triangles);
    memory_free(triangles);
    if (!is_filled) {
        rig_release(made);
        return STATUS_OUT_OF_MEMORY;
    }
    *rig = made;
    return STATUS_OK;
}

void rig_release(Rig *rig) {
    if (!rig || --rig->references) return;
    tree_free(&rig->tree);
    void *blocks[] = {rig->leaves,      rig->slots, rig->vertices, rig->morphs, rig->shifts,
                      rig->bone_bounds, rig->posed, rig->capsules, rig->input,  rig};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) memory_free(blocks[i]);
}
