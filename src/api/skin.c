/* Rigs, skins and the capsules of bones. The mesh's world matrix comes in AT_MATRIX, and the rest
 * of a pose in Rig.input: the bind matrix, then each bone's world matrix and inverse, then the
 * morphs' influences. A matrix there is an Affine: 12 numbers. */
#include "api/api.h"
#include "shape/skin_figure.h"
#include "shape/stretch.h"

static const Affine *matrix_at(const double *input) {
    return (const Affine *)input;
}

static BULKY Affine binding_of(const Rig *rig, uint32_t bone) {
    return affine_multiply(matrix_at(rig->input) + 2 + 2 * bone, matrix_at(rig->input));
}

/* Gives each bone's matrix from the geometry to the mesh without its stretch, in place of the
 * input. The two far positions are subtracted before anything is multiplied. */
static const Affine *combine_bones(const Rig *rig, bool is_attached) {
    Affine mesh = block_matrix(), *bones = (Affine *)rig->input + 1;
    Affine outer = {stretch_of(&mesh.linear)};
    if (!rig->has_bones) {
        bones[0] = outer;
        return bones;
    }
    mesh.origin = block_vector(AT_MATRIX + 12);
    /* As in three.js, what has no inverse draws nothing. */
    const Affine *base = is_attached ? &mesh : matrix_at(rig->input);
    Mat3 back = mat3_inverse(&base->linear);
    outer.linear = mat3_multiply(&outer.linear, &back);
    for (uint32_t bone = 0; bone < rig->bone_count; bone++) {
        Affine *world = &bones[2 * bone];
        world->origin = vec3_sub(world->origin, base->origin);
        Affine relative = affine_multiply(&outer, world), binding = binding_of(rig, bone);
        bones[bone] = affine_multiply(&relative, &binding);
    }
    return bones;
}

static bool aim(Shape *shape, bool is_attached) {
    const Rig *rig = ((const Figure *)shape->skin)->rig;
    return skin_aim(shape, combine_bones(rig, is_attached), rig->input + 12 + 24 * rig->bone_count);
}

/* Sets AT_ADDRESS and the counts of triangles. `bones` and `weights` are NULL without bones. */
EXPORT(Status, rig_create)
(const uint32_t *bones, const float *weights, uint32_t bone_count, const float *morphs,
 uint32_t morph_count, const float *positions, const uint32_t *indices, uint32_t vertex_count,
 uint32_t triangle_count, uint32_t first_face) {
    Geometry geometry = {positions, indices, vertex_count, triangle_count, first_face};
    RigSource source = {geometry, bones, weights, morphs, bone_count, morph_count};
    Rig *rig;
    Status status = rig_create(&source, &rig);
    if (status != STATUS_OK) return status;
    rig->input = memory_allocate(12 + 24 * rig->bone_count + morph_count, sizeof *rig->input);
    if (!rig->input) {
        rig_release(rig);
        return STATUS_OUT_OF_MEMORY;
    }
    api_block[AT_ADDRESS] = (double)(uintptr_t)rig;
    api_block[AT_TRIANGLE_COUNT] = rig->triangle_count;
    api_block[AT_SKIPPED_COUNT] = rig->skipped_count;
    return STATUS_OK;
}

EXPORT(double *, rig_input)(const Rig *rig) {
    return rig->input;
}

EXPORT(void, rig_release)(Rig *rig) {
    rig_release(rig);
}

/* Whether a bone has a capsule, or RESULT_NO_MEMORY. */
EXPORT(int32_t, rig_has_capsule)(Rig *rig, uint32_t bone) {
    return rig_fit_capsules(rig) ? rig->capsules[bone].radius >= 0 : RESULT_NO_MEMORY;
}

/* Here AT_MATRIX is the bone's. */
EXPORT(Shape *, rig_create_capsule)(const Rig *rig, uint32_t bone) {
    Affine binding = binding_of(rig, bone);
    Mat3 linear = block_matrix().linear;
    return rig_create_capsule(&rig->capsules[bone], &binding, &linear);
}

EXPORT(Shape *, skin_create)(Rig *rig, bool can_move) {
    return skin_create(rig, can_move);
}

/* Gives a skin the pose at once. Its collider must then be placed again. */
EXPORT(void, skin_place)(Shape *shape, bool is_attached) {
    aim(shape, is_attached);
    skin_settle(shape);
}

/* Gives a collider's skin the pose for the end of the coming step. */
EXPORT(void, skin_aim)(uint32_t id, bool is_attached) {
    Collider *collider = api_collider(id);
    Shape *shape = collider->placed.shape;
    Vec3 anchor = shape->offset.origin;
    if (!aim(shape, is_attached)) return;
    /* A new anchor moves nothing, so the frames take it up at once. */
    Vec3 shift = vec3_sub(shape->offset.origin, anchor);
    collider->placed.frame.origin = affine_apply(&collider->placed.frame, shift);
    collider->local.origin = affine_apply(&collider->local, shift);
    body_stir(&api_world->scene, collider->body);
}

/* Fits a solid to a placed skin, for the stretch of AT_MATRIX. Sets AT_ADDRESS. */
EXPORT(Status, skin_fit)(Shape *skin, ShapeKind kind) {
    Shape *shape;
    Status status = skin_fit(skin, kind, &shape);
    if (status != STATUS_OK) return status;
    Mat3 linear = block_matrix().linear;
    shape->scaling = SCALING_ROUGH;
    shape->stretch = stretch_of(&linear);
    api_block[AT_ADDRESS] = (double)(uintptr_t)shape;
    return STATUS_OK;
}

/* `wearer` is NONE for a body that is no part of an avatar. */
EXPORT(void, body_set_wearer)(uint32_t id, uint32_t wearer) {
    api_body(id)->wearer = wearer == NONE ? NULL : api_body(wearer);
}
