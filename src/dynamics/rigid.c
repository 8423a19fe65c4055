#include "dynamics/rigid.h"

#include "dynamics/tuning.h"

/* Turns in a tick. More would cover nothing new, and casting them would take without end. */
#define MOST_TURNS 8

Mat3 rigid_inverse_inertia(const Rigid *rigid, const Quat *rotation) {
    if (rigid->is_even) return mat3_diagonal(vec3_splat(1 / rigid->moments.x));
    Mat3 axes = mat3_from_quat(quat_multiply(*rotation, rigid->axes)), inverse = {0};
    for (int i = 0; i < 3; i++) {
        Vec3 axis = axes.columns[i];
        mat3_add_outer(&inverse, axis, vec3_scale(axis, 1 / rigid->moments.raw[i]));
    }
    return inverse;
}

static Vec3 times(Vec3 a, Vec3 b) {
    return vec3_make(a.x * b.x, a.y * b.y, a.z * b.z);
}

/* Euler's equations, by the implicit midpoint rule, which keeps both energy and momentum. */
void rigid_precess(Rigid *rigid, double seconds) {
    /* The iteration converges only for small turns; a faster body keeps its axis. */
    if (rigid->is_even || vec3_square(rigid->spin) * seconds * seconds > 0.5) return;
    Quat frame = quat_multiply(rigid->body->pose.rotation, rigid->axes);
    Vec3 start = quat_rotate(quat_conjugate(frame), rigid->spin), middle = start;
    Vec3 m = rigid->moments;
    Vec3 rates =
        vec3_scale(vec3_make((m.y - m.z) / m.x, (m.z - m.x) / m.y, (m.x - m.y) / m.z), seconds / 2);
    for (int round = 0; round < 4; round++) {
        Vec3 products = vec3_make(middle.y * middle.z, middle.z * middle.x, middle.x * middle.y);
        middle = vec3_add(start, times(rates, products));
    }
    Vec3 end = vec3_lerp(start, middle, 2);
    double energy = vec3_dot(end, times(m, end)), allowed = vec3_dot(start, times(m, start));
    if (energy > allowed) end = vec3_scale(end, sqrt(allowed / energy));
    rigid->spin = quat_rotate(frame, end);
}

/* One that is over twice as long as `greatest` is cut down to it, and an overflow to nothing. */
static Vec3 at_most(Vec3 vector, double greatest) {
    if (vec3_square(vector) <= 4 * greatest * greatest) return vector;
    return vec3_square(vector) < INFINITY ? vec3_scale(vector, greatest / vec3_largest(vector))
                                          : VEC3_ZERO;
}

void rigid_restrain(Rigid *rigid, double span) {
    rigid->velocity = at_most(rigid->velocity, GREATEST_SPEED);
    rigid->spin = at_most(rigid->spin, GREATEST_SPEED);
    rigid->leg.velocity = at_most(rigid->leg.velocity, GREATEST_SPEED);
    Vec3 spin = at_most(rigid->leg.spin, GREATEST_SPEED);
    double turns = vec3_length(spin) * span / (2 * PI);
    /* Leaving out whole turns ends it in the same pose. */
    rigid->leg.spin =
        turns > MOST_TURNS ? vec3_scale(spin, (1 + turns - floor(turns)) / turns) : spin;
}

void rigid_set_out(Rigid *rigid, double time, Vec3 velocity, Vec3 spin) {
    /* Field by field, as a copy of the whole would be a call. */
    Leg *leg = &rigid->leg;
    leg->start.position = rigid->center;
    leg->start.rotation = rigid->body->pose.rotation;
    leg->time = time;
    leg->velocity = velocity;
    leg->spin = spin;
}

double rigid_leg_speed(const Rigid *rigid) {
    return vec3_length(rigid->leg.velocity) + vec3_length(rigid->leg.spin) * rigid->swing;
}

Pose leg_pose(const Leg *leg, double time) {
    Pose pose = {vec3_add_scaled(leg->start.position, leg->velocity, time - leg->time),
                 leg->start.rotation};
    if (vec3_is_zero(leg->spin)) return pose;
    Quat turn = quat_from_spin(vec3_scale(leg->spin, time - leg->time));
    pose.rotation = quat_normalize(quat_multiply(turn, pose.rotation));
    return pose;
}

Pose rigid_body_pose(const Rigid *rigid, const Pose *pose) {
    return (Pose){vec3_sub(pose->position, quat_rotate(pose->rotation, rigid->local_center)),
                  pose->rotation};
}

void rigid_place(const Rigid *rigid, const Pose *pose, const Collider *collider, Placed *placed) {
    Pose body_pose = rigid_body_pose(rigid, pose);
    Affine frame = affine_from_pose(&body_pose);
    placed->shape = collider->placed.shape;
    placed->frame = affine_multiply(&frame, &collider->local);
}

void rigid_move(Rigid *rigid, const Pose *pose) {
    Body *body = rigid->body;
    rigid->center = pose->position;
    body->pose = body->target = rigid_body_pose(rigid, pose);
    Affine frame = affine_from_pose(&body->pose);
    for (Collider *own = body->first_collider; own; own = own->next) {
        own->placed.frame = affine_multiply(&frame, &own->local);
        own->inverse = mat3_inverse(&own->placed.frame.linear);
    }
}

void rigid_publish(const Rigid *rigid) {
    Body *body = rigid->body;
    Vec3 arm = vec3_sub(body->pose.position, rigid->center);
    body->velocity = vec3_add(rigid->velocity, vec3_cross(rigid->spin, arm));
    body->angular_velocity = rigid->spin;
}
