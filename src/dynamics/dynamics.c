/* The lives of dynamic bodies, and what the application does to them between steps. */
#include "dynamics/phases.h"

void dynamics_free(Dynamics *dynamics) {
    spares_free(dynamics);
    array_free(&dynamics->awake);
    array_free(&dynamics->near);
    array_free(&dynamics->findings);
    array_free(&dynamics->collisions);
    array_free(&dynamics->agenda);
    array_free(&dynamics->loads.struts);
    array_free(&dynamics->survey.found);
    solver_free(&dynamics->solver);
    *dynamics = (Dynamics){0};
}

bool dynamics_add(Dynamics *dynamics, Body *body) {
    if (!array_reserve(&dynamics->awake, dynamics->rigid_count + 1)) return false;
    Rigid *rigid = spare_take(dynamics, &dynamics->spare_rigids, sizeof *rigid);
    if (!rigid) return false;
    *rigid = (Rigid){.body = body, .awake_index = NONE, .weighed_count = NONE};
    body->controller = rigid;
    dynamics->rigid_count++;
    sleep_rouse(dynamics, rigid);
    return true;
}

static void drop_pairs(Dynamics *dynamics, Rigid *rigid) {
    sleep_disturb(dynamics, rigid);
    while (rigid->links.count > 0)
        pair_destroy(dynamics, rigid->links.items[rigid->links.count - 1].pair);
}

void dynamics_remove(Dynamics *dynamics, Body *body) {
    Rigid *rigid = rigid_of(body);
    if (!rigid) return;
    drop_pairs(dynamics, rigid);
    sleep_delist(dynamics, rigid);
    array_free(&rigid->links);
    spare_give(&dynamics->spare_rigids, rigid);
    body->controller = NULL;
    if (--dynamics->rigid_count == 0) spares_free(dynamics);
}

void dynamics_set_velocity(Dynamics *dynamics, Body *body, Vec3 velocity, Vec3 spin) {
    Rigid *rigid = rigid_of(body);
    if (body->is_placed) rigid_read_body(rigid);
    rigid->velocity = velocity;
    rigid->spin = spin;
    rigid_publish(rigid);
    sleep_disturb(dynamics, rigid);
}

bool dynamics_apply_impulse(Dynamics *dynamics, Body *body, Vec3 impulse, const Vec3 *point) {
    Rigid *rigid = rigid_of(body);
    if (body->is_placed) rigid_read_body(rigid);
    Vec3 torque = point ? vec3_cross(vec3_sub(*point, rigid->center), impulse) : VEC3_ZERO;
    Mat3 inertia = rigid_inverse_inertia(rigid, &body->pose.rotation);
    Vec3 velocity = vec3_add_scaled(rigid->velocity, impulse, rigid->inverse_mass);
    Vec3 spin = vec3_add(rigid->spin, mat3_apply(&inertia, torque));
    if (greater(vec3_largest(velocity), vec3_largest(spin)) > GREATEST_SPEED) return false;
    dynamics_set_velocity(dynamics, body, velocity, spin);
    return true;
}

static bool is_same_gravity(const Gravity *a, const Gravity *b) {
    return vec3_is_zero(vec3_sub(a->acceleration, b->acceleration)) &&
           a->has_center == b->has_center &&
           (!a->has_center || vec3_is_zero(vec3_sub(a->center, b->center)));
}

/* Takes in what has been done to the scene since the last step. */
static void notice_changes(Dynamics *dynamics) {
    Scene *scene = dynamics->scene;
    for (uint32_t i = 0; i < scene->stirred.count; i++) {
        Body *body = scene->stirred.items[i];
        Rigid *rigid = rigid_of(body);
        if (!rigid || !body->is_placed) continue;
        rigid_read_body(rigid);
        drop_pairs(dynamics, rigid);
        around_lift_sheet(dynamics, rigid);
        rigid->covered_until = rigid->reported_at = -INFINITY;
        rigid->is_supported = false;
        for (Collider *own = body->first_collider; own; own = own->next)
            collider_mark_new_proxy(own);
    }
    for (uint32_t i = 0; i < scene->vacated.count; i++)
        sleep_disturb_within(dynamics, &scene->vacated.items[i]);
    for (uint32_t i = 0; i < scene->stirred.count; i++) {
        if (!rigid_of(scene->stirred.items[i]))
            pairs_meet_stirred(dynamics, scene->stirred.items[i]);
    }
}

uint32_t dynamics_begin(Dynamics *dynamics, const Surroundings *surroundings,
                        const ShoveList *shoves, double seconds) {
    const Gravity *gravity = &surroundings->gravity;
    const Scene *scene = dynamics->scene = surroundings->scene;
    dynamics->contacts = surroundings->contacts;
    dynamics->loads.shoves = shoves;
    dynamics->seconds = seconds;
    dynamics->from = dynamics->to = dynamics->span = 0;
    dynamics->near_stamp++;
    dynamics->near.count = 0;
    if (dynamics->rigid_count == 0) return 0;
    bool has_changed = !is_same_gravity(gravity, &dynamics->gravity);
    for (uint32_t id = 0; has_changed && id < scene->bodies.things.count; id++) {
        const Body *body = scene_body(scene, id);
        if (body && rigid_of(body)) sleep_disturb(dynamics, rigid_of(body));
    }
    dynamics->gravity = *gravity;
    for (uint32_t i = 0; i < dynamics->awake.count; i++) {
        Rigid *rigid = dynamics->awake.items[i];
        rigid->before = rigid->body->pose;
        rigid->is_trodden = false;
    }
    notice_changes(dynamics);
    return (uint32_t)ceil(dynamics->seconds / LONGEST_TICK);
}
