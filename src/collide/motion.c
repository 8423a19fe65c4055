#include "collide/motion.h"

Motion motion_from(const Motion *motion, double time) {
    return motion_part(motion, time, 1);
}

Motion motion_part(const Motion *motion, double time, double span) {
    return (Motion){vec3_add_scaled(motion->pivot, motion->travel, time),
                    vec3_scale(motion->travel, span), vec3_scale(motion->spin, span)};
}

static Vec3 carry_by(const Motion *motion, Quat turn, Vec3 point, double time) {
    Vec3 arm = vec3_sub(point, motion->pivot), swing = vec3_sub(quat_rotate(turn, arm), arm);
    return vec3_add(point, vec3_add_scaled(swing, motion->travel, time));
}

Vec3 motion_carry_point(const Motion *motion, Vec3 point, double time) {
    return carry_by(motion, quat_from_spin(vec3_scale(motion->spin, time)), point, time);
}

Pose motion_carry_pose(const Motion *motion, const Pose *pose, double time) {
    if (vec3_is_zero(motion->spin))
        return (Pose){vec3_add_scaled(pose->position, motion->travel, time), pose->rotation};
    Quat turn = quat_from_spin(vec3_scale(motion->spin, time));
    return (Pose){carry_by(motion, turn, pose->position, time),
                  quat_normalize(quat_multiply(turn, pose->rotation))};
}

Affine motion_carry(const Motion *motion, const Affine *frame, double time) {
    if (time == 0 || vec3_is_zero(motion->spin))
        return (Affine){frame->linear, vec3_add_scaled(frame->origin, motion->travel, time)};
    Quat turn = quat_from_spin(vec3_scale(motion->spin, time));
    Mat3 rotation = mat3_from_quat(turn);
    return (Affine){mat3_multiply(&rotation, &frame->linear),
                    carry_by(motion, turn, frame->origin, time)};
}

Bounds motion_turning_bounds(const Motion *motion, const Placed *placed) {
    if (vec3_is_zero(motion->spin)) return placed_bounds(placed);
    const Shape *shape = placed->shape;
    Bounds start = bounds_transform(&shape->bounds, &placed->frame);
    double angle = vec3_length(motion->spin);
    double reach = vec3_length(vec3_add(vec3_abs(vec3_sub(bounds_center(&start), motion->pivot)),
                                        bounds_half_size(&start)));
    if (angle > 2) return bounds_around(motion->pivot, vec3_splat(reach + shape->radius));
    Motion turning = {motion->pivot, VEC3_ZERO, motion->spin};
    Affine frame = motion_carry(&turning, &placed->frame, 1);
    Bounds end = bounds_transform(&shape->bounds, &frame), both = bounds_union(&start, &end);
    /* An arc bulges past its chord by no more than this. */
    return bounds_inflate(&both, reach * angle * angle / 8 + shape->radius);
}

Bounds motion_bounds(const Motion *motion, const Placed *placed) {
    Bounds turning = motion_turning_bounds(motion, placed);
    return bounds_sweep(&turning, motion->travel);
}

Vec3 motion_chord(const Motion *motion, Vec3 point, double time, double span) {
    Motion later = motion_from(motion, time);
    return vec3_sub(motion_carry_point(&later, point, span), point);
}
