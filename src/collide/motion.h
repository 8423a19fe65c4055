/* The one model of motion: a pivot moves in a straight line while the rest turns evenly about it.
 */
#pragma once
#include "shape/shape.h"

typedef struct {
    Vec3 pivot;  /* at time 0 */
    Vec3 travel; /* by time 1 */
    Vec3 spin;   /* by time 1; may be many turns */
} Motion;

SHARED bool motion_is_still(const Motion *motion) {
    return vec3_is_zero(motion->travel) && vec3_is_zero(motion->spin);
}

/* The velocity, per unit of the motion's time, of what is at `point` at `time`. */
SHARED Vec3 motion_velocity(const Motion *motion, Vec3 point, double time) {
    Vec3 arm = vec3_sub(point, vec3_add_scaled(motion->pivot, motion->travel, time));
    return vec3_add(motion->travel, vec3_cross(motion->spin, arm));
}

/* The same motion, with time 0 moved to `time`. */
BULKY Motion motion_from(const Motion *motion, double time);

/* The part of it from `time` that takes `span`, as a motion from time 0 to 1. */
BULKY Motion motion_part(const Motion *motion, double time, double span);

/* Where a point or a frame of time 0 is at `time`. */
Vec3 motion_carry_point(const Motion *motion, Vec3 point, double time);
BULKY Affine motion_carry(const Motion *motion, const Affine *frame, double time);

/* How far what is at `point` at `time` gets in the next `span`. */
Vec3 motion_chord(const Motion *motion, Vec3 point, double time, double span);

/* Covers all that the shape passes through from time 0 to 1. */
BULKY Bounds motion_bounds(const Motion *motion, const Placed *placed);

/* The same, leaving out the travel. */
BULKY Bounds motion_turning_bounds(const Motion *motion, const Placed *placed);

/* Where a pose of time 0 is at `time`. */
BULKY Pose motion_carry_pose(const Motion *motion, const Pose *pose, double time);

/* A shape where it is at time 0, and how it goes on. */
typedef struct {
    Placed placed;
    Motion motion;
} Mover;

SHARED BULKY Placed mover_at(const Mover *mover, double time) {
    return (Placed){mover->placed.shape, motion_carry(&mover->motion, &mover->placed.frame, time)};
}
