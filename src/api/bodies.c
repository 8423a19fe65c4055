/* Bodies, and their poses on the way to and from objects. */
#include "api/api.h"

/* An angle that rounding alone can make, in radians. */
#define SAME_ROTATION 2e-14

/* Which parts of a pose differ from a body's. */
enum {
    DIFFERS_POSITION = 1,
    DIFFERS_ROTATION = 2,
};

/* As in three.js, a mirror is taken to be along x. */
static Quat rotation_of(Mat3 linear) {
    if (mat3_determinant(&linear) < 0) linear.x = vec3_negate(linear.x);
    Mat3 rotation = mat3_rotation_of(&linear);
    return quat_from_mat3(&rotation);
}

Pose block_pose(uint32_t flips) {
    Affine matrix = block_matrix();
    for (int axis = 0; axis < 3; axis++) {
        Vec3 *column = &matrix.linear.columns[axis];
        if (flips >> axis & 1) *column = vec3_negate(*column);
    }
    return (Pose){matrix.origin, rotation_of(matrix.linear)};
}

static uint32_t difference(const Pose *a, const Pose *b) {
    double apart = vec3_largest(vec3_sub(a->position, b->position));
    double turn = vec3_largest(quat_multiply(a->rotation, quat_conjugate(b->rotation)).axis);
    return (apart > api_rounding(a->position) ? DIFFERS_POSITION : 0) |
           (turn > SAME_ROTATION ? DIFFERS_ROTATION : 0);
}

/* At the pose of AT_MATRIX. Returns its id or RESULT_NO_MEMORY. */
EXPORT(int32_t, body_create)
(BodyType type, uint32_t flags, uint32_t group, uint32_t mask, uint32_t flips) {
    BodyDefinition definition = {
        .type = type,
        .group = group,
        .mask = mask,
        .is_trigger = flags & FLAG_TRIGGER,
        .is_continuous = flags & FLAG_CONTINUOUS,
        .slides = flags & FLAG_SLIDES,
        .reports_all = flags & FLAG_REPORTS_ALL,
        .can_sleep = flags & FLAG_CAN_SLEEP,
        .mass = api_block[AT_MASS],
        .friction = api_block[AT_FRICTION],
        .restitution = api_block[AT_RESTITUTION],
    };
    Pose pose = block_pose(flips);
    Body *body = world_create_body(api_world, &definition, &pose);
    return body ? (int32_t)body->id : RESULT_NO_MEMORY;
}

EXPORT(void, body_remove)(uint32_t id) {
    world_remove_body(api_world, api_body(id));
}

EXPORT(void, body_place)(uint32_t id, uint32_t flips) {
    Pose pose = block_pose(flips);
    if (difference(&pose, &api_body(id)->pose)) body_place(&api_world->scene, api_body(id), &pose);
}

/* Aims it at the pose of AT_MATRIX, but makes no motion out of rounding. */
EXPORT(void, body_aim)(uint32_t id, uint32_t flips) {
    Body *body = api_body(id);
    Pose pose = block_pose(flips);
    uint32_t differs = difference(&pose, &body->pose);
    if (!(differs & DIFFERS_POSITION)) pose.position = body->pose.position;
    if (!(differs & DIFFERS_ROTATION)) pose.rotation = body->pose.rotation;
    if (differs) body_aim(&api_world->scene, body, &pose);
}

/* The same for AT_POSITION, where it has not turned since it was last aimed. */
FAST EXPORT(void, body_shift)(uint32_t id) {
    Body *body = api_body(id);
    Vec3 position = block_position(AT_POSITION);
    if (vec3_largest(vec3_sub(position, body->pose.position)) <= api_rounding(position)) return;
    body->target.position = position;
    body_stir(&api_world->scene, body);
}

/* Whether its pose differs from that of AT_MATRIX. */
EXPORT(bool, body_differs)(uint32_t id, uint32_t flips) {
    Pose pose = block_pose(flips);
    return difference(&pose, &api_body(id)->pose);
}

/* To AT_POSITION, and to AT_QUATERNION if it turns. */
EXPORT(void, body_teleport)(uint32_t id, bool turns) {
    Body *body = api_body(id);
    Pose pose = {block_position(AT_POSITION), turns ? block_rotation() : body->pose.rotation};
    world_teleport(api_world, body, &pose);
}

/* Sets AT_POSITION and AT_QUATERNION to what an object needs to have the body's pose, under the
 * parent matrix AT_MATRIX if there is one. False if that is singular, and no pose will do. */
EXPORT(bool, body_local_pose)(uint32_t id, bool has_parent) {
    Pose pose = api_body(id)->pose;
    pose.position = vec3_sub(pose.position, api_world->origin);
    if (has_parent) {
        Mat3 parent = block_matrix().linear, inverse = mat3_inverse(&parent);
        if (vec3_is_zero(inverse.x)) return false;
        Mat3 rotation = mat3_from_quat(pose.rotation);
        pose.position = mat3_apply(&inverse, vec3_sub(pose.position, block_vector(AT_MATRIX + 12)));
        pose.rotation = rotation_of(mat3_multiply(&inverse, &rotation));
    }
    block_set_vector(AT_POSITION, pose.position);
    block_set_vector(AT_QUATERNION, pose.rotation.axis);
    api_block[AT_QUATERNION + 3] = pose.rotation.w;
    return true;
}

/* Gives AT_MATRIX the rotation AT_QUATERNION and the translation AT_POSITION, and keeps its
 * stretch. It is for an object whose matrix is not made from its position and quaternion. */
EXPORT(void, repose_matrix)(void) {
    Mat3 linear = block_matrix().linear;
    Quat turn = quat_multiply(block_rotation(), quat_conjugate(rotation_of(linear)));
    if (vec3_largest(turn.axis) > SAME_ROTATION) {
        for (int axis = 0; axis < 3; axis++)
            block_set_vector(AT_MATRIX + 4 * axis, quat_rotate(turn, linear.columns[axis]));
    }
    block_set_vector(AT_MATRIX + 12, block_vector(AT_POSITION));
}

/* Into AT_VECTOR and AT_SPIN. That of a dynamic body is at its centre of mass. */
EXPORT(void, body_velocity)(uint32_t id) {
    const Rigid *rigid = rigid_of(api_body(id));
    block_set_vector(AT_VECTOR, rigid ? rigid->velocity : api_body(id)->velocity);
    block_set_vector(AT_SPIN, api_body(id)->angular_velocity);
}

EXPORT(bool, body_is_sleeping)(uint32_t id) {
    return api_body(id)->is_sleeping;
}
