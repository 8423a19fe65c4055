/* The motions that bodies and their colliders have during a step. */
#include "scene/moving.h"

#include "core/tolerance.h"
#include "shape/skin.h"

/* In metres. */
#define SHORT_MOVE 0.25

Mover collider_mover_if(const Collider *collider, bool moves) {
    Mover mover;
    mover.placed.shape = collider->placed.shape;
    mover.placed.frame = *(moves ? &collider->start : &collider->placed.frame);
    mover.motion = moves ? collider->motion : (Motion){collider->placed.frame.origin};
    return mover;
}

/* Makes its proxy cover the way from `time` on. */
static void cover_motion(Scene *scene, Collider *collider, double time) {
    const Shape *shape = collider->placed.shape;
    const Motion *motion = &collider->motion;
    if (bounds_is_empty(&shape->bounds)) return;
    Bounds bounds;
    if (time == 0 && vec3_is_zero(motion->spin)) {
        Bounds still = bounds_transform(&shape->bounds, &collider->start);
        Bounds rounded = bounds_inflate(&still, shape->radius);
        bounds = bounds_sweep(&rounded, motion->travel);
    } else {
        Placed now = {collider->placed.shape, motion_carry(motion, &collider->start, time)};
        Motion rest = motion_part(motion, time, 1 - time);
        bounds = motion_bounds(&rest, &now);
    }
    collider_cover(scene, collider, &bounds);
}

static void begin_body(Scene *scene, Body *body, const Pose *start, const Motion *motion) {
    ASSIGN(body->start, *start);
    ASSIGN(body->motion, *motion);
    body->is_moving = true;
    body->is_in_clearing = false;
    body_stir(scene, body);
}

static void begin_collider(Collider *collider, const Body *body) {
    collider_frame_at(collider, &body->start, &collider->start);
    ASSIGN(collider->motion, body->motion);
    collider->is_moving = true;
}

void body_set_motion(Scene *scene, Body *body, const Pose *pose, double time,
                     const Motion *motion) {
    Motion from_now = motion_from(motion, time);
    Pose start = time == 0 ? *pose : motion_carry_pose(&from_now, pose, -time);
    begin_body(scene, body, &start, motion);
    for (Collider *collider = body->first_collider; collider; collider = collider->next) {
        begin_collider(collider, body);
        cover_motion(scene, collider, time);
    }
}

void body_hold_still(Scene *scene, Body *body) {
    body_set_motion(scene, body, &body->pose, 0, &(Motion){body->pose.position});
}

Motion motion_between(const Pose *from, const Pose *to) {
    bool turns = !quat_equals(from->rotation, to->rotation);
    return (Motion){from->position, vec3_sub(to->position, from->position),
                    turns ? quat_spin_between(from->rotation, to->rotation) : VEC3_ZERO};
}

static BULKY Pose rigid_part(const Affine *frame) {
    Mat3 rotation = mat3_rotation_of(&frame->linear);
    return (Pose){frame->origin, quat_from_mat3(&rotation)};
}

/* A part that moves within its body, such as a door on its hinge or a hand on its arm, goes by the
 * one screw that takes it there, so it swings about the joint without being told where that is. */
static BULKY Motion screw_between(const Affine *from, const Affine *to) {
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
    begin_body(scene, body, &body->pose, &motion);
    for (Collider *collider = body->first_collider; collider; collider = collider->next) {
        if (is_still && !collider->is_reshaped && !skin_is_moving(collider->placed.shape)) continue;
        begin_collider(collider, body);
        if (collider->is_reshaped && !body_is_swept(body)) steer_part(collider, body);
        cover_motion(scene, collider, 0);
    }
    return true;
}

static OUT_OF_LINE void measure_leeway(const Scene *scene, Body *body) {
    Bounds *leeway = &body->clearing.leeway;
    *leeway = bounds_around(body->pose.position, vec3_splat(INFINITY));
    for (const Collider *collider = body->first_collider; collider; collider = collider->next) {
        Bounds tight = placed_bounds(&collider->placed);
        const Bounds *proxy = broad_bounds(&scene->movable, collider->proxy);
        Vec3 position = body->pose.position;
        leeway->min = vec3_max(leeway->min, vec3_add(position, vec3_sub(proxy->min, tight.min)));
        leeway->max = vec3_min(leeway->max, vec3_add(position, vec3_sub(proxy->max, tight.max)));
    }
    /* For the rounding of those sums. */
    *leeway = bounds_inflate(leeway, -TOUCH_GAP);
    body->clearing.has_leeway = true;
}

FAST void body_slip_to_target(Scene *scene, Body *body) {
    Vec3 position = body->target.position;
    body->motion.travel = vec3_sub(position, body->pose.position);
    body->motion.spin = VEC3_ZERO;
    body->is_moving = true;
    if (!body->clearing.has_leeway ||
        !bounds_contain(&body->clearing.leeway, &(Bounds){position, position})) {
        body_arrive(scene, body, &body->target);
        measure_leeway(scene, body);
        return;
    }
    body->pose.position = position;
    body->keeps_contacts = true;
    for (Collider *collider = body->first_collider; collider; collider = collider->next) {
        collider->placed.frame.origin = collider_origin_at(collider, &body->pose);
        body->keeps_contacts &= collider->first_contact == NONE;
    }
}

/* After a short, straight move, the proxy that covered the way is as good as any. */
static bool keeps_proxy(const Collider *collider) {
    const Shape *shape = collider->placed.shape;
    return body_is_swept(collider->body) && !shape->skin && vec3_is_zero(collider->motion.spin) &&
           vec3_largest(collider->motion.travel) < SHORT_MOVE;
}

void body_end_motion(Scene *scene, Body *body) {
    body->is_moving = body->is_in_clearing = false;
    for (Collider *collider = body->first_collider; collider; collider = collider->next) {
        if (!collider->is_moving) continue;
        collider->is_moving = false;
        if (keeps_proxy(collider)) continue;
        skin_settle(collider->placed.shape);
        if (bounds_is_empty(&collider->placed.shape->bounds)) continue;
        Bounds bounds = placed_bounds(&collider->placed);
        collider_cover(scene, collider, &bounds);
    }
}
