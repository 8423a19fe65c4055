/* The motions that bodies and their colliders have during a step. */
#include "scene/moving.h"

#include "shape/skin.h"

static void cover_motion(Scene *scene, Collider *collider, double time) {
    if (bounds_is_empty(&collider->placed.shape->bounds)) return;
    Mover mover = collider_mover(collider);
    Placed now = mover_at(&mover, time);
    const Motion *motion = &mover.motion;
    Motion rest = {vec3_add_scaled(motion->pivot, motion->travel, time),
                   vec3_scale(motion->travel, 1 - time), vec3_scale(motion->spin, 1 - time)};
    Bounds bounds = motion_bounds(&rest, &now);
    collider_cover(scene, collider, &bounds);
}

static void begin_body(Scene *scene, Body *body, const Pose *pose, double time,
                       const Motion *motion) {
    Motion from_now = {vec3_add_scaled(motion->pivot, motion->travel, time), motion->travel,
                       motion->spin};
    body->start = time == 0 ? *pose : motion_carry_pose(&from_now, pose, -time);
    body->motion = *motion;
    body->is_moving = true;
    body_stir(scene, body);
}

void body_set_motion(Scene *scene, Body *body, const Pose *pose, double time,
                     const Motion *motion) {
    begin_body(scene, body, pose, time, motion);
    Affine rigid = affine_from_pose(&body->start);
    for (Collider *collider = body->first_collider; collider; collider = collider->next) {
        collider->start = affine_multiply(&rigid, &collider->local);
        collider->motion = *motion;
        collider->is_moving = true;
        cover_motion(scene, collider, time);
    }
}

Motion motion_between(const Pose *from, const Pose *to) {
    return (Motion){from->position, vec3_sub(to->position, from->position),
                    quat_spin_between(from->rotation, to->rotation)};
}

static Pose rigid_part(const Affine *frame) {
    Mat3 rotation = mat3_rotation_of(&frame->linear);
    return (Pose){frame->origin, quat_from_mat3(&rotation)};
}

/* A part that moves within its body, such as a door on its hinge or a hand on its arm, goes by the
 * one screw that takes it there, so it swings about the joint without being told where that is. */
static Motion screw_between(const Affine *from, const Affine *to) {
    Pose first = rigid_part(from), last = rigid_part(to);
    Motion motion = motion_between(&first, &last);
    double angle = vec3_length(motion.spin), sine, cosine;
    if (angle < 1e-3) return motion;
    Vec3 axis = vec3_scale(motion.spin, 1 / angle), across = vec3_flatten(motion.travel, axis);
    sine_cosine(angle / 2, &sine, &cosine);
    Vec3 to_hinge =
        vec3_scale(vec3_add_scaled(across, vec3_cross(axis, across), cosine / sine), 0.5);
    return (Motion){vec3_add(motion.pivot, to_hinge), vec3_sub(motion.travel, across), motion.spin};
}

static void steer_part(Collider *collider, const Body *body) {
    Affine rigid = affine_from_pose(&body->target), end = affine_multiply(&rigid, &collider->local);
    Affine before = affine_relative_to(&collider->placed.frame, &body->pose);
    /* One that only spins in its place, like a wheel, keeps to the body's path. */
    if (vec3_distance(before.origin, collider->local.origin) < 1e-7) {
        Pose first = rigid_part(&collider->placed.frame), last = rigid_part(&end);
        collider->motion = motion_between(&first, &last);
    } else {
        collider->motion = screw_between(&collider->placed.frame, &end);
    }
    /* Going back from the end applies any change of scale at the start. */
    Motion from_end = collider->motion;
    from_end.pivot = vec3_add(from_end.pivot, from_end.travel);
    collider->start = motion_carry(&from_end, &end, -1);
}

bool body_head_for_target(Scene *scene, Body *body) {
    Motion motion = motion_between(&body->pose, &body->target);
    bool is_still = motion_is_still(&motion), has_moving_part = false;
    for (const Collider *collider = body->first_collider; collider; collider = collider->next) {
        has_moving_part |= collider->is_reshaped || skin_is_moving(collider->placed.shape);
    }
    if (is_still && !has_moving_part) return false;
    begin_body(scene, body, &body->pose, 0, &motion);
    Affine rigid = affine_from_pose(&body->pose);
    for (Collider *collider = body->first_collider; collider; collider = collider->next) {
        if (is_still && !collider->is_reshaped && !skin_is_moving(collider->placed.shape)) continue;
        collider->start = affine_multiply(&rigid, &collider->local);
        collider->motion = motion;
        collider->is_moving = true;
        if (collider->is_reshaped && !body_is_swept(body)) steer_part(collider, body);
        cover_motion(scene, collider, 0);
    }
    return true;
}

void body_end_motion(Scene *scene, Body *body) {
    body->is_moving = false;
    for (Collider *collider = body->first_collider; collider; collider = collider->next) {
        if (!collider->is_moving) continue;
        collider->is_moving = false;
        skin_settle(collider->placed.shape);
        cover_motion(scene, collider, 1);
    }
}
