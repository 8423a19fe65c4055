/* Weighs and measures a dynamic body from its colliders. */
#include "dynamics/rigid.h"
#include "shape/bulk.h"
#include "shape/skin.h"

#define WATER_DENSITY 1000
/* The solver's floats must hold the inverse of a mass, and of its inertia. */
#define LEAST_MASS 1e-12
#define GREATEST_MASS 1e15
#define GREATEST_MOMENT 1e30
/* A needle gets this share of its greatest moment about its own axis, or friction would make it
 * spin without bound. */
#define LEAST_MOMENT 1e-4

/* The radius of a ball that fits inside each piece of the shape, about `center`. */
static double core_of(const Placed *placed, Vec3 center) {
    const Shape *shape = placed->shape;
    if (shape->kind != SHAPE_BOX && shape->kind != SHAPE_HULL) return shape->radius;
    Convex convex;
    placed_convex_into(placed, &convex);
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

static void measure_reach(Rigid *rigid) {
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
        bulk_add(&whole, &part);
        core = lesser(core, core_of(&placed, part.center));
    }
    rigid->core = core < INFINITY ? core : 0;
    rigid->local_center = whole.center;
    set_inertia(rigid, &whole);
    measure_reach(rigid);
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
