#include "dynamics/rigid.h"

#include "collide/touch.h"
#include "dynamics/tuning.h"
#include "shape/bulk.h"
#include "shape/skin.h"

#define WATER_DENSITY 1000
/* The solver's floats must hold the inverse of a mass, and of its inertia. */
#define LEAST_MASS 1e-12
#define GREATEST_MASS 1e15
#define GREATEST_MOMENT 1e30
/* Turns in a tick. More would cover nothing new, and casting them would take without end. */
#define MOST_TURNS 8
/* A needle gets this share of its greatest moment about its own axis, or friction would make it
 * spin without bound. */
#define LEAST_MOMENT 1e-4

/* The radius of a ball that fits inside each piece of the shape, about `center`. */
static double core_of(const Placed *placed, Vec3 center) {
    const Shape *shape = placed->shape;
    if (shape->kind != SHAPE_BOX && shape->kind != SHAPE_HULL) return shape->radius;
    Convex convex = placed_convex(placed);
    Mat3 inverse = mat3_inverse(&convex.frame.linear);
    if (convex.hull->face_count == 0 || vec3_is_zero(inverse.x)) return 0;
    Vec3 local = mat3_apply(&inverse, vec3_sub(center, convex.frame.origin));
    double core = INFINITY;
    for (uint32_t i = 0; i < convex.hull->face_count; i++) {
        const HullFace *face = &convex.hull->faces[i];
        double depth = face->offset - vec3_dot(face->normal, local);
        core = lesser(core, depth / vec3_length(mat3_apply_transposed(&inverse, face->normal)));
    }
    return greater(core, 0);
}

static void measure(Rigid *rigid) {
    rigid->swing = rigid->reach = 0;
    for (const Collider *own = rigid->body->first_collider; own; own = own->next) {
        Placed placed = {own->placed.shape, own->local};
        if (bounds_is_empty(&placed.shape->bounds)) continue;
        double swing =
            vec3_distance(placed_center(&placed), rigid->local_center) + placed_reach(&placed);
        rigid->swing = greater(rigid->swing, swing);
        rigid->reach = greater(rigid->reach, swing + placed.shape->radius);
    }
}

static void set_inertia(Rigid *rigid, const Bulk *bulk) {
    double mass = rigid->body->definition.mass;
    if (mass == 0) mass = bulk->volume > 0 ? WATER_DENSITY * bulk->volume : 1;
    mass = clamp(mass, LEAST_MASS, GREATEST_MASS);
    rigid->inverse_mass = 1 / mass;
    Vec3 moments;
    Mat3 axes = mat3_eigenvectors(&bulk->inertia, &moments);
    rigid->axes = quat_from_mat3(&axes);
    moments = bulk->volume > 1e-200 ? vec3_scale(moments, mass / bulk->volume) : vec3_splat(mass);
    moments = vec3_min(moments, vec3_splat(GREATEST_MOMENT));
    double largest = greater(vec3_largest(moments), 1e-12 * mass);
    rigid->moments = vec3_max(moments, vec3_splat(LEAST_MOMENT * largest));
    rigid->is_even = vec3_largest(vec3_sub(rigid->moments, vec3_splat(largest))) < 1e-6 * largest;
}

/* False when out of memory. What could not be weighed is then left out. */
static bool weigh(Rigid *rigid) {
    Bulk whole = {0};
    bool is_complete = true;
    double core = INFINITY;
    for (const Collider *own = rigid->body->first_collider; own; own = own->next) {
        Placed placed = {own->placed.shape, own->local};
        if (bounds_is_empty(&placed.shape->bounds)) continue;
        Bulk part;
        if (!placed_bulk(&placed, &part)) {
            is_complete = false;
            core = 0;
            continue;
        }
        whole = bulk_combine(&whole, &part);
        core = lesser(core, core_of(&placed, part.center));
    }
    rigid->core = core < INFINITY ? core : 0;
    rigid->local_center = whole.center;
    set_inertia(rigid, &whole);
    measure(rigid);
    return is_complete;
}

void rigid_read_body(Rigid *rigid) {
    const Body *body = rigid->body;
    uint32_t count = 0;
    for (const Collider *own = body->first_collider; own; own = own->next) {
        /* Its skins keep the pose that they were read in. */
        skin_pose(own->placed.shape, 1, 1);
        count++;
    }
    if (count != rigid->weighed_count) rigid->weighed_count = weigh(rigid) ? count : NONE;
    rigid->center =
        vec3_add(body->pose.position, quat_rotate(body->pose.rotation, rigid->local_center));
}

Mat3 rigid_inverse_inertia(const Rigid *rigid, Quat rotation) {
    if (rigid->is_even) return mat3_diagonal(vec3_splat(1 / rigid->moments.x));
    Mat3 axes = mat3_from_quat(quat_multiply(rotation, rigid->axes)), inverse = {0};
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
