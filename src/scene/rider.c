#include "scene/rider.h"

#include "core/tolerance.h"

void rider_stand(Rider *rider, const Collider *ground) {
    rider->ground = ground ? ground->id : NONE;
    if (ground && ground->body->definition.type != BODY_STATIC) rider->frame = ground->placed.frame;
}

static bool sets_out_from(const Mover *mover, const Affine *frame) {
    Affine start = mover_at(mover, 0).frame;
    return vec3_distance(start.origin, frame->origin) < SKIN &&
           mat3_difference(&start.linear, &frame->linear) < SKIN;
}

bool rider_carry(const Rider *rider, const Scene *scene, Vec3 point, Vec3 *travel, Vec3 *spin) {
    const Collider *ground = rider->ground == NONE ? NULL : scene_collider(scene, rider->ground);
    if (!ground || !ground->body || ground->body->definition.type == BODY_STATIC) return false;
    Mover mover = collider_mover(ground);
    /* Ground that was teleported, or whose id has gone to a new collider, takes nobody along. */
    if (ground->body->is_placed && !sets_out_from(&mover, &rider->frame)) return false;
    Affine end = mover_at(&mover, 1).frame;
    const Affine *start = &rider->frame;
    Vec3 shift = vec3_sub(end.origin, start->origin), arm = vec3_sub(point, start->origin);
    if (vec3_is_zero(shift) && mat3_difference(&end.linear, &start->linear) == 0) return false;
    Mat3 before = mat3_rotation_of(&start->linear), after = mat3_rotation_of(&end.linear);
    *travel =
        vec3_add(shift, vec3_sub(mat3_apply(&after, mat3_apply_transposed(&before, arm)), arm));
    *spin = quat_spin_between(quat_from_mat3(&before), quat_from_mat3(&after));
    return true;
}
