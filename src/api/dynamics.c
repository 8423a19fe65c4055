/* Dynamic bodies: their velocities, and the matrices of those that are instances. */
#include "api/api.h"

/* After its colliders have been read again. */
EXPORT(void, rigid_reweigh)(uint32_t id) {
    Rigid *rigid = rigid_of(api_body(id));
    if (rigid) rigid->weighed_count = NONE;
}

/* From AT_VECTOR and AT_SPIN. */
EXPORT(void, rigid_set_velocity)(uint32_t id) {
    dynamics_set_velocity(&api_world->dynamics, api_body(id), block_vector(AT_VECTOR),
                          block_vector(AT_SPIN));
}

/* AT_VECTOR, at AT_POSITION if it has a point. False if it is too great for the body. */
EXPORT(bool, rigid_apply_impulse)(uint32_t id, bool has_point) {
    Vec3 point = block_position(AT_POSITION);
    return dynamics_apply_impulse(&api_world->dynamics, api_body(id), block_vector(AT_VECTOR),
                                  has_point ? &point : NULL);
}

/* Puts it at AT_MATRIX, and keeps the stretch of that. */
EXPORT(void, instance_place)(uint32_t id) {
    Body *body = api_body(id);
    Pose pose = block_pose(0);
    Affine matrix = block_matrix();
    body_place(&api_world->scene, body, &pose);
    rigid_of(body)->stretch = affine_relative_to(&matrix, &pose).linear;
}

/* Sets 16 numbers from AT_BATCH to its matrix within a mesh whose world matrix is AT_MATRIX. False
 * if that is singular. */
EXPORT(bool, instance_matrix)(uint32_t id) {
    const Body *body = api_body(id);
    Affine mesh = block_matrix(), pose = affine_from_pose(&body->pose);
    Mat3 inverse = mat3_inverse(&mesh.linear);
    Mat3 linear = mat3_multiply(&pose.linear, &rigid_of(body)->stretch);
    for (int i = 0; i < 4; i++) {
        Vec3 column = i < 3 ? linear.columns[i] : vec3_sub(pose.origin, mesh.origin);
        block_set_vector(AT_BATCH + 4 * i, mat3_apply(&inverse, column));
        api_block[AT_BATCH + 4 * i + 3] = i == 3;
    }
    return !vec3_is_zero(inverse.x);
}
